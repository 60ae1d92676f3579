/**
 * The learner's two Pythons: one that the cells share, and one for the exercises, so that nothing done in a
 * cell can change or hold up a verdict. Each starts when it is first wanted, and runs one job at a time.
 */

import { startLearnerPython } from "../python/learner-python.js";
import { pageData, site } from "../site.js";

const WORKER = "page_python.practice.worker";
const SPARE_AFTER_MS = 500;
// A package's first use is slow without being a loop, and a spare that was starting would slow it further.
const SPARE_AFTER_NEW_PACKAGES_MS = 3000;

/**
 * @typedef {object} Interpreter
 * @property {ReturnType<typeof startLearnerPython>} worker
 * @property {AbortSignal} [lesson] Fires when the lesson whose setup it ran is left.
 * @property {Promise<any>} [begun]
 * @property {Set<object>} [has] The cells that it has run for that lesson, and the files that it was given.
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
    python.has = new Set();
    python.begun = (python.begun?.then(python.worker.forgetFiles) ?? python.worker.ready)
      .then(() => Promise.all([python.worker.addFiles(files), python.worker.addPackages(setup)]))
      .then(() => python.worker.call(`${WORKER}:begin`, { setup }));
    python.begun.catch(() => discard(lane, python));
  }
  return python;
}

/** @param {Lane} lane Its next job starts from the lesson's setup again. */
export function forgetVariables({ current }) {
  if (current) current.lesson = undefined;
}

/**
 * @typedef {object} Turn A job's sole use of Python.
 * @property {(name: string, request: object, onEmit?: (output: any) => void) => Promise<any>} call
 *   Calls a function of page_python/practice/worker.py.
 * @property {Set<object>} has
 *
 * @typedef {object} Job
 * @property {Lane} lane
 * @property {string} code All the code that may run, so that its files and packages can be fetched.
 * @property {(python: Turn) => Promise<any>} work
 * @property {boolean} [inBackground] Whether the learner has not asked for it.
 * @property {AbortSignal} stop
 * @property {AbortSignal} lesson
 */

/**
 * @param {Job} job
 * @param {Promise<never>} stopped
 */
async function perform({ lane, code, work, inBackground, stop, lesson }, stopped) {
  stop.throwIfAborted();
  const python = warmUp(lane, lesson);
  const withFiles = Promise.resolve(python.begun).then((begun) =>
    python.worker.addFiles(dataNamedIn(code)).then(() => begun),
  );
  // With the setup, since a package that it imports may need another for this code.
  const withPackages = python.worker.addPackages(`${pageData().python?.setup ?? ""}\n${code}`);
  const prepared = Promise.all([withFiles, withPackages]).catch((cause) =>
    Promise.reject(new StartError("Python did not start", { cause })),
  );
  const [begun, hasNewPackages] = await Promise.race([prepared, stopped]);
  if (begun.error) {
    discard(lane, python);
    return { failed: true, setupError: begun.error };
  }

  // Code that is still running may well be stopped, so its replacement gets a head start.
  /** @type {Interpreter | undefined} */
  let spare;
  const patience = hasNewPackages ? SPARE_AFTER_NEW_PACKAGES_MS : SPARE_AFTER_MS;
  const timer = setTimeout(() => (spare = { worker: startLearnerPython() }), patience);
  const restart = () => {
    discard(lane, python);
    lane.current = spare;
    if (!lesson.aborted) warmUp(lane, lesson);
  };
  /** @type {Turn["call"]} */
  const call = (name, request, onEmit) =>
    python.worker.call(`${WORKER}:${name}`, request, (output) => stop.aborted || onEmit?.(output));
  lane.busy = !inBackground;
  try {
    const result = await Promise.race([work({ call, has: python.has ?? new Set() }), stopped]);
    // Only a new worker gives the memory back.
    if (result.out_of_memory) restart();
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
