/** The cells of a page, in order. Running one first runs each cell above it that has not run yet. */

import { findAll } from "../site.js";

/**
 * @typedef {object} PageCell
 * @property {HTMLElement} element
 * @property {{get: () => string, starter: string}} field
 * @property {boolean} raises It is meant to end in an error. What it did before that still counts.
 * @property {() => Promise<any>} run
 * @property {() => void} stop
 * @property {string} [failed] Code that raised, or was stopped. It is not run again for another cell.
 */

/** @type {WeakMap<Element, PageCell>} */
const cells = new WeakMap();

/** @param {PageCell} cell One that the cells below may rely on. */
export function addCell(cell) {
  cells.set(cell.element, cell);
}

/** @param {HTMLElement} [last] Leaves out this cell, and those below it. */
export function pageCells(last) {
  const all = findAll(document, "[data-cell]");
  const end = last ? all.indexOf(last) : all.length;
  return all.slice(0, end).flatMap((each) => cells.get(each) ?? []);
}

/**
 * Its place among the page's cells, as its label gives it.
 * @param {PageCell} cell
 */
export function numberOf({ element }) {
  return findAll(document, "[data-cell]:not([data-exercise] *)").indexOf(element) + 1;
}

/**
 * Runs `cell` for the sake of one below it. Where the learner's code fails, the author's runs in its place.
 * @param {PageCell} cell
 * @param {(code: string) => Promise<any>} run Gives the error, if there is one.
 * @returns {Promise<{stoodIn: boolean, error: any}>}
 */
export async function runForAnother(cell, run) {
  const [own, { starter }] = [cell.field.get(), cell.field];
  if (own !== starter && own !== cell.failed) {
    cell.failed = own; // and so it stays, if it has to be stopped
    if (!(await run(own))) {
      cell.failed = undefined;
      return { stoodIn: false, error: undefined };
    }
  }
  return { stoodIn: own !== starter, error: await run(starter) };
}
