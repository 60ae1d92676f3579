/** One run: carries weights from the worker that has the reader's code to the one that judges and draws. */

import { CodeProblem } from "../figure/sandbox.js";

export const TRAINER = "page_python.playground.trainer";
const LONGEST_WEIGHTS = 1_000_000;

/**
 * The reader's code controls its worker, so nothing is taken from there but a step's number and its weights.
 * @param {any} raw
 * @returns {{number?: number, w?: string, ending?: string}}
 */
export function checkedCheckpoint(raw) {
  if (raw.blew_up) return { ending: "blew_up" };
  if (raw.w === undefined) return {};
  if (!Number.isInteger(raw.number) || typeof raw.w !== "string" || raw.w.length > LONGEST_WEIGHTS)
    throw new Error("The trainer's answer makes no sense");
  return { number: raw.number, w: raw.w };
}

/**
 * @param {object} run
 * @param {string} run.code
 * @param {import("../figure/sandbox.js").Sandbox} run.sandbox
 * @param {(name: string, request?: object) => Promise<any>} run.call Calls the playground's report.py.
 * @param {(view: import("./view.js").View) => void} run.show
 * @param {AbortSignal} run.stopped The reader has had enough, and keeps what there is.
 * @param {AbortSignal} run.replaced Nothing more of this run may be sent or shown.
 * @returns {Promise<CodeProblem | undefined>}
 */
export async function train({ code, sandbox, call, show, stopped, replaced }) {
  const begun = await call("begin", { code });
  let { view } = begun;
  /** @type {CodeProblem | undefined} */
  let problem;
  const stopping = new Promise((resolve) => stopped.addEventListener("abort", resolve));
  const nextCheckpoint = () =>
    sandbox.ask(begun.job, {}).catch((error) => {
      if (!(error instanceof CodeProblem)) throw error;
      return { ending: "failed", error };
    });

  /** @type {Promise<any> | undefined} */
  let coming;
  while (!replaced.aborted) {
    show(view);
    if (view.ending) return problem;
    coming ??= nextCheckpoint();
    /** @type {any} */
    const came = stopped.aborted || (await Promise.race([coming, stopping]));
    if (replaced.aborted) return;
    const { error, ...news } = stopped.aborted ? { error: undefined, ending: "stopped" } : came;
    problem = error;
    // The next steps are taken while these are drawn.
    coming = news.ending ? undefined : nextCheckpoint();
    view = await call("show", news);
  }
}
