// Writes the runtime's parts to folders of OUT, with the image and the code that it runs on in OUT/image.
import crypto from "node:crypto";
import { mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { loadPyodide } from "pyodide";
import {
  engineWord,
  HEADER_BYTES,
  NUMPY_CORE,
  SITE_PACKAGES,
  STDLIB,
  startLinked,
  swapNearPointers,
  writeFiles,
} from "../../../site_template/scripts/python/worker/image.js";
import { compilingAhead, markingCalls } from "./compile-ahead.mjs";
import { dist, job, mount, options, out } from "./host.mjs";
import { EXTENSION_MODULES, splitInterpreter } from "./split-interpreter.mjs";
import { leaveOutHashes, relinkByAddress, wipeFreeMemory, wipingOnFree } from "./tidy-heap.mjs";
import { symbolsUsed } from "./trim-pyodide.mjs";
import { withoutData } from "./wasm-binary.mjs";

const NARROWEST_GAP = 10_000;
// An address in the stack, which lies between the static data and the heap.
const STATIC_LIMIT = 8 * 2 ** 20;
// Python's functions and NumPy's mark their calls there, deeper than the stack ever goes.
const MARKS_BYTES = 2 ** 15;
const [PYTHON_MARKS, NUMPY_MARKS] = [STATIC_LIMIT, STATIC_LIMIT + MARKS_BYTES];

/**
 * @param {string} name
 * @param {Uint8Array | string} content
 */
function save(name, content) {
  mkdirSync(dirname(`${out}/${name}`), { recursive: true });
  writeFileSync(`${out}/${name}`, content);
}

/** What NumPy's libraries import from the interpreter. */
function symbolsOfNumpy() {
  const files = readdirSync(job.numpy, { recursive: true, encoding: "utf8" });
  return files
    .filter((name) => name.endsWith(".so"))
    .flatMap((name) =>
      WebAssembly.Module.imports(new WebAssembly.Module(readFileSync(`${job.numpy}/${name}`))),
    )
    .map(({ name }) => name);
}

/**
 * The stretches of static data between the tables that were cut out. Nothing writes to those as Python starts.
 * @param {[number, number][]} gaps
 * @param {number} end
 */
function between(gaps, end) {
  const wide = gaps.filter(([from, to]) => to <= end && to - from > NARROWEST_GAP).sort(([a], [b]) => a - b);
  return [0, ...wide.map(([, to]) => to)].map((start, nth) => [start, wide[nth]?.[0] ?? end]);
}

/** @param {any} exports */
function slotsOf(exports) {
  const table = exports.__indirect_function_table;
  const slots = new Map(Array.from({ length: table.length }, (_, slot) => [table.get(slot), slot]));
  const found = Object.keys(exports).filter((name) => slots.has(exports[name]));
  return Object.fromEntries(found.map((name) => [name, slots.get(exports[name])]));
}

/** From here on, nothing that differs between machines or between runs can reach Python's memory. */
function stopTheWorld() {
  process.env.TZ = "UTC";
  Date.now = performance.now = () => 0;
  Object.defineProperty(crypto, "randomFillSync", {
    value: (/** @type {Uint8Array} */ view) => view.fill(1),
  });
  Object.defineProperty(globalThis, "navigator", { value: { userAgent: "Foghill", language: "C" } });
}

/** @param {import("pyodide").PyodideAPI["FS"]} files */
async function addBootFiles(files) {
  for (const name of readdirSync(`${out}/boot`, { recursive: true, encoding: "utf8" }).sort()) {
    const path = `${out}/boot/${name}`;
    if (statSync(path).isFile())
      writeFiles(files, [[`/${name.replaceAll("\\", "/")}`, new Uint8Array(readFileSync(path))]]);
  }
}

// Column numbers in tracebacks would add a tenth to the image.
const stock = await loadPyodide({ ...options, env: { PYTHONHASHSEED: "0", PYTHONNODEBUGRANGES: "1" } });
mount(stock, { [SITE_PACKAGES]: job.numpy });
const splitting = stock.pyimport("splitting");
splitting.split();
const numpyCore = Buffer.from(stock.FS.readFile(NUMPY_CORE));

const linkedTo = new Set([...symbolsUsed(`${dist}/pyodide.asm.mjs`), ...symbolsOfNumpy()]);
const interpreter = splitInterpreter(readFileSync(`${dist}/pyodide.asm.wasm`), linkedTo);
save("imaging/pyodide.asm.wasm", markingCalls(wipingOnFree(interpreter.start), PYTHON_MARKS));
save("interpreter.extension/code/extension", withoutData(interpreter.extension));

stopTheWorld();
save("boot/empty.zip", "");
let [dataEnd, numpyDataEnd] = [0, 0];
const table = { slots: {}, length: 0 };
const python = await startLinked(
  {
    ...options,
    indexURL: `${out}/imaging`,
    _makeSnapshot: true,
    _sysExecutable: "python",
    stdLibURL: `${out}/boot/empty.zip`,
    env: { PYTHONHASHSEED: "0", PYTHONPATH: STDLIB, PYTHONHOME: "/" },
    fsInit: addBootFiles,
  },
  WebAssembly.compile(markingCalls(numpyCore, NUMPY_MARKS)),
  {
    instantiated(exports) {
      table.slots = slotsOf(exports);
    },
    linked({ HEAPU8, wasmTable, _sbrk }) {
      numpyDataEnd = _sbrk(0);
      table.length = wasmTable.length;
      dataEnd = HEAPU8.subarray(0, STATIC_LIMIT).findLastIndex(Boolean) + 1;
    },
  },
);
python.globals.set("packed", splitting.all_modules());
python.globals.set("waiting", EXTENSION_MODULES.join(" "));
const imaged = python.runPython(`
import sys
sys.path.append("${SITE_PACKAGES}")
__import__("imaging").prepare(globals().pop("packed"), globals().pop("waiting"))
`);

const module = /** @type {any} */ (python)._module;
const frozen = python.runPython("id(sys.modules)");
relinkByAddress(module.HEAPU32, frozen);
wipeFreeMemory(module);
const snapshot = python.makeMemorySnapshot();
const memory = snapshot.subarray(snapshot.length - module.HEAPU8.length);
const words = new Uint32Array(memory.buffer, memory.byteOffset);
words[engineWord(module)] = 0;
if (snapshot.length - memory.length > HEADER_BYTES) throw new Error("The snapshot's header has grown");
save("image/header", snapshot.subarray(0, -memory.length));
// NumPy's static data is the first thing in the heap.
const heapStart = module._emscripten_stack_get_base();
const staticData = [
  [0, dataEnd],
  [heapStart, numpyDataEnd],
];
/** @type {Record<string, [number, number][]>} */
const staticTables = JSON.parse(stock.pyimport("static_tables").ranges_by_part(imaged, memory, staticData));
for (const [part, ranges] of Object.entries(staticTables)) {
  for (const [start, end] of ranges) {
    save(`${part}/memory/${start}`, memory.subarray(start, end));
    memory.fill(0, start, end);
  }
}
leaveOutHashes(module, words, numpyDataEnd);
swapNearPointers(words, heapStart, module._sbrk(0));
// The stack is empty now, and is left out.
for (const [start, end] of between(Object.values(staticTables).flat(), dataEnd))
  save(`image/data/${start}`, memory.subarray(start, end));
save(`image/memory/${dataEnd}`, memory.subarray(dataEnd, module._emscripten_stack_get_end()));
save(`image/memory/${heapStart}`, memory.subarray(heapStart, module._sbrk(0)));

// The image is taken, so Python is free to draw. It starts from source, as a course's figures do.
module.HEAPU8.fill(0, PYTHON_MARKS, NUMPY_MARKS + MARKS_BYTES);
python.runPython(readFileSync("pycore/drawing/warm_up.py", "utf8"));
python.runPython("import json; json.dumps([use_throwaway(turn) for turn in range(THROWAWAY_FRAMES)])");
const start = compilingAhead(interpreter.start, module.HEAPU8.subarray(PYTHON_MARKS));
save("node/pyodide.asm.wasm", start);
save("image/code/python", withoutData(start));
save("image/code/table", JSON.stringify(table));
save("image/code/numpy", withoutData(compilingAhead(numpyCore, module.HEAPU8.subarray(NUMPY_MARKS))));
save("imaged.txt", `${imaged} ${stock.runPython("import sys; ' '.join(sys.builtin_module_names)")}`);
save("extension.txt", EXTENSION_MODULES.join(" "));

splitting.write_on_demand_parts(imaged);
splitting.write_docstrings(imaged);
save(`unicodedata.lookup${SITE_PACKAGES}/page_python/worker/character_names.installed`, "");
// A place for pycore.mjs to mount NumPy.
mkdirSync(`${out}/stdlib${SITE_PACKAGES}`);
for (const folder of ["boot", "imaging"]) rmSync(`${out}/${folder}`, { recursive: true });
