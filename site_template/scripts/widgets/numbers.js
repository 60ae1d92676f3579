import { workOn } from "../progress/index.js";
import { plainText } from "../progress/titles.js";
import { readings } from "../progress/typed-number.js";
import { find, findAll, say } from "../site.js";
import { offerHelp } from "./help.js";
import { copyOf, generalMistake, listedMistake, showVerdict } from "./verdict.js";

export const selector = ".numbers[data-exercise]";

const CLOSE = 0.02;

/**
 * Whether `value` is within the tolerance that the builder gave `element`.
 * @param {HTMLElement} element
 * @param {number} value
 * @param {number} [extra]
 */
function admits({ dataset }, value, extra = 0) {
  const target = Number(dataset.value);
  return Math.abs(value - target) <= Number(dataset.tolerance) + extra * Math.abs(target);
}

/**
 * @typedef {object} Judgement
 * @property {"right" | "wrong"} [mark] None if the field is blank, or not readable.
 * @property {string | Node} [why]
 * @property {import("../progress/entry.js").Mistake[]} [mistakes]
 */

/**
 * @param {HTMLElement} field
 * @param {string} typed
 * @returns {Judgement}
 */
function judge(field, typed) {
  const unit = field.querySelector(".unit")?.textContent;
  const text = unit && typed.endsWith(unit) ? typed.slice(0, -unit.length) : typed;
  const [value, other] = readings(text);
  if (!typed) return {};
  if (value === undefined) return { why: say("number_unreadable", { typed }) };
  if (other !== undefined) return { why: say("number_ambiguous", { typed, one: value, other }) };
  if (admits(field, value)) return { mark: "right" };
  const listed = [...field.querySelectorAll("template")].find((element) => admits(element, value));
  if (listed) {
    const why = copyOf(listed.content, "reason-text");
    return { mark: "wrong", why, mistakes: listedMistake(listed.dataset.mistake, why) };
  }
  const words = admits(field, -value) ? "number_sign" : admits(field, value, CLOSE) && "number_close";
  return { mark: "wrong", why: say(words || "number_wrong"), mistakes: words ? generalMistake(words) : [] };
}

/**
 * @param {HTMLElement} root
 * @param {AbortSignal} signal
 */
export function mount(root, signal) {
  const work = workOn(String(root.dataset.exercise));
  const fields = findAll(root, ".field").map((element) => ({
    element,
    key: `${element.dataset.key}=`,
    label: find(element, "label"),
    input: /** @type {HTMLInputElement} */ (find(element, "input")),
  }));
  const filled = () => fields.filter(({ input }) => input.value.trim());
  const judgeAll = () =>
    fields.map((field) => ({ field, ...judge(field.element, field.input.value.trim()) }));

  /**
   * @param {(typeof fields)[number]} field
   * @param {Judgement} judgement
   */
  function mark({ element, input }, { mark, why }) {
    element.dataset.mark = mark ?? "";
    input.setAttribute("aria-invalid", String(Boolean(why)));
  }

  /** @returns {"right" | "wrong" | undefined} Nothing for a slip of typing, which costs the learner nothing. */
  function explain() {
    const judged = judgeAll();
    const unread = judged.filter(({ mark, why }) => why && !mark);
    const shown = unread.length ? unread : judged;
    for (const each of judged) mark(each.field, shown.includes(each) ? each : {});
    const reasons = shown.flatMap(({ field, why }) => {
      if (!why) return [];
      const reason = document.createElement("div");
      reason.className = "reason";
      reason.append(fields.length > 1 ? copyOf(field.label, "reason-for") : "", why);
      return [reason];
    });

    if (reasons.length) {
      const result = unread.length ? undefined : "wrong";
      showVerdict(root, result, ...reasons);
      return result;
    }
    if (filled().length < fields.length) {
      showVerdict(root, undefined, say(filled().length ? "number_go_on" : "number_blank"));
      return undefined;
    }
    const explanation = findAll(root, ".explanation").map((element) => copyOf(element, "reason"));
    showVerdict(root, "right", ...explanation);
    return "right";
  }

  function check() {
    const result = explain();
    const answers = filled().map(({ label, input }) => `${plainText(label)} = ${input.value.trim()}`);
    const mistakes = judgeAll().flatMap((each) => each.mistakes ?? []);
    if (result) work.record({ right: result === "right", response: answers.join("; "), mistakes });
  }

  /** @param {(typeof fields)[number]} field */
  function edited(field) {
    mark(field, {});
    // The message stays while the learner corrects the number that it is about.
    if (root.dataset.result !== "wrong") showVerdict(root);
    work.save({ answer: filled().map(({ key, input }) => key + input.value), result: undefined });
  }

  function restore() {
    const { answer = [], result } = work.saved() ?? {};
    for (const field of fields) {
      field.input.value = answer.find((each) => each.startsWith(field.key))?.slice(field.key.length) ?? "";
      mark(field, {});
    }
    if (work.hasChanged()) return showVerdict(root, undefined, say("question_changed"));
    if (!result || !filled().length) return showVerdict(root);
    // Work that has no fingerprint shows a changed question only by being marked otherwise.
    const now = explain();
    if (now && now !== result) work.markAgain(now === "right");
  }

  for (const field of fields) {
    const { input } = field;
    input.addEventListener("input", () => edited(field), { signal });
    input.addEventListener("keydown", (event) => event.key === "Enter" && check(), { signal });
    find(field.element, "[data-sign]").addEventListener(
      "click",
      () => {
        const [, minus, rest] = /^\s*(?:([-−])|\+)?(.*)/.exec(input.value) ?? [];
        input.value = minus ? rest : `−${rest}`;
        input.focus();
        edited(field);
      },
      { signal },
    );
  }
  offerHelp(root, work, signal);
  find(root, "[data-check]").addEventListener("click", check, { signal });
  work.watch(restore, signal);
  restore();
}
