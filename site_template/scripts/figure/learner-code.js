/** Decides whose code a figure runs, and says what went wrong with a learner's. */

import { sentence, text } from "../cells/output.js";
import { element } from "../dom.js";
import { find, say } from "../site.js";
import { mountChangeCode } from "./change-code.js";
import { askFigureWorker } from "./conversation.js";
import { Sandbox } from "./sandbox.js";

/**
 * @typedef {import("./conversation.js").Ask} Ask
 * @typedef {import("./sandbox.js").Program} Program
 */

/**
 * @param {HTMLElement} root
 * @param {{switchTo: (ask: Ask) => void, showFirstFrame: () => void}} figure `switchTo` draws by other code.
 * @param {AbortSignal} signal
 */
export function mountLearnerCode(root, { switchTo, showFirstFrame }, signal) {
  const exercise = root.hasAttribute("data-driven") ? root.closest("[data-exercise]") : null;
  const starter = root.dataset.driven;
  const sandbox = new Sandbox(signal);
  const report = root.querySelector(".figure-problem") ?? element("div", "figure-problem");
  if (!report.isConnected) find(root, ".figure-stage").after(report);
  /** @type {Program} */
  let program = {};
  let stopCell = () => {};

  /** @returns {Ask} */
  function asker() {
    const now = program;
    if (now.code !== undefined || now.source !== undefined) return (request) => sandbox.ask(now, request);
    sandbox.close();
    return askFigureWorker;
  }

  /** @param {Program} changes */
  function run(changes) {
    program = { ...program, ...changes };
    switchTo(asker());
  }

  /** A starter may give no picture, and the one that stayed would be the learner's. @param {Program} changes */
  function giveBack(changes) {
    if (exercise && (changes.code ?? program.code) === starter) showFirstFrame();
    run(changes);
  }

  /** @param {string | undefined} source */
  const runSource = (source) => (source === undefined ? giveBack : run)({ source });
  const warmUp = () => sandbox.warmUp();
  const markLine = mountChangeCode(root, { run: runSource, warmUp }, signal);

  if (exercise) {
    const cell = find(exercise, "[data-cell]");
    const { solution } = JSON.parse(find(exercise, "[data-judging]").textContent);
    // The starter, and not what the field holds: saved code waits for a press.
    program = {
      code: starter,
      solution: root.hasAttribute("data-compared") ? solution : undefined,
    };
    /** @param {Event} event */
    const take = (event) => {
      const { code, stop } = /** @type {CustomEvent} */ (event).detail;
      stopCell = stop;
      run({ code });
    };
    cell.addEventListener("cell-started", take, { signal });
    cell.addEventListener("cell-reset", () => program.code === starter || giveBack({ code: starter }), {
      signal,
    });
    exercise.addEventListener("focusin", warmUp, { signal });
    for (const part of root.querySelectorAll(".figure-grips, .figure-desk")) {
      part.addEventListener("pointerover", ({ target }) => target === part || warmUp(), { signal });
    }
  }

  return {
    isDriven: Boolean(exercise),
    ask: asker(),

    /** @param {import("./sandbox.js").CodeProblem} [problem] None clears the report. */
    showProblem(problem) {
      if (!problem && !report.firstChild) return;
      const place = problem?.detail?.place;
      report.replaceChildren(...problemLines(problem?.detail));
      root.toggleAttribute("data-stale", Boolean(problem));
      markLine(place?.here ? place.line : undefined);
      // The cell is running the same code, and would loop until it was told to stop.
      if (problem?.timedOut) stopCell();
    },
  };
}

/** @param {any} [detail] A CodeProblem's. */
export function problemLines(detail) {
  const { message, hint, place } = detail ?? {};
  const where = place && [
    `${say("cell_line", { line: Number(place.line) })} `,
    element("code", "", text(place.code)),
  ];
  const lines = [sentence(message), where || [], sentence(hint)].filter((line) => line.length);
  return lines.map((line) => element("p", "", ...line));
}
