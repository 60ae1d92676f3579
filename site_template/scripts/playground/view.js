/** What a run looks like so far. It comes from the figures' worker, where none of the reader's code runs. */

import { element } from "../dom.js";
import { setText } from "../figure/readouts.js";
import { partFor } from "../own-data/account.js";
import { find, findAll } from "../site.js";

/**
 * @typedef {object} View
 * @property {string} ending Empty until the run is over.
 * @property {Record<string, string>} readouts
 * @property {string} verdict
 * @property {{svg: string, description: string}[]} pictures
 * @property {{worst: string[][], confusion: string[][] | null} | null} tables
 */

/**
 * @param {HTMLElement} root
 * @param {View} [view]
 */
export function showView(root, view) {
  /** @type {HTMLOutputElement[]} */
  const outputs = findAll(partFor(root, "view", view), "output");
  for (const output of outputs) setText(output, view?.readouts[output.name] ?? "—");
  const pictures = (view?.pictures ?? []).map(({ svg, description }) =>
    Object.assign(element("div", "own-data-picture"), {
      role: "img",
      ariaLabel: description,
      innerHTML: svg,
    }),
  );
  find(root, ".playground-pictures").replaceChildren(...pictures);
  partFor(root, "results", view?.tables);
  for (const name of /** @type {const} */ (["confusion", "worst"])) {
    const rows = view?.tables?.[name];
    find(partFor(root, name, rows), "table").replaceChildren(...(rows ?? []).map(tableRow));
  }
  if (view) showStatus(root, view.verdict);
}

/** @param {HTMLElement} root @param {string} message */
export function showStatus(root, message, isProblem = false) {
  const status = find(root, "[role=status]");
  setText(status, message);
  status.classList.toggle("own-data-problem", isProblem);
}

/** The first row and the first column are headers. @param {string[]} cells @param {number} row */
function tableRow(cells, row) {
  const made = cells.map((cell, column) => {
    if (row && column)
      return element("td", row === column ? "on-diagonal" : cell === "0" ? "is-zero" : "", cell);
    return Object.assign(element("th", "", cell), { scope: row ? "row" : "col" });
  });
  return element("tr", "", ...made);
}
