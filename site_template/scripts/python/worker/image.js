/**
 * Starts Pyodide from an image of its memory, in which CPython has started and NumPy is imported.
 * This leans on Pyodide's private snapshot options and on Emscripten's loader. The build restores
 * the image with this same code, so an upgrade that breaks it fails the build and not the page.
 */
import { loadPyodide } from "pyodide";
// @ts-expect-error: Pyodide publishes no types for this file.
import createModule from "pyodide/pyodide.asm.mjs";

export const HEADER_BYTES = 256;
export const STDLIB = "/lib/python3.14";
export const SITE_PACKAGES = `${STDLIB}/site-packages`;
export const NUMPY_CORE = `${SITE_PACKAGES}/numpy/_core/_multiarray_umath.cpython-314-wasm32-emscripten.so`;
/** An export that builder/runtime/in_node/compile-ahead.mjs adds. */
export const COMPILE_AHEAD = "compile_ahead";
const CALLS_UNTIL_OPTIMISED = 200_000;
const NEAR_BYTES = 4096;
// Far above any address in the image.
const NO_DISTANCE = 0x3efd8000;
export const HASH_LEFT_OUT = 0x3efc5a17;
// The addresses of 280 JavaScript functions, nearly all OpenGL's. Each is slow to make, and only the extension reads them.
const NO_ADDRESSES = new Proxy({}, { get: () => new WebAssembly.Global({ value: "i32", mutable: true }) });

/**
 * @typedef {any} Emscripten
 * @typedef {[address: number, bytes: Uint8Array][]} Runs
 *
 * @typedef {object} Memory
 * @property {Uint8Array} header What Pyodide notes about a snapshot.
 * @property {Runs} data The interpreter's initialised data, which its code is shipped without.
 * @property {Runs} rest
 *
 * @typedef {object} Table Where functions are in the table. The image is full of these numbers.
 * @property {Record<string, number>} slots The exports that are in it from the beginning.
 * @property {number} length Its length once NumPy is linked.
 *
 * @typedef {object} Hooks
 * @property {(exports: any) => void} instantiated
 * @property {(module: Emscripten) => unknown} linked
 * @property {(module: Emscripten) => void} [started]
 */

/**
 * Starts Pyodide with NumPy's core linked before anything else, which gives its data and functions
 * the same addresses when the image is made and whenever it is restored.
 * @param {Parameters<typeof loadPyodide>[0]} options
 * @param {Promise<WebAssembly.Module>} numpy
 * @param {Hooks} hooks
 * @returns {Promise<import("pyodide").PyodideAPI>}
 */
export function startLinked(options, numpy, { instantiated, linked, started }) {
  return new Promise((resolve, reject) => {
    /** @param {Emscripten} module */
    async function link(module) {
      module.addRunDependency("link");
      module.preloadedWasm[NUMPY_CORE] = module.loadWebAssemblyModule(await numpy, {}, NUMPY_CORE, {});
      await linked(module);
      module.removeRunDependency("link");
    }

    /** @param {Emscripten} module */
    async function createPyodideModule(module) {
      const { instantiateWasm } = module;
      module.instantiateWasm = (/** @type {object} */ imports, /** @type {Function} */ accept) =>
        instantiateWasm(
          { ...imports, "GOT.func": NO_ADDRESSES },
          (/** @type {any} */ instance, /** @type {unknown} */ compiled) => {
            module.importsOfExtension = { ...imports, start: instance.exports };
            instantiated(instance.exports);
            accept(instance, compiled);
            link(module).catch(reject);
          },
        );
      await createModule(module);
      started?.(module);
      return module;
    }

    loadPyodide({ ...options, createPyodideModule }).then(resolve, reject);
  });
}

/**
 * The word in which CPython notes how this engine calls C functions. It is no part of the image.
 * @param {Emscripten} module
 */
export function engineWord(module) {
  return (module.__PyRuntime + module.HEAPU32[module.__PyEM_EMSCRIPTEN_TRAMPOLINE_OFFSET / 4]) / 4;
}

/**
 * @param {Parameters<typeof loadPyodide>[0]} options
 * @param {Promise<WebAssembly.Module>} numpy
 * @param {Table} table
 * @param {Promise<Memory>} arriving The code is compiled and linked while this is still on its way.
 */
export function restore(options, numpy, table, arriving) {
  /** @type {Runs} */
  let runs = [];
  // Pyodide asks for its snapshot first and reads it last, so the header is filled in on the way.
  const header = new Uint8Array(HEADER_BYTES);

  return startLinked({ ...options, _loadSnapshot: header }, numpy, {
    // Emscripten adds a slot for each export that it does not find in the table. In WebKit it finds none,
    // because the table holds other objects for the same functions, and every later slot would move.
    instantiated(exports) {
      for (const [name, slot] of Object.entries(table.slots)) {
        exports.__indirect_function_table.set(slot, exports[name]);
      }
    },
    // The C constructors run next. They read the data, and expect all other memory to be empty.
    async linked(module) {
      if (module.wasmTable.length !== table.length) throw new Error("This engine links Python differently");
      for (const code of [module.importsOfExtension.start, module.preloadedWasm[NUMPY_CORE]])
        code[COMPILE_AHEAD](CALLS_UNTIL_OPTIMISED);
      const memory = await arriving;
      header.set(memory.header);
      writeMemory(module, memory.data);
      runs = [...memory.data.splice(0), ...memory.rest.splice(0)];
    },
    // The image already holds what the constructors do, so it is written over their work.
    started(module) {
      const word = engineWord(module);
      const engine = module.HEAPU32[word];
      const heapEnd = Math.max(...runs.map(([address, bytes]) => address + bytes.length));
      writeMemory(module, runs.splice(0));
      swapNearPointers(module.HEAPU32, module._emscripten_stack_get_base(), heapEnd);
      const words = module.HEAPU32.subarray(0, heapEnd / 4);
      for (let at = words.indexOf(HASH_LEFT_OUT); at >= 0; at = words.indexOf(HASH_LEFT_OUT, at + 1))
        words[at] = hashFor(module, at);
      words[word] = engine;
    },
  });
}

/**
 * An object often points to its neighbours. Distances repeat where addresses do not, so the heap travels with
 * such pointers swapped for distances. The swap is its own inverse, whatever a word really holds.
 * @param {Uint32Array} words All of the memory.
 * @param {number} start
 * @param {number} end
 */
export function swapNearPointers(words, start, end) {
  for (let address = start; address + 4 <= end; address += 4) {
    const word = words[address >> 2];
    if (Math.abs(word - address) < NEAR_BYTES) words[address >> 2] = word - address + NO_DISTANCE;
    else if (Math.abs(word - NO_DISTANCE) < NEAR_BYTES) words[address >> 2] = word - NO_DISTANCE + address;
  }
}

/**
 * A string holds its length, its hash, some flags and then its text. Hashes do not compress, so the image
 * has a mark in place of each word that this gives back.
 * @param {Emscripten} module
 * @param {number} at The word's index.
 */
export function hashFor(module, at) {
  return module._Py_HashBuffer(4 * (at + 2), module.HEAPU32[at - 1]) >>> 0;
}

/**
 * Adds what builder/runtime/in_node/split-interpreter.mjs cut out. It fills its own slots of the table.
 * @param {Emscripten} module
 * @param {BufferSource} code
 */
export function linkExtension(module, code) {
  const { exports } = new WebAssembly.Instance(new WebAssembly.Module(code), module.importsOfExtension);
  module.mergeLibSymbols(exports, "main");
  module.updateGOT(exports);
  module.reportUndefinedSymbols();
}

/**
 * @param {Emscripten} module
 * @param {Runs} runs
 */
export function writeMemory(module, runs) {
  for (const [address, bytes] of runs) module.HEAPU8.set(bytes, address);
}

/**
 * @param {import("pyodide").PyodideAPI["FS"]} files
 * @param {[path: string, bytes: Uint8Array][]} entries The bytes become the file, with no copy made.
 */
export function writeFiles(files, entries) {
  const folders = new Set(entries.map(([path]) => path.slice(0, path.lastIndexOf("/"))));
  for (const folder of folders) files.mkdirTree(folder);
  for (const [path, bytes] of entries) files.writeFile(path, bytes, /** @type {any} */ ({ canOwn: true }));
}
