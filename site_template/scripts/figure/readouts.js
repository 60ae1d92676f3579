/** The numbers and the sentence under a figure. A screen reader hears them once they have come to rest. */

import { find, findAll, say } from "../site.js";

const REST_MS = 700;

/**
 * @param {HTMLElement} root
 * @param {AbortSignal} signal
 * @returns {(answer: import("./conversation.js").Answer, announce: boolean) => void} Shows an answer.
 */
export function mountReadouts(root, signal) {
  /** @type {HTMLOutputElement[]} */
  const outputs = findAll(root, ".figure-readouts output");
  const status = find(root, ".figure-status");
  const key = find(root, ".figure-key");
  const announcer = find(root, ".figure-announcer");
  let timer = 0;
  signal.addEventListener("abort", () => clearTimeout(timer));

  const sentences = () => [
    ...findAll(root, ".figure-readouts > div").map(
      (row) => `${row.textContent.trim().replace(/\s+/g, " ")}.`,
    ),
    status.textContent,
  ];
  let heard = sentences();

  function announceChanges() {
    const now = sentences();
    const news = now.filter((sentence) => !heard.includes(sentence));
    if (news.length) announcer.textContent = news.join(" ");
    heard = now;
  }

  return (answer, announce) => {
    for (const output of outputs) {
      setText(output, answer.readouts[output.name] ?? "—");
      const beside = output.closest("div")?.querySelector(".figure-reference");
      const value = Object.hasOwn(answer.reference, output.name) && answer.reference[output.name];
      if (beside)
        setText(beside, value ? ` ${say("figure_reference_value", { value: `\u2068${value}\u2069` })}` : "");
    }
    setText(find(status, "span"), answer.status);
    // The room kept for the sentence may grow, but it never shrinks back.
    if (answer.status.length > (status.dataset.longest ?? "").length) status.dataset.longest = answer.status;
    key.classList.toggle("is-needed", answer.offPlot);
    clearTimeout(timer);
    if (announce && !answer.moving) timer = window.setTimeout(announceChanges, REST_MS);
  };
}

/**
 * @param {Element} element
 * @param {string} text
 */
export function setText(element, text) {
  if (element.textContent === text) return;
  const { firstChild, lastChild } = element;
  // Text that keeps its node is laid out sooner than new text.
  if (text && firstChild instanceof Text && firstChild === lastChild) firstChild.data = text;
  else element.textContent = text;
}
