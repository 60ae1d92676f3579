/** Pyodide's own JavaScript, bundled apart from the worker so that it travels compressed. */
import { info } from "pyodide/pyodide-lock.json";
import { restore } from "./image.js";

export { writeFiles, writeMemory } from "./image.js";

/**
 * @param {Uint8Array<ArrayBuffer>} python
 * @param {Uint8Array<ArrayBuffer>} numpy
 * @param {import("./image.js").Table} table
 * @param {Promise<import("./image.js").Memory>} memory
 * @returns {Promise<import("pyodide").PyodideAPI>}
 */
export function start(python, numpy, table, memory) {
  const { fetch } = globalThis;
  const { instantiateStreaming } = WebAssembly;
  // Pyodide fetches its code and its standard library. We have both, so nothing is asked of any host.
  globalThis.fetch = async () => new Response();
  const options = { indexURL: "https://pack.invalid/", lockFileContents: { info, packages: {} } };
  return new Promise((resolve, reject) => {
    WebAssembly.instantiateStreaming = (_, imports) => {
      const instantiating = WebAssembly.instantiate(python, imports);
      instantiating.catch(reject); // Pyodide would only log this, and then wait for ever.
      return instantiating;
    };
    restore(/** @type {any} */ (options), WebAssembly.compile(numpy), table, memory).then(resolve, reject);
  }).finally(() => {
    globalThis.fetch = fetch;
    WebAssembly.instantiateStreaming = instantiateStreaming; // ours would keep the code's bytes alive
  });
}
