import { sentence, text } from "../cells/output.js";
import { runnable } from "../cells/runnable.js";
import { element } from "../dom.js";
import { find, findAll, say } from "../site.js";
import { offerHelp } from "./help.js";
import { copyOf, listedMistake, showVerdict } from "./verdict.js";

export const selector = ".exercise[data-exercise]";

/** @param {string} code */
const withoutBlanks = (code) => code.replace(/\s+$/gm, "").replace(/^\n+/, "");

/**
 * The first case that failed: its input, the expected value and the learner's.
 * @param {any} failed
 */
function caseTable(failed) {
  const rows = [
    ["check_case", [failed.call, failed.inputs].flat().join("\n")],
    ["check_expected", failed.expected],
    ["check_got", failed.got],
  ].filter(([, value]) => value);
  const cells = rows.flatMap(([key, value]) => [element("dt", "", say(key)), element("dd", "", text(value))]);
  return element("dl", "exercise-case", ...cells);
}

/**
 * @param {HTMLElement} root
 * @param {AbortSignal} signal
 */
export function mount(root, signal) {
  const exercise = JSON.parse(find(root, "[data-judging]").textContent);
  // A message stays while the learner corrects the code that it is about.
  const onChange = () => root.dataset.result === "wrong" || showVerdict(root);
  const { work, field, start, isBusy } = runnable(find(root, "[data-cell]"), signal, { exercise, onChange });
  const mistakes = findAll(root, "[data-mistake]");

  /**
   * @param {any} result
   * @param {boolean} untouched
   */
  function reasons(result, untouched) {
    const mistake = Number.isInteger(result.mistake) && mistakes[result.mistake];
    const lead = untouched ? [say("check_untouched"), " "] : [];
    if (mistake) return untouched ? lead : [copyOf(mistake, "reason")];
    const table = result.case ? [caseTable(result.case)] : [];
    return [...(untouched ? lead : sentence(result.message)), ...table];
  }

  async function check() {
    if (isBusy()) return;
    const code = field.get();
    showVerdict(root);
    const result = await start("check");
    // A check that did not finish says nothing about the answer.
    if (result.ended === "check_too_slow") showVerdict(root, undefined, say(result.ended, result));
    if (result.ended) return;
    const right = result.right === true;
    const untouched = !right && withoutBlanks(code) === withoutBlanks(field.starter);
    showVerdict(root, right ? "right" : "wrong", ...reasons(result, untouched));
    if (untouched) return;
    const made = Number.isInteger(result.mistake) && mistakes[result.mistake];
    work.record({ right, mistakes: made ? listedMistake(made.dataset.mistake, made) : [] });
    if (field.get() === code) return;
    work.save({ result: undefined });
    onChange();
  }

  function restore() {
    const saved = work.saved();
    if (saved?.result) showVerdict(root, saved.result, say(`check_was_${saved.result}`));
    else showVerdict(root, undefined, work.hasChanged() ? say("question_changed") : "");
  }

  offerHelp(root, work, signal);
  find(root, "[data-check]").addEventListener("click", check, { signal });
  find(root, "[data-cell]").addEventListener("cell-reset", () => showVerdict(root), { signal });
  work.watch(restore, signal);
  restore();
}
