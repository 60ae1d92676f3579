/** Puts Python's report on a reader's table into the page. All but the picture goes in as text. */

import { find, findAll, say } from "../site.js";
import { partFor, showAccount, showLines } from "./account.js";

/**
 * @typedef {{key: string, slots: Record<string, string | number>}} Sentence
 * @typedef {import("./account.js").Line} Line
 * @typedef {import("./account.js").Skipped} Skipped
 * @typedef {{columns: {index: number, name: string}[], x: number, y: number, has_header: boolean, title: Line[]}} Layout
 * @typedef {import("./account.js").Doubt} Doubt
 * @typedef {{readouts: Record<string, string>, verdict: Sentence, picture: string, drawn: number | null}} Fit
 * @typedef {{layout?: Layout, skipped?: Skipped, unread?: Line[], times?: Sentence["slots"][], doubt?: Doubt, fit?: Fit, problem?: Sentence}} Report
 */

/**
 * @param {HTMLElement} root
 * @param {Report} report
 */
export function showReport(root, { layout, skipped, unread = [], times = [], doubt, fit, problem }) {
  /** @param {string} name @param {unknown} content */
  const part = (name, content) => partFor(root, name, content);

  showLayout(part("layout", layout), layout);
  showFit(part("fit", fit), fit);
  part("thinned", fit?.drawn).textContent = say("own_data_thinned", { count: fit?.drawn ?? 0 });
  showAccount(root, { skipped, doubt, title: layout?.title });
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

/** @param {HTMLElement} part @param {Fit} [fit] */
function showFit(part, fit) {
  for (const output of /** @type {HTMLOutputElement[]} */ (findAll(part, "output"))) {
    output.value = fit?.readouts[output.name] ?? "—";
  }
  const picture = find(part, "[role=img]");
  picture.innerHTML = fit?.picture ?? "";
  picture.ariaLabel = fit ? say("own_data_picture", fit.verdict.slots) : null;
}
