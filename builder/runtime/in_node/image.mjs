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
  writeFiles,
} from "../../../site_template/scripts/python/worker/image.js";
import { dist, job, mount, options, out } from "./host.mjs";

const DATA_SECTIONS = [11, 12];
const SMALLEST_BLOCK = 8;
// An address in the stack, which lies between the static data and the heap.
const STATIC_LIMIT = 8 * 2 ** 20;

/**
 * @param {string} name
 * @param {Uint8Array | string} content
 */
function save(name, content) {
  mkdirSync(dirname(`${out}/${name}`), { recursive: true });
  writeFileSync(`${out}/${name}`, content);
}

/**
 * The image holds a module's data already.
 * @param {Buffer} wasm
 */
function withoutData(wasm) {
  const kept = [wasm.subarray(0, 8)];
  for (let start = 8, end = 9; start < wasm.length; start = end++) {
    let size = 0;
    for (let shift = 0, more = 1; more; shift += 7) {
      more = wasm[end] & 128;
      size |= (wasm[end++] & 127) << shift;
    }
    end += size;
    if (!DATA_SECTIONS.includes(wasm[start])) kept.push(wasm.subarray(start, end));
  }
  return Buffer.concat(kept);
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

/**
 * Freed memory holds what was last there, which would have to be downloaded too.
 * @param {any} module
 * @param {number} top
 */
function wipeFreeMemory(module, top) {
  const blocks = [];
  for (let size = 2 ** 20; size >= SMALLEST_BLOCK; size = size > 512 ? size / 2 : size - SMALLEST_BLOCK) {
    for (;;) {
      const block = module._malloc(size);
      if (block + size > top) {
        module._free(block);
        break;
      }
      module.HEAPU8.fill(0, block, block + size);
      blocks.push(block);
    }
  }
  for (const block of blocks) module._free(block);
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

stopTheWorld();
save("boot/empty.zip", "");
let dataEnd = 0;
const table = { slots: {}, length: 0 };
const python = await startLinked(
  {
    ...options,
    _makeSnapshot: true,
    _sysExecutable: "python",
    stdLibURL: `${out}/boot/empty.zip`,
    env: { PYTHONHASHSEED: "0", PYTHONPATH: STDLIB, PYTHONHOME: "/" },
    fsInit: addBootFiles,
  },
  WebAssembly.compile(numpyCore),
  {
    instantiated(exports) {
      table.slots = slotsOf(exports);
    },
    linked({ HEAPU8, wasmTable }) {
      table.length = wasmTable.length;
      dataEnd = HEAPU8.subarray(0, STATIC_LIMIT).findLastIndex(Boolean) + 1;
    },
  },
);
python.globals.set("packed", splitting.all_modules());
const imaged = python.runPython(`
import sys
sys.path.append("${SITE_PACKAGES}")
__import__("imaging").prepare(globals().pop("packed"))
`);

const module = /** @type {any} */ (python)._module;
wipeFreeMemory(module, module._sbrk(0));
const snapshot = python.makeMemorySnapshot();
const memory = snapshot.subarray(snapshot.length - module.HEAPU8.length);
new Uint32Array(memory.buffer, memory.byteOffset)[engineWord(module)] = 0;
if (snapshot.length - memory.length > HEADER_BYTES) throw new Error("The snapshot's header has grown");
save("image/header", snapshot.subarray(0, -memory.length));
/** @type {Record<string, [number, number][]>} */
const staticTables = JSON.parse(stock.pyimport("static_tables").ranges_by_part(imaged));
for (const [part, ranges] of Object.entries(staticTables)) {
  for (const [start, end] of ranges) {
    save(`${part}/memory/${start}`, memory.subarray(start, end));
    memory.fill(0, start, end);
  }
}
// The stack is empty now, and is left out.
const heapStart = module._emscripten_stack_get_base();
save("image/data/0", memory.subarray(0, dataEnd));
save(`image/memory/${dataEnd}`, memory.subarray(dataEnd, module._emscripten_stack_get_end()));
save(`image/memory/${heapStart}`, memory.subarray(heapStart, module._sbrk(0)));
save("image/code/python", withoutData(readFileSync(`${dist}/pyodide.asm.wasm`)));
save("image/code/table", JSON.stringify(table));
save("image/code/numpy", withoutData(numpyCore));
save("imaged.txt", `${imaged} ${stock.runPython("import sys; ' '.join(sys.builtin_module_names)")}`);

splitting.write_on_demand_parts(imaged);
splitting.write_docstrings(imaged);
save(`unicodedata.lookup${SITE_PACKAGES}/page_python/worker/character_names.installed`, "");
// A place for pycore.mjs to mount NumPy.
mkdirSync(`${out}/stdlib${SITE_PACKAGES}`);
rmSync(`${out}/boot`, { recursive: true });
