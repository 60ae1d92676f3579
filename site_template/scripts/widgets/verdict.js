/** What a quiz or an exercise says once it is checked. Its template has a `<div class="verdict" role="status">`. */

import { plainText } from "../progress/titles.js";
import { find, say } from "../site.js";

/**
 * With no result, `why` is a plain note; with neither, the verdict is cleared.
 * @param {HTMLElement} root The quiz or the exercise.
 * @param {"right" | "wrong"} [result]
 * @param {...(string | Node)} why Text stays text.
 */
export function showVerdict(root, result, ...why) {
  const status = find(root, "[role=status]");
  status.replaceChildren(...why);
  if (!result) {
    delete root.dataset.result;
    return;
  }
  root.dataset.result = result;
  const lead = document.createElement("strong");
  lead.className = "verdict-lead";
  lead.textContent = say(`verdict_${result}`);
  status.prepend(lead, " ");
}

/**
 * A copy of something that the author wrote, to show in a verdict.
 * @param {Node} source
 * @param {string} className
 */
export function copyOf(source, className) {
  const copy = document.createElement("div");
  copy.className = className;
  copy.append(...source.cloneNode(true).childNodes);
  for (const element of copy.querySelectorAll("[id]")) element.removeAttribute("id");
  return copy;
}

/**
 * A mistake that the author listed, for `work.record`. A course's own template may give it no name.
 * @param {string | undefined} name
 * @param {Element} message
 * @returns {import("../progress/entry.js").Mistake[]}
 */
export function listedMistake(name, message) {
  return name ? [{ name, text: plainText(message) }] : [];
}

/**
 * A mistake that the page finds by itself, for `work.record`.
 * @param {string} words The key of its message.
 * @returns {import("../progress/entry.js").Mistake[]}
 */
export function generalMistake(words) {
  return [{ name: `(${words})`, text: say(words) }];
}
