/** The worker that runs a learner's code. It is apart from the figures', so that it can be stopped. */
import { Connection, restScripts } from "./connection.js";

/**
 * @typedef {object} LearnerPython
 * @property {Promise<void>} ready
 * @property {(urls: string[]) => Promise<void>} addFiles Adds parcels of the course's files.
 * @property {(code: string) => Promise<boolean>} addPackages Adds the site's packages that `code` imports,
 *   and tells whether any was new.
 * @property {() => Promise<unknown>} forgetFiles Drops those files, and the modules imported from them.
 * @property {(target: string, request: unknown, onEmit?: (message: any) => void) => Promise<any>} call
 *   Calls `fn(request, emit)`. It is rejected if the function raises, or if the worker crashes or is stopped.
 * @property {() => void} terminate
 */

/** @returns {LearnerPython} */
export function startLearnerPython() {
  const connection = new Connection();
  const ready = connection.start(restScripts()).then(() => connection.install(restScripts()));
  ready.catch((error) => connection.close(error));

  /** @type {Set<string>} */
  const parcels = new Set();

  return {
    ready,
    addFiles(urls) {
      for (const url of urls) parcels.add(url);
      return ready.then(() => connection.install(urls));
    },
    addPackages: (code) => connection.addPackages(code, ready),
    forgetFiles: () => ready.then(() => connection.forget([...parcels])),
    async call(target, request, onEmit = () => {}) {
      await ready;
      return connection.call(target, request, onEmit);
    },
    terminate: () => connection.close(new DOMException("Python was stopped", "AbortError")),
  };
}
