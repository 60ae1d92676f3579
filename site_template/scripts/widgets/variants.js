/** A question with variants: shows the learner's own, and offers others for practice. */

import { workOn } from "../progress/index.js";
import { find, findAll } from "../site.js";

export const selector = "[data-variant-count]";

/**
 * One variant's text, from what builder/write/variants.py packed.
 * @param {string} packed
 * @param {number} variant
 */
function unpack(packed, variant) {
  /** @type {[string[][], string]} */
  const [forms, rows] = JSON.parse(packed);
  const [form, ...numbers] = rows.split(",")[variant].split(" ");
  return forms[Number(form)].map((text, index) => text + (numbers[index] ?? "")).join("");
}

/**
 * @param {HTMLElement} root
 * @param {number} variant
 */
function show(root, variant) {
  root.dataset.variant = String(variant);
  for (const part of [root, ...[...root.querySelectorAll("template")].map(({ content }) => content)]) {
    for (const element of findAll(part, "[data-variants]"))
      element.innerHTML = unpack(String(element.dataset.variants), variant);
  }
  for (const { dataset } of findAll(root, "[data-targets]"))
    [dataset.value, dataset.tolerance] = unpack(String(dataset.targets), variant).split(" ");
  turnOptions(root, variant);
}

/**
 * Moves the options that vary among their places, or the right one would always stand in the same place.
 * @param {HTMLElement} root
 * @param {number} variant
 */
function turnOptions(root, variant) {
  const options = findAll(root, ".option");
  for (const [place, option] of options.entries()) option.dataset.place ??= String(place);
  options.sort((one, other) => Number(one.dataset.place) - Number(other.dataset.place));
  const varying = options.filter((option) => option.querySelector(".option-text [data-variants]"));
  let next = Math.imul(variant, 0x9e3779b1) >>> 16;
  const turned = options.map((option) =>
    varying.includes(option) ? varying[next++ % varying.length] : option,
  );
  root.querySelector(".options")?.append(...turned);
}

/** @param {HTMLElement} root */
function workFor(root) {
  return workOn(String(root.dataset.quiz ?? root.dataset.exercise));
}

/**
 * Shows the variant that the learner is on, and gives them one if they have none.
 * @param {HTMLElement} root
 */
export function showCurrentVariant(root, work = workFor(root)) {
  const count = Number(root.dataset.variantCount);
  const before = work.saved() ?? {};
  // An answer from before the question had variants was to its first numbers.
  const isAnswered = before.answer || before.firstRight !== undefined;
  const isForPractice = "practice" in root.dataset;
  const own = before.variant ?? (isForPractice || isAnswered ? 0 : work.draw(count));
  const current = (before.practice ?? own) % count;
  if (root.dataset.variant !== String(current)) show(root, current);
  // Its time stays as it was, since this is not new work.
  if (before.variant === undefined && !isForPractice) work.save({ variant: own, at: before.at });
}

/**
 * It mounts before the question's own widget, which then sees each change of variant as a change of work.
 * @param {HTMLElement} root
 * @param {AbortSignal} signal
 */
export function mount(root, signal) {
  const work = workFor(root);
  const count = Number(root.dataset.variantCount);
  const button = find(root, "[data-another]");

  function follow() {
    showCurrentVariant(root, work);
    // Practice comes after the graded check, so that it can be no rehearsal for it.
    button.hidden = work.saved()?.firstRight === undefined;
  }

  function tryAnother() {
    const { variant = 0 } = work.saved() ?? {};
    let practice = (Number(root.dataset.variant) + 1) % count;
    if (practice === variant) practice = (practice + 1) % count;
    show(root, practice);
    work.save({ variant, practice, answer: undefined, response: undefined, result: undefined });
    find(root, "input").focus();
    // On a small screen the new numbers are above the first field, out of view.
    find(root, ".question-text").scrollIntoView({ block: "nearest" });
  }

  button.addEventListener("click", tryAnother, { signal });
  work.watch(follow, signal);
  follow();
}
