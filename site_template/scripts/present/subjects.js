/** Each thing that can be presented: what goes on the screen, and what a clicker's two keys do to it. */

import { workOn } from "../progress/index.js";
import { find, findAll } from "../site.js";
import * as quiz from "../widgets/quiz.js";
import { stepThrough } from "../widgets/trace.js";
import * as variants from "../widgets/variants.js";

/** @typedef {(direction: 1 | -1) => void} Clicker */

/**
 * @param {HTMLElement} subject A live figure, or a copy of a trace or quiz that no widget has touched.
 * @param {AbortSignal} signal
 * @returns {Clicker}
 */
export function clickerFor(subject, signal) {
  if (subject.matches(quiz.selector)) return presentQuiz(subject, signal);
  if ("figure" in subject.dataset) return presentFigure(subject);
  stepThrough(subject, signal);
  return (direction) => find(subject, `[data-step="${direction}"]`).click();
}

/**
 * pycore/drawing/clicker.py chooses the move.
 * @param {HTMLElement} figure
 * @returns {Clicker}
 */
function presentFigure(figure) {
  let first = true;
  return (direction) => {
    figure.dispatchEvent(new CustomEvent("figure-clicker", { detail: { direction, first } }));
    first &&= direction < 0;
  };
}

/**
 * It looks unanswered, but a check counts as it does in the lesson, and so does having been shown the answer.
 * @param {HTMLElement} root
 * @param {AbortSignal} signal
 * @returns {Clicker}
 */
function presentQuiz(root, signal) {
  const work = workOn(String(root.dataset.quiz));
  if (root.matches(variants.selector)) variants.showCurrentVariant(root);
  /** @type {HTMLInputElement[]} */
  const inputs = findAll(root, ".option input");
  /** @type {import("../progress/entry.js").Entry} A choice replaces the saved one only once it is checked. */
  let choice = {};
  let isRevealing = false;

  quiz.mount(root, signal, {
    ...work,
    saved: () => undefined,
    watch() {},
    save(fields) {
      choice = fields;
    },
    record(check) {
      if (isRevealing) return work.reveal();
      work.save(choice);
      work.record(check);
    },
  });

  return (direction) => {
    const hasChoiceToCheck = !root.dataset.result && inputs.some((input) => input.checked);
    if (direction > 0 && root.dataset.result === "right") return;
    if (direction > 0 && hasChoiceToCheck) return find(root, "[data-check]").click();
    for (const input of inputs) input.checked = direction > 0 && input.matches("[data-right] *");
    inputs[0].dispatchEvent(new Event("change", { bubbles: true }));
    if (direction < 0) return;
    isRevealing = true;
    find(root, "[data-check]").click();
    isRevealing = false;
    find(root, ".verdict-lead").remove(); // nobody has answered, so nobody is right
  };
}
