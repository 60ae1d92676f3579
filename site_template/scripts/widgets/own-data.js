/** The reader's own table: takes it to Python, and shows the line that comes back. */

import { showProblem, showReport, showWorking } from "../own-data/report.js";
import { mountTableSource } from "../own-data/source.js";
import { watchWidth } from "../own-data/width.js";
import { callFigures } from "../python/figure-python.js";
import { find, findAll, say } from "../site.js";

export const selector = "[data-own-data]";

/**
 * @param {HTMLElement} root
 * @param {AbortSignal} signal
 */
export function mount(root, signal) {
  const width = watchWidth(find(root, ".own-data-gauge"), () => source.refresh());
  const source = mountTableSource(
    root,
    { ask, showWorking: () => showWorking(root), showProblem: (key, slots) => showProblem(root, key, slots) },
    signal,
  );

  /** @param {import("../own-data/source.js").Table | null} table */
  async function ask(table) {
    if (!table) return () => showReport(root, {});
    const request = { ...table, ...table.choices, width: width(), unnamed: say("own_data_unnamed") };
    const report = await callFigures("page_python.tables.report:respond", request);
    return () => showReport(root, report);
  }

  /** @type {HTMLSelectElement[]} */
  const axes = findAll(root, "[name=x], [name=y]");
  const choose = () =>
    source.choose(Object.fromEntries(axes.map(({ name, value }) => [name, Number(value)])));
  for (const axis of axes) axis.addEventListener("change", choose, { signal });
}
