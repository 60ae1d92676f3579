/** Puts Python's report on a reader's table into the page. All but the picture goes in as text. */

import { find, findAll, say } from "../site.js";

/**
 * @typedef {{key: string, slots: Record<string, string | number>}} Sentence
 * @typedef {{line: number, text: string, reason?: string, column?: string, is_used?: boolean, key?: string | null}} Line
 * @typedef {{count: number, in_use: number, rows: Line[]}} Skipped
 * @typedef {{columns: {index: number, name: string}[], x: number, y: number, has_header: boolean, title: Line[]}} Layout
 * @typedef {{line: number, cell: string, point: string, comma: string, assumed: string}} Doubt
 * @typedef {{readouts: Record<string, string>, verdict: Sentence, picture: string, drawn: number | null}} Fit
 * @typedef {{layout?: Layout, skipped?: Skipped, unread?: Line[], times?: Sentence["slots"][], doubt?: Doubt, fit?: Fit, problem?: Sentence}} Report
 */

/**
 * @param {HTMLElement} root
 * @param {Report} report
 */
export function showReport(root, { layout, skipped, unread = [], times = [], doubt, fit, problem }) {
  /** @param {string} name @param {unknown} content */
  const part = (name, content) => Object.assign(find(root, `[data-part=${name}]`), { hidden: !content });

  showLayout(part("layout", layout), layout);
  showDoubt(part("doubt", doubt), doubt);
  showFit(part("fit", fit), fit);
  part("thinned", fit?.drawn).textContent = say("own_data_thinned", { count: fit?.drawn ?? 0 });
  showSkipped(part("skipped", skipped?.rows.length), skipped);
  const above = layout?.title ?? [];
  showLines(
    part("title", above.length),
    say("own_data_above", { count: above.length }),
    above,
    "own_data_line",
  );
  // A course's own template need not have this part.
  if (root.querySelector("[data-part=unread]")) {
    const summary = say("own_data_unread", { count: unread.length });
    showLines(part("unread", unread.length), summary, unread, "own_data_skipped_not_number");
  }

  const nearMiss = ["no_numbers", "one_column"].includes(problem?.key ?? "") && unread[0];
  const sentences = [
    problem && say(`own_data_problem_${problem.key}`, problem.slots),
    nearMiss &&
      say("own_data_unread_cell", {
        column: nearMiss.column ?? "",
        line: nearMiss.line,
        cell: nearMiss.text,
      }),
    fit && say(`own_data_verdict_${fit.verdict.key}`, fit.verdict.slots),
    skipped?.count && say("own_data_some_skipped", { count: skipped.count }),
    skipped?.in_use && say("own_data_some_doubtful", { count: skipped.in_use }),
    ...times.map((time) => say("own_data_time", time)),
    doubt && say("own_data_check_doubt"),
  ];
  const status = find(root, "[role=status]");
  const message = sentences.filter(Boolean).join(" ");
  if (status.textContent !== message) status.textContent = message; // or it would be read out again
  status.classList.toggle("own-data-problem", Boolean(problem));
  delete root.dataset.busy;
}

/** @param {HTMLElement} root */
export function showWorking(root) {
  const status = find(root, "[role=status]");
  status.textContent = say("own_data_working");
  status.classList.remove("own-data-problem");
  root.dataset.busy = "";
}

/**
 * @param {HTMLElement} root
 * @param {string} key
 * @param {Sentence["slots"]} [slots]
 */
export function showProblem(root, key, slots = {}) {
  showReport(root, { problem: { key, slots } });
}

/** @param {HTMLElement} part @param {Layout} [layout] */
function showLayout(part, layout) {
  if (!layout) return;
  for (const axis of /** @type {const} */ (["x", "y"])) {
    const options = layout.columns.map(
      ({ index, name }) => new Option(name, String(index), false, index === layout[axis]),
    );
    find(part, `[name=${axis}]`).replaceChildren(...options);
  }
  /** @type {HTMLInputElement} */ (find(part, "[name=has-header]")).checked = layout.has_header;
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

/** @param {HTMLElement} part @param {Fit} [fit] */
function showFit(part, fit) {
  for (const output of /** @type {HTMLOutputElement[]} */ (findAll(part, "output"))) {
    output.value = fit?.readouts[output.name] ?? "—";
  }
  const picture = find(part, "[role=img]");
  picture.innerHTML = fit?.picture ?? "";
  picture.ariaLabel = fit ? say("own_data_picture", fit.verdict.slots) : null;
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
function showLines(part, summary, lines, wording) {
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
