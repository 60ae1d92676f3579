import { workOn } from "../progress/index.js";
import { plainText } from "../progress/titles.js";
import { find, findAll, say } from "../site.js";
import { copyOf, generalMistake, showVerdict } from "./verdict.js";

export const selector = "[data-quiz]";

/**
 * @param {HTMLElement} root
 * @param {AbortSignal} signal
 * @param {Pick<import("../progress/index.js").Work, "saved" | "save" | "record" | "watch">} [work]
 */
export function mount(root, signal, work = workOn(String(root.dataset.quiz))) {
  // A variant may have moved them.
  const asWritten = findAll(root, ".option").sort(
    (one, other) => Number(one.dataset.place ?? 0) - Number(other.dataset.place ?? 0),
  );
  const options = asWritten.map((element) => ({
    element,
    input: /** @type {HTMLInputElement} */ (find(element, "input")),
    label: find(element, ".option-text"),
    feedback: find(element, ".feedback"),
    right: "right" in element.dataset,
  }));
  const several = options[0].input.type === "checkbox";
  const chosen = () => options.filter(({ input }) => input.checked);
  const isRight = () => options.every(({ input, right }) => input.checked === right);

  /** @param {(typeof options)[number]} option */
  function reasonFor({ label, feedback, right }) {
    const reason = copyOf(feedback, "reason");
    if (several && !right && !reason.hasChildNodes()) reason.append(say("quiz_not_this"));
    if (several && reason.hasChildNodes()) reason.prepend(copyOf(label, "reason-for"));
    return reason;
  }

  function explain() {
    const mistaken = chosen().filter(({ right }) => !right);
    if (mistaken.length) {
      showVerdict(root, "wrong", ...mistaken.map(reasonFor));
    } else if (isRight()) {
      const explanation = findAll(root, ".explanation").map((element) => copyOf(element, "reason"));
      showVerdict(root, "right", ...chosen().map(reasonFor), ...explanation);
    } else {
      showVerdict(root, "wrong", say("quiz_more"));
    }
    for (const { element, right } of chosen()) element.dataset.mark = right ? "right" : "wrong";
  }

  function clear() {
    showVerdict(root);
    for (const { element } of options) delete element.dataset.mark;
  }

  /** A wrong option is named by its wording's key and its place, so that either one can change. */
  function mistakes() {
    const ticked = options.flatMap(({ input, label, right }, position) =>
      input.checked && !right ? [{ name: `${input.value}@${position}`, text: plainText(label) }] : [],
    );
    return ticked.length ? ticked : generalMistake("quiz_more");
  }

  function check() {
    if (!chosen().length) return showVerdict(root, undefined, say("quiz_choose"));
    explain();
    const choices = chosen().map((each) => ({
      position: options.indexOf(each),
      text: plainText(each.label),
    }));
    const response = choices.map(({ text }) => text).join("; ");
    work.record({ right: isRight(), response, choices, mistakes: isRight() ? [] : mistakes() });
  }

  function restore() {
    const { answer = [], result } = work.saved() ?? {};
    for (const { input } of options) input.checked = answer.includes(input.value);
    clear();
    if (result && answer.length && chosen().length === answer.length) explain();
  }

  const list = find(root, ".options");
  list.addEventListener(
    "change",
    () => {
      clear();
      work.save({ answer: chosen().map(({ input }) => input.value), result: undefined });
    },
    { signal },
  );
  list.addEventListener(
    "keydown",
    (event) => event.key === "Enter" && event.target instanceof HTMLInputElement && check(),
    { signal },
  );
  find(root, "[data-check]").addEventListener("click", check, { signal });
  work.watch(restore, signal);
  restore();
}
