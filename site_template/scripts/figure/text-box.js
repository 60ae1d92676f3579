/** A box of the reader's own text. The page holds the text, and Python answers with only its length. */

import { find, findAll } from "../site.js";

/**
 * @param {HTMLElement} label
 * @param {import("./grips.js").Send} send
 * @param {AbortSignal} signal
 * @returns {(controls: import("./conversation.js").Answer["controls"], caughtUp: boolean) => void}
 */
export function mountTextBox(label, send, signal) {
  /** @type {HTMLTextAreaElement} */
  const box = find(label, "textarea");
  const name = box.dataset.control ?? "";
  const [choice, option] = JSON.parse(label.dataset.when ?? "[]");
  const report = () => send(["set", name, box.value]);
  let resent = false;
  box.addEventListener("input", report, { signal });

  return (controls, caughtUp) => {
    if (!caughtUp) return;
    label.hidden = choice !== undefined && controls[choice]?.position !== option;
    // A figure that has started afresh lacks the text, since no link carries it.
    const isLost = controls[name]?.position !== box.value.length;
    if (isLost && !resent) report();
    resent = isLost;
  };
}

/**
 * Carries the reader's text over to the boxes that `rebuild` puts in place of the present ones.
 * @param {HTMLElement} root
 * @param {() => void} rebuild
 */
export function keepingText(root, rebuild) {
  /** @returns {HTMLTextAreaElement[]} */
  const boxes = () => findAll(root, ".figure-text > textarea");
  const texts = new Map(boxes().map((box) => [box.dataset.control, box.value]));
  rebuild();
  for (const box of boxes()) box.value = texts.get(box.dataset.control) ?? box.value;
}
