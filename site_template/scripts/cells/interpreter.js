/**
 * The learner's two Pythons: one that the cells share, and one for the exercises, so that nothing done in a
 * cell can change or hold up a verdict. Each starts when it is first wanted, and runs one job at a time.
 */

import { startLearnerPython } from "../python/learner-python.js";
import { pageData, site } from "../site.js";

const NOTEBOOK = "page_python.practice.notebook";
const SPARE_AFTER_MS = 500;

/**
 * @typedef {object} Interpreter
 * @property {ReturnType<typeof startLearnerPython>} worker
 * @property {AbortSignal} [lesson] Fires when the lesson whose setup it ran is left.
 * @property {Promise<any>} [begun]
 */

/**
 * @typedef {object} Lane
 * @property {Interpreter} [current]
 * @property {Promise<unknown>} queue
 * @property {boolean} [busy] Whether the learner's code is running in it.
 */

/** @type {Record<"cells" | "exercises", Lane>} */
export const lanes = { cells: { queue: Promise.resolve() }, exercises: { queue: Promise.resolve() } };

/** Python could not be started. */
export class StartError extends Error {}

/**
 * The parcels of the course's data files that `code` names, itself or by its folder.
 * @param {string} code
 */
export function dataNamedIn(code) {
  const folders = [...code.matchAll(/["'](?:\.\/)?([\w-]+)\/?["'{*]/g)].map(([, name]) => `${name}/`);
  return Object.entries(site.data).flatMap(([path, url]) => {
    const stem = path.replace(/^.*\/|\.[^./]*$/g, "");
    return code.includes(stem) || folders.some((folder) => path.startsWith(folder)) ? [url] : [];
  });
}

/**
 * @param {Lane} lane
 * @param {Interpreter} python
 */
function discard(lane, python) {
  python.worker.terminate();
  if (lane.current === python) lane.current = undefined;
}

/**
 * Starts Python if need be, and runs this lesson's setup in it.
 * @param {Lane} lane
 * @param {AbortSignal} lesson
 */
export function warmUp(lane, lesson) {
  lane.current ??= { worker: startLearnerPython() };
  const python = lane.current;
  if (!python.lesson || python.lesson.aborted) {
    const { files = [], setup = "" } = pageData().python ?? {};
    python.lesson = lesson;
    python.begun = (python.begun?.then(python.worker.forgetFiles) ?? python.worker.ready)
      .then(() => python.worker.addFiles(files))
      .then(() => python.worker.call(`${NOTEBOOK}:begin`, { setup }));
    python.begun.catch(() => discard(lane, python));
  }
  return python;
}

/**
 * @typedef {object} Job
 * @property {Lane} lane
 * @property {"prepare" | "run" | "check"} action
 * @property {object} request
 * @property {string} code All the code that may run.
 * @property {() => void} [onStart]
 * @property {(message: any) => void} [onEmit]
 * @property {AbortSignal} stop
 * @property {AbortSignal} lesson
 */

/**
 * @param {Job} job
 * @param {Promise<never>} stopped
 */
async function perform({ lane, action, request, code, onStart, onEmit, stop, lesson }, stopped) {
  stop.throwIfAborted();
  const python = warmUp(lane, lesson);
  const prepared = Promise.resolve(python.begun)
    .then((begun) => python.worker.addFiles(dataNamedIn(code)).then(() => begun))
    .catch((cause) => Promise.reject(new StartError("Python did not start", { cause })));
  const begun = await Promise.race([prepared, stopped]);
  if (begun.error) {
    discard(lane, python);
    return { error: begun.error, in_earlier_cell: true };
  }

  // Code that is still running may well be stopped, so its replacement gets a head start.
  /** @type {Interpreter | undefined} */
  let spare;
  const timer = setTimeout(() => (spare = { worker: startLearnerPython() }), SPARE_AFTER_MS);
  const restart = () => {
    discard(lane, python);
    lane.current = spare;
    if (!lesson.aborted) warmUp(lane, lesson);
  };
  lane.busy = action !== "prepare";
  onStart?.();
  try {
    const emit = (/** @type {any} */ message) => stop.aborted || onEmit?.(message);
    const result = await Promise.race([python.worker.call(`${NOTEBOOK}:${action}`, request, emit), stopped]);
    // Only a new worker gives the memory back.
    if (result.error?.out_of_memory) restart();
    return result;
  } catch (error) {
    restart();
    throw error;
  } finally {
    clearTimeout(timer);
    lane.busy = false;
    if (spare !== lane.current) spare?.worker.terminate();
  }
}

/**
 * The result of `job`, once those before it are done. Rejects at once, with the reason, when it is stopped.
 * @param {Job} job
 * @returns {Promise<any>}
 */
export function submit(job) {
  /** @type {Promise<never>} */
  const stopped = new Promise((_, reject) => {
    job.stop.addEventListener("abort", () => reject(job.stop.reason), { once: true });
  });
  const done = job.lane.queue.then(() => perform(job, stopped));
  job.lane.queue = done.catch(() => {});
  return Promise.race([done, stopped]);
}
