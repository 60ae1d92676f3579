/**
 * A worker for one figure, or one playground, that runs a learner's code. It is apart from the cells' worker and from every
 * other figure's, so that ending it to stop a loop disturbs nothing else.
 */

import { dataNamedIn } from "../cells/interpreter.js";
import { startLearnerPython } from "../python/learner-python.js";
import { pageData } from "../site.js";
import { checkedAnswer, loadSanitiser } from "./untrusted.js";

const FIGURE_MODULE = "page_python.learner_figures.sandbox";
const ANSWER_SECONDS = 5;
const PREPARE_SECONDS = 60;
const FINISH_MS = 300;
const MOST_WORKERS = 3;

/**
 * @typedef {object} Program
 * @property {string} [code] An exercise's code.
 * @property {string} [solution]
 * @property {string} [source] The figure's own, as the learner changed it.
 *
 * @typedef {import("../python/learner-python.js").LearnerPython} LearnerPython
 */

/** Why the learner's code gave no picture. `detail` comes from their worker, and is only ever shown as text. */
export class CodeProblem extends Error {
  /** @param {any} detail Has a `message`, and may have a `hint` and a `place`. */
  constructor(detail, timedOut = false) {
    super("The learner's code gave no picture");
    this.detail = detail;
    this.timedOut = timedOut;
  }
}

/** @param {string} key */
const problem = (key) =>
  new CodeProblem({ message: { key, slots: { seconds: ANSWER_SECONDS } } }, key === "figure_code_stopped");

/** @type {Set<Sandbox>} Those that have a worker, the least recently used first. */
const running = new Set();

export class Sandbox {
  #python = pageData().python;
  /** @type {LearnerPython | undefined} */
  #worker;
  /** @type {Program | undefined} What the worker holds. */
  #loaded;
  #programsRun = 0;
  /** @type {Promise<unknown> | undefined} A call that the worker has not yet answered. */
  #pending;
  #lastAsked = 0;
  #module;
  #check;

  /**
   * @param {AbortSignal} signal
   * @param {string} module The Python that has `prepare` and `respond`.
   * @param {(raw: any, hasOwnSource: boolean) => any} check Rebuilds an answer, or throws.
   */
  constructor(signal, module = FIGURE_MODULE, check = checkedAnswer) {
    this.#module = module;
    this.#check = check;
    signal.addEventListener("abort", () => this.close());
  }

  /** Starts the worker, and runs nothing in it. */
  warmUp() {
    this.#worker ??= startLearnerPython();
    running.delete(this);
    running.add(this);
    if (running.size > MOST_WORKERS) [...running][0].close();
    return this.#worker;
  }

  /** The next request starts a new worker, and the figure again from its controls' values. */
  close() {
    this.#worker?.terminate();
    this.#worker = this.#loaded = this.#pending = undefined;
    this.#programsRun = 0;
    running.delete(this);
  }

  /**
   * Rejects with a CodeProblem. A later request takes the place of one that is unanswered.
   * @param {Program} program
   * @param {object} request
   * @returns {Promise<any>} What `check` makes of the answer.
   */
  async ask(program, request) {
    const turn = ++this.#lastAsked;
    const isReplaced = () => turn !== this.#lastAsked;
    if (this.#pending)
      await Promise.race([this.#pending, new Promise((resolve) => setTimeout(resolve, FINISH_MS))]);
    if (this.#pending !== undefined && !isReplaced()) this.close();
    const worker = this.warmUp();
    if (program !== this.#loaded) {
      await this.#download(worker, program);
      if (isReplaced()) throw problem("cell_stopped");
      this.#loaded = undefined;
      this.#programsRun++;
      await this.#call(
        worker,
        "prepare",
        { ...request, ...program, setup: this.#python?.setup },
        PREPARE_SECONDS,
      );
      this.#loaded = program;
    }
    if (isReplaced()) throw problem("cell_stopped");
    const raw = await this.#call(worker, "respond", request, ANSWER_SECONDS);
    if (raw?.problem) {
      // What no line of this program explains may be damage that an earlier one did to the toolkit.
      if (raw.problem.blamed || this.#programsRun < 2 || isReplaced()) throw new CodeProblem(raw.problem);
      this.close();
      return this.ask(program, request);
    }
    try {
      return this.#check(raw, program.source !== undefined);
    } catch {
      if (this.#worker === worker) this.close();
      throw problem("figure_code_nonsense");
    }
  }

  /**
   * @param {LearnerPython} worker
   * @param {Program} program
   */
  async #download(worker, { code, source, solution }) {
    const all = [code, source, solution, this.#python?.setup].join("\n");
    const files = [...(this.#python?.files ?? []), ...dataNamedIn(all)];
    try {
      await Promise.all([worker.addFiles([...new Set(files)]), worker.addPackages(all), loadSanitiser()]);
    } catch {
      if (this.#worker === worker) this.close();
      throw problem("cell_no_python");
    }
  }

  /**
   * @param {LearnerPython} worker
   * @param {string} name
   * @param {object} request
   * @param {number} seconds
   */
  async #call(worker, name, request, seconds) {
    let timedOut = false;
    const timer = setTimeout(() => {
      timedOut = true;
      worker.terminate();
    }, seconds * 1000);
    const call = worker.call(`${this.#module}:${name}`, request);
    this.#pending = call.catch(() => {});
    try {
      return await call;
    } catch {
      if (this.#worker === worker) this.close();
      throw problem(timedOut ? "figure_code_stopped" : "figure_code_crashed");
    } finally {
      clearTimeout(timer);
      if (this.#worker === worker) this.#pending = undefined;
    }
  }
}
