/** Pyodide's own JavaScript, bundled apart from the worker so that it travels compressed. */
import { info } from "pyodide/pyodide-lock.json";
import { restore } from "./image.js";

export { linkExtension, writeFiles, writeMemory } from "./image.js";

/**
 * @typedef {object} Code
 * @property {Uint8Array<ArrayBuffer>} python
 * @property {Uint8Array<ArrayBuffer>} numpy
 * @property {import("./image.js").Table} table
 */

/**
 * Goes as far as it can without what is still on its way.
 * @param {Promise<Code>} code
 * @param {Promise<import("./image.js").Memory>} memory
 * @returns {Promise<import("pyodide").PyodideAPI>}
 */
export function start(code, memory) {
  const { fetch } = globalThis;
  const { instantiateStreaming } = WebAssembly;
  // Pyodide fetches its code and its standard library. We have both, so nothing is asked of any host.
  globalThis.fetch = async () => new Response();
  const options = { indexURL: "https://pack.invalid/", lockFileContents: { info, packages: {} } };
  const table = { slots: {}, length: 0 };
  const numpy = code.then((arrived) => WebAssembly.compile(arrived.numpy));
  return new Promise((resolve, reject) => {
    WebAssembly.instantiateStreaming = (_, imports) => {
      const instantiating = code.then((arrived) => {
        Object.assign(table, arrived.table);
        return WebAssembly.instantiate(arrived.python, imports);
      });
      instantiating.catch(reject); // Pyodide would only log this, and then wait for ever.
      return instantiating;
    };
    restore(/** @type {any} */ (options), numpy, table, memory).then(resolve, reject);
  }).finally(() => {
    globalThis.fetch = fetch;
    WebAssembly.instantiateStreaming = instantiateStreaming; // ours would keep the code's bytes alive
  });
}
