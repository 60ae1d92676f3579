/** One piece of runnable code with its buttons and output, alone or in an exercise. */

import { whileShown } from "../navigation/live-page.js";
import { workOn } from "../progress/index.js";
import { find, findAll, say } from "../site.js";
import { lanes, StartError, submit, warmUp } from "./interpreter.js";
import { outputIn } from "./output.js";
import { savedCode } from "./saved-code.js";

const QUICK_MS = 250;

/** @type {WeakMap<Element, () => {key: string, code: string, starter: string}>} */
const sources = new WeakMap();

/**
 * The cells above `cell` that it may rely on.
 * @param {HTMLElement} cell
 */
function cellsAbove(cell) {
  const all = findAll(document, "[data-cell]");
  return all.slice(0, all.indexOf(cell)).flatMap((each) => sources.get(each)?.() ?? []);
}

/**
 * @param {HTMLElement} cell
 * @param {AbortSignal} signal
 * @param {{exercise?: object, onChange?: () => void}} [options] `exercise` is what Python judges it by.
 */
export function runnable(cell, signal, { exercise, onChange = () => {} } = {}) {
  const key = String(cell.dataset.cell);
  const lane = exercise ? lanes.exercises : lanes.cells;
  const work = workOn(key);
  const field = savedCode(cell, work, onChange, signal);
  const outputElement = find(cell, "[data-output]");
  const output = outputIn(outputElement);
  const state = find(cell, ".cell-state");
  const stopButton = find(cell, "[data-stop]");
  /** @type {AbortController | undefined} */
  let job;
  let stateTimer = 0;
  /** Code that ran out of time gets twice as long at its next check. */
  let slow = { code: "", seconds: 0 };
  /** Fires when the reader leaves the page. */
  let lesson = signal;
  /** @type {string | undefined} Code that failed or had to be stopped is not run again for another cell. */
  let failed;
  if (!exercise && !cell.hasAttribute("data-fails")) {
    const { starter } = field;
    sources.set(cell, () => ({ key, starter, code: field.get() === failed ? starter : field.get() }));
  }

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
   * Python's result, or `{ended}` with the key of the words for why there is none.
   * @param {"run" | "check"} action
   * @returns {Promise<any>}
   */
  async function start(action) {
    const own = new AbortController();
    const [code, earlier] = [field.get(), exercise ? [] : cellsAbove(cell)];
    let [timer, capped] = [0, false];
    job = own;
    output.clear();
    field.markLine();
    // For a figure that runs the same code. A check has a time limit of its own.
    const stop = () => action === "run" && own.abort("cell_stopped");
    cell.dispatchEvent(new CustomEvent("cell-started", { detail: { code, stop } }));
    showState(true, lane.busy ? "cell_queued" : "cell_waiting");

    /** @param {any} message */
    function onEmit(message) {
      if (message?.text) output.print(message.text);
      if (message?.capped && !capped) output.note("cell_capped");
      capped ||= Boolean(message?.capped);
      if (message?.seconds && action === "check" && !timer) {
        const seconds = Math.max(Number(message.seconds), slow.code === code ? 2 * slow.seconds : 0);
        timer = window.setTimeout(() => {
          slow = { code, seconds };
          own.abort("check_too_slow");
        }, seconds * 1000);
      }
    }

    try {
      const result = await submit({
        lane,
        action,
        request: { key, code, earlier, exercise },
        code: [code, ...earlier.map((each) => each.code)].join("\n"),
        onStart() {
          failed = code;
          showState(true, "cell_running");
        },
        onEmit,
        stop: own.signal,
        lesson,
      });
      if (!result.error || result.in_earlier_cell) failed = undefined;
      output.finish(result);
      const place = result.error?.places?.findLast((/** @type {any} */ each) => each.here);
      if (field.get() === code) field.markLine(place?.line);
      return result;
    } catch (error) {
      const failure = error instanceof StartError ? "cell_no_python" : "cell_crashed";
      const ended = own.signal.aborted ? own.signal.reason : failure;
      if (ended !== "check_too_slow" && ended !== "cell_reset") output.note(ended);
      return { ended, seconds: Math.round(slow.seconds) };
    } finally {
      clearTimeout(timer);
      job = undefined;
      showState(false, action === "run" && !outputElement.firstChild ? "cell_done" : undefined);
    }
  }

  const run = () => job ?? start("run");

  /** @param {KeyboardEvent} event */
  function runByKey(event) {
    if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    event.stopPropagation();
    run();
  }

  function reset() {
    job?.abort("cell_reset");
    output.clear();
    state.textContent = "";
  }

  // Scrolling carries the pointer across a cell, so only its buttons count as reaching for it.
  function reach() {
    warmUp(lane, lesson);
    if (!exercise || job) return;
    // Any trouble here comes up again at Check, where it is shown.
    submit({ lane, action: "prepare", request: { exercise }, code: "", stop: lesson, lesson }).catch(() => {});
  }

  cell.addEventListener("focusin", reach, { signal });
  for (const button of findAll(cell, "[data-starts]")) {
    button.addEventListener("pointerenter", reach, { signal });
  }
  cell.addEventListener("keydown", runByKey, { signal, capture: true });
  find(cell, "[data-run]").addEventListener("click", run, { signal });
  find(cell, "[data-reset]").addEventListener("click", reset, { signal });
  stopButton.addEventListener("click", () => job?.abort("cell_stopped"), { signal });
  whileShown((shown) => {
    lesson = shown;
    shown.addEventListener("abort", () => job?.abort("cell_stopped"));
  });
  work.watch((entry) => entry || reset(), signal);

  return { work, field, start, isBusy: () => Boolean(job) };
}
