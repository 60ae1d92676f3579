/** Names that a teacher can read, for work that is not in the course's list of questions. */

import { findAll, say } from "../site.js";

const UNNAMED_CELL = /^cell-[0-9a-f]{18}\+*$/;

/** @param {Element} element */
export function plainText(element) {
  return element.textContent.replace(/\s+/g, " ").trim();
}

/**
 * The question or cell whose work is saved under `name`.
 * @param {Element} page
 * @param {string} name
 */
export function elementOf(page, name) {
  return page.querySelector(`#${CSS.escape(name)}, [data-cell="${CSS.escape(name)}"]`);
}

/**
 * A question's text, or a cell's label and the heading above it.
 * @param {Element} page
 * @param {string} name
 */
export function titleOnPage(page, name) {
  const element = elementOf(page, name);
  if (!element) return undefined;
  const question = element.querySelector(".question-text");
  if (question) return plainText(question);
  const label = element.matches("[data-cell]") && element.getAttribute("aria-label");
  if (!label) return undefined;
  const cell = UNNAMED_CELL.test(name) ? label : `${label} (${name})`;
  const heading = findAll(page, "article :is(h2, h3)[id]").findLast(
    (each) => each.compareDocumentPosition(element) & Node.DOCUMENT_POSITION_FOLLOWING,
  );
  return heading ? say("summary_cell_under", { cell, heading: plainText(heading) }) : cell;
}

/**
 * For work that was saved with no title.
 * @param {string} name
 */
export function fallbackTitle(name) {
  return UNNAMED_CELL.test(name) ? say("summary_cell") : name;
}
