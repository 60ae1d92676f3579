/** One piece of runnable code with its buttons and output, alone or in an exercise. */

import { onRunKey } from "../dom.js";
import { whileShown } from "../navigation/live-page.js";
import { workOn } from "../progress/index.js";
import { find, findAll, say } from "../site.js";
import { acceptFiles, keepFile } from "./files.js";
import { forgetVariables, lanes, StartError, submit, warmUp } from "./interpreter.js";
import { outputIn } from "./output.js";
import { addCell, numberOf, pageCells, runForAnother } from "./page-cells.js";
import { savedCode } from "./saved-code.js";

const QUICK_MS = 250;

/** @typedef {import("./interpreter.js").Turn} Turn */

/** @type {WeakMap<AbortSignal, Map<string, import("./files.js").OwnFile>>} By the lifetime of their page. */
const filesOfPages = new WeakMap();

/** Recursion through C can use up the browser's stack before Python's own limit is reached. */
const TOO_DEEP = {
  kind: "error",
  summary: "RecursionError: maximum recursion depth exceeded",
  hint: { key: "cell_crashed" },
};

/**
 * The key of the words for why Python gave no result.
 * @param {unknown} error
 */
function reasonFor(error) {
  if (error instanceof StartError) return "cell_no_python";
  return /call stack size|too much recursion/i.test(String(error)) ? "cell_too_deep" : "cell_crashed";
}

/**
 * @param {HTMLElement} cell
 * @param {AbortSignal} signal
 * @param {{exercise?: object, isScratch?: boolean, onChange?: () => void}} [options] `exercise` is what Python
 *   judges it by. The scratch cell sees the names of all the cells, and changes none of them.
 */
export function runnable(cell, signal, { exercise, isScratch, onChange = () => {} } = {}) {
  const key = String(cell.dataset.cell);
  const lane = exercise ? lanes.exercises : lanes.cells;
  const judgingCode = Object.values(exercise ?? {}).flat();
  const work = workOn(key, isScratch ? say("scratch") : undefined);
  const field = savedCode(cell, work, onChange, signal);
  const outputElement = find(cell, "[data-output]");
  const output = outputIn(outputElement);
  if (field.get() !== field.starter) output.dropBuilt();
  const state = find(cell, ".cell-state");
  const stopButton = find(cell, "[data-stop]");
  /** @type {AbortController | undefined} */
  let job;
  let stateTimer = 0;
  /** Code that ran out of time gets twice as long at its next check. */
  let slow = { code: "", seconds: 0 };
  /** Fires when the reader leaves the page. */
  let lesson = signal;
  /** @type {Promise<any>} */
  let latest;
  const run = () => (job ? latest : start("run"));
  /** @type {import("./page-cells.js").PageCell} */
  const self = {
    element: cell,
    field,
    raises: cell.hasAttribute("data-raises"),
    run,
    stop: () => job?.abort("cell_stopped"),
  };
  if (!exercise && !cell.hasAttribute("data-fails")) addCell(self);
  const files = filesOfPages.get(signal) ?? new Map();
  filesOfPages.set(signal, files);

  /**
   * @param {boolean} busy
   * @param {string} [words]
   */
  function showState(busy, words) {
    for (const button of findAll(cell, "[data-starts]")) button.setAttribute("aria-disabled", String(busy));
    stopButton.setAttribute("aria-disabled", String(!busy));
    outputElement.setAttribute("aria-busy", String(busy));
    clearTimeout(stateTimer);
    state.textContent = words && !busy ? say(words) : "";
    // A quick run is over before there is any need to say so.
    if (words && busy) stateTimer = window.setTimeout(() => (state.textContent = say(words)), QUICK_MS);
  }

  /**
   * Runs `code` to its end, putting each of its questions to the learner.
   * @param {Turn} python
   * @param {string} code
   * @param {(output: any) => void} onEmit
   * @param {AbortSignal} stop
   * @param {boolean} [apart] Whether it is to leave the cells' names as they are.
   */
  async function runToEnd(python, code, onEmit, stop, apart = false) {
    let result = await python.call("run", { code, apart }, onEmit);
    while ("asks" in result) {
      showState(true, "cell_asking");
      const text = await output.ask(result.asks, stop);
      showState(true, "cell_running");
      result = await python.call("answer", { text }, onEmit);
    }
    return result;
  }

  /**
   * Gives Python the learner's files, and runs the cells above with their outputs hidden.
   * @param {Turn} python
   * @param {AbortSignal} stop
   * @returns {Promise<string>} What the learner should know of that.
   */
  async function catchUp(python, stop) {
    for (const file of [...files.values()].filter((each) => !python.has.has(each))) {
      await python.call("add_file", file);
      python.has.add(file);
    }
    const notes = [];
    for (const above of pageCells(cell).filter((each) => !python.has.has(each))) {
      showState(true, "cell_running_above");
      const { stoodIn, error } = await runForAnother(above, async (code) => {
        let raised;
        await runToEnd(python, code, (each) => (raised = each.kind === "error" && each), stop);
        return raised;
      });
      python.has.add(above);
      if (stoodIn) notes.push(say("cell_stood_in", { number: numberOf(above) }));
      if (error && !above.raises) showEarlierError(error);
    }
    return notes.join(" ");
  }

  /** @param {any} error */
  function showEarlierError(error) {
    output.note("cell_earlier_failed");
    output.show(error);
  }

  /**
   * @param {Turn} python
   * @param {string} code
   * @param {AbortSignal} stop
   */
  async function runCode(python, code, stop) {
    const notice = exercise ? "" : await catchUp(python, stop);
    showState(true, "cell_running");
    self.failed = code;
    const result = await runToEnd(python, code, output.show, stop, Boolean(exercise || isScratch));
    if (!result.failed) {
      self.failed = undefined;
      python.has.add(self);
    }
    return { ...result, notice };
  }

  /**
   * @param {Turn} python
   * @param {string} code
   * @param {AbortController} own
   */
  async function checkCode(python, code, own) {
    let timer = 0;
    /** @param {any} message */
    function onEmit(message) {
      if (!message.seconds || timer) return output.show(message);
      const seconds = Math.max(Number(message.seconds), slow.code === code ? 2 * slow.seconds : 0);
      timer = window.setTimeout(() => {
        slow = { code, seconds };
        own.abort("check_too_slow");
      }, seconds * 1000);
    }
    showState(true, "cell_running");
    return python.call("check", { code, exercise }, onEmit).finally(() => clearTimeout(timer));
  }

  /**
   * Python's result, or `{ended}` with the key of the words for why there is none.
   * @param {"run" | "check"} action
   */
  function start(action) {
    latest = perform(action);
    return latest;
  }

  /** @param {"run" | "check"} action */
  async function perform(action) {
    const own = new AbortController();
    const code = field.get();
    const above = exercise ? [] : pageCells(cell).flatMap((each) => [each.field.get(), each.field.starter]);
    let notice = "";
    job = own;
    output.begin();
    field.markLine();
    // For a figure that runs the same code. A check has a time limit of its own.
    const stop = () => action === "run" && own.abort("cell_stopped");
    cell.dispatchEvent(new CustomEvent("cell-started", { detail: { code, stop } }));
    showState(true, lane.busy ? "cell_queued" : "cell_waiting");
    try {
      const result = await submit({
        lane,
        code: [code, ...above, ...judgingCode].join("\n"),
        work: (python) =>
          action === "run" ? runCode(python, code, own.signal) : checkCode(python, code, own),
        stop: own.signal,
        lesson,
      });
      if (result.setupError) showEarlierError(result.setupError);
      if (field.get() === code) field.markLine(result.line);
      notice = result.notice;
      return result.setupError ? { ended: "cell_earlier_failed" } : result;
    } catch (error) {
      const ended = own.signal.aborted ? own.signal.reason : reasonFor(error);
      if (ended === "cell_too_deep") output.show(TOO_DEEP);
      else if (ended !== "check_too_slow" && ended !== "cell_reset") output.note(ended);
      return { ended, seconds: Math.round(slow.seconds) };
    } finally {
      job = undefined;
      output.dropStale();
      const endedSilently = action === "run" && !own.signal.aborted && !outputElement.firstChild;
      showState(false, endedSilently ? "cell_done" : undefined);
      if (notice) state.textContent = notice;
    }
  }

  /** @param {File[]} chosen */
  async function addFiles(chosen) {
    for (const file of chosen) output.show({ kind: "note", message: await keepFile(file, files) });
  }

  function runAndShow() {
    outputElement.closest("details")?.setAttribute("open", "");
    run();
  }

  function reset() {
    job?.abort("cell_reset");
    output.reset();
    state.textContent = "";
    cell.dispatchEvent(new Event("cell-reset"));
  }

  /** After Start fresh, the cells below must not go on with the last learner's variables. */
  function erase() {
    reset();
    forgetVariables(lane);
  }

  // Scrolling carries the pointer across a cell, so only its buttons count as reaching for it.
  function reach() {
    warmUp(lane, lesson);
    if (!exercise || job) return;
    // Any trouble here comes up again at Check, where it is shown.
    const work = (/** @type {Turn} */ python) => python.call("prepare", { exercise });
    submit({ lane, code: judgingCode.join("\n"), work, inBackground: true, stop: lesson, lesson }).catch(
      () => {},
    );
  }

  cell.addEventListener("focusin", reach, { signal });
  for (const button of findAll(cell, "[data-starts]")) {
    button.addEventListener("pointerenter", reach, { signal });
  }
  onRunKey(cell, runAndShow, signal);
  find(cell, "[data-run]").addEventListener("click", runAndShow, { signal });
  for (const button of findAll(cell, "[data-reset], [data-take]")) {
    button.addEventListener("click", reset, { signal });
  }
  stopButton.addEventListener("click", self.stop, { signal });
  for (const button of findAll(cell, "[data-add-file]")) acceptFiles(button, cell, addFiles, signal);
  whileShown((shown) => {
    lesson = shown;
    shown.addEventListener("abort", self.stop);
  });
  work.watch((entry) => entry || erase(), signal);

  return { work, field, start, stop: self.stop, isBusy: () => Boolean(job) };
}
