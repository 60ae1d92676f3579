/** Shows how a reader's table was read: the doubtful numbers and rows, and the lines that were not used. */

import { find, say } from "../site.js";

/**
 * @typedef {{line: number, text: string, reason?: string, column?: string, is_used?: boolean, key?: string | null}} Line
 * @typedef {{count: number, in_use: number, rows: Line[]}} Skipped
 * @typedef {{line: number, cell: string, point: string, comma: string, assumed: string}} Doubt
 */

/**
 * A part of the block, which is hidden unless it has `content`.
 * @param {HTMLElement} root
 * @param {string} name
 * @param {unknown} content
 */
export function partFor(root, name, content) {
  return Object.assign(find(root, `[data-part=${name}]`), { hidden: !content });
}

/**
 * @param {HTMLElement} root
 * @param {{skipped?: Skipped, doubt?: Doubt, title?: Line[]}} account
 */
export function showAccount(root, { skipped, doubt, title = [] }) {
  showDoubt(partFor(root, "doubt", doubt), doubt);
  showSkipped(partFor(root, "skipped", skipped?.rows.length), skipped);
  const summary = say("own_data_above", { count: title.length });
  showLines(partFor(root, "title", title.length), summary, title, "own_data_line");
}

/** @param {HTMLElement} part @param {Doubt} [doubt] */
function showDoubt(part, doubt) {
  if (!doubt) return;
  find(part, "legend").textContent = say("own_data_doubt", doubt);
  for (const mark of /** @type {const} */ (["point", "comma"])) {
    find(part, `[data-mark=${mark}]`).textContent = say(`own_data_decimal_${mark}`, { value: doubt[mark] });
  }
  /** @type {HTMLInputElement} */ (find(part, `[value=${doubt.assumed}]`)).checked = true;
}

/** The list opens by itself when it first has a row to decide on. @param {HTMLElement} part @param {Skipped} [skipped] */
function showSkipped(part, { count, in_use: inUse, rows } = { count: 0, in_use: 0, rows: [] }) {
  const listed = rows.filter((row) => !row.is_used).length;
  const summary = [
    count && say(listed < count ? "own_data_skipped_first" : "own_data_skipped", { count, listed }),
    inUse && say("own_data_doubtful", { count: inUse }),
  ];
  const hadChoices = part.querySelector("input");
  const focused = part.querySelector("input:focus")?.getAttribute("data-line");
  showLines(part, summary.filter(Boolean).join(" · "), rows);
  if (!hadChoices && part.querySelector("input")) part.setAttribute("open", "");
  if (focused) /** @type {HTMLElement | null} */ (part.querySelector(`[data-line="${focused}"]`))?.focus();
}

/**
 * @param {HTMLElement} part
 * @param {string} summary
 * @param {Line[]} lines
 * @param {string} [wording] For lines that have no reason of their own.
 */
export function showLines(part, summary, lines, wording) {
  find(part, "summary").textContent = summary;
  const items = lines.map(({ line, text, reason, column = "", is_used: isUsed = false, key }) => {
    const item = document.createElement("li");
    const why = say(wording ?? `own_data_skipped_${reason}`, { line, column });
    item.append(why, " ", Object.assign(document.createElement("code"), { textContent: text }));
    if (key) item.append(rowChoice(line, key, isUsed));
    return item;
  });
  find(part, "ul").replaceChildren(...items);
}

/** @param {number} line @param {string} value @param {boolean} checked */
function rowChoice(line, value, checked) {
  const tick = Object.assign(document.createElement("input"), {
    type: "checkbox",
    name: "use-row",
    value,
    checked,
  });
  tick.dataset.line = String(line);
  const label = Object.assign(document.createElement("label"), { className: "own-data-tick" });
  label.append(tick, say("own_data_use_row", { line }));
  return label;
}
