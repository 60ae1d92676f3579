/**
 * Cuts the interpreter's WebAssembly in two: what every worker starts with, and an extension. That holds the
 * built-in modules that a figure seldom imports, and the C functions that only packages link to.
 *
 * The start has every function that its own can call, so it never calls the extension. Both keep every
 * function's index, so no instruction is rewritten. The extension calls the start through a table.
 */
import { version } from "pyodide";
import {
  extended,
  KIND,
  leb,
  MUTABLE,
  NO_LOCALS,
  OP,
  readModule,
  SECTION,
  sized,
  TYPE,
  vector,
  withSections,
} from "./wasm-binary.mjs";

/**
 * The modules that wait for the extension, with the slots of the table that are theirs and their libraries'.
 * Slots follow the order of linking. After an upgrade, read each range from the modules' `PyMethodDef`s, and
 * a library's from the strings that its functions use. A slot that is in doubt stays out.
 * @type {[modules: string, ...slots: [first: number, last: number][]][]}
 */
const EXTENSION = [
  ["_bz2 _sqlite3 _lzma _zstd", [2431, 2444], [2530, 2688], [6623, 7650]],
  ["_asyncio _remote_debugging _zoneinfo", [2782, 2868], [3027, 3038], [3151, 3170]],
  ["_decimal pyexpat _elementtree", [3278, 3477], [3589, 3771], [6457, 6608]],
  ["_codecs_cn _codecs_hk _codecs_iso2022 _codecs_jp _codecs_kr _codecs_tw _multibytecodec", [3772, 3909]],
  ["mmap select _socket termios xxsubtype _xxtestfuzz", [3938, 4082]],
  ["_testbuffer _testinternalcapi _testcapi _testlimitedcapi _testclinic _testclinic_limited", [4083, 5324]],
];
const SLOTS_READ_FROM = "314.0.8";
/** Any other export in those slots is Python's or the C library's, and was only mentioned there first. */
const LIBRARY_EXPORT = /^(sqlite3|lzma|ZSTD|HUF)_/;

export const EXTENSION_MODULES = EXTENSION.flatMap(([modules]) => modules.split(" "));

const ANY_SIZE = [0, 0];
const EMPTY_BODY = sized([NO_LOCALS, OP.unreachable, OP.end]);

/** @typedef {ReturnType<typeof readModule>} Module */

/**
 * @param {Module} module
 * @param {Set<string>} linkedTo
 */
function startingFunctions({ functions, slots, exports }, linkedTo) {
  const named = exports.filter(({ kind }) => kind === KIND.function);
  const names = new Map(named.map(({ name, index }) => [index, name]));
  const ranges = EXTENSION.flatMap(([, ...each]) => each);
  const starting = new Set(named.filter(({ name }) => linkedTo.has(name)).map(({ index }) => index));
  for (const [slot, index] of slots) {
    const name = names.get(index);
    const inRange = ranges.some(([first, last]) => first <= slot && slot <= last);
    const waits = inRange
      ? !name || LIBRARY_EXPORT.test(name)
      : EXTENSION_MODULES.some((module) => name === `PyInit_${module}`);
    if (!waits) starting.add(index);
  }
  // A set's iterator goes on to what is added meanwhile.
  for (const index of starting)
    for (const callee of functions.get(index)?.callees ?? []) starting.add(callee);
  return starting;
}

/**
 * @param {number} table
 * @param {Iterable<[slot: number, index: number]>} entries In order.
 */
function segments(table, entries) {
  /** @type {{first: number, indices: number[]}[]} */
  const runs = [];
  for (const [slot, index] of entries) {
    const last = runs.at(-1);
    if (last && last.first + last.indices.length === slot) last.indices.push(index);
    else runs.push({ first: slot, indices: [index] });
  }
  const [activeInTable, ofFunctions] = [2, 0];
  return runs.map(({ first, indices }) => [
    [activeInTable, table, OP.constant, leb(first), OP.end, ofFunctions],
    vector(indices.map(leb)),
  ]);
}

/**
 * What the start defines and the extension imports, each with its kind, its index and its type.
 * @param {Module} module
 */
function sharedState({ tableTypes, tagTypes, globals, importedGlobals }) {
  const variables = globals.slice(0, globals.findLastIndex(({ mutable }) => mutable) + 1);
  return [
    { kind: KIND.memory, index: 0, type: ANY_SIZE },
    ...[...tableTypes, TYPE.funcref].map((type, index) => ({
      kind: KIND.table,
      index,
      type: [type, ANY_SIZE],
    })),
    ...tagTypes.map((type, index) => ({ kind: KIND.tag, index, type: [0, leb(type)] })),
    ...variables.map((_, nth) => ({
      kind: KIND.global,
      index: importedGlobals + nth,
      type: [TYPE.i32, MUTABLE],
    })),
  ].map((each) => ({ ...each, name: `shared ${each.kind} ${each.index}` }));
}

/** @param {{name: string, kind: number, index: number}[]} exports */
function exportSection(exports) {
  return vector(exports.map(({ name, kind, index }) => [sized(name), kind, leb(index)]));
}

/**
 * @param {Buffer} wasm
 * @param {Set<string>} linkedTo The names that JavaScript or NumPy may look for among the start's exports.
 */
export function splitInterpreter(wasm, linkedTo) {
  if (version !== SLOTS_READ_FROM) throw new Error(`The slots are those of Pyodide ${SLOTS_READ_FROM}`);
  const module = readModule(wasm);
  const { functions, slots, exports, globals } = module;
  const starting = startingFunctions(module, linkedTo);
  const waits = (/** @type {number} */ index) => functions.has(index) && !starting.has(index);
  const waitingExports = new Set(exports.filter(({ kind, index }) => kind === KIND.function && waits(index)));
  const shared = sharedState(module);

  const callees = new Set([...functions].flatMap(([index, each]) => (waits(index) ? each.callees : [])));
  const calledBack = [...functions.keys()].filter((index) => starting.has(index) && callees.has(index));
  const callBackTable = module.tableTypes.length;

  /** @param {[number, import("./wasm-binary.mjs").WasmFunction]} entry */
  function bodyInExtension([index, { body, type, parameters }]) {
    if (waits(index)) return body;
    if (!callees.has(index)) return EMPTY_BODY;
    const passing = parameters.map((_, local) => [OP.localGet, local]);
    const calling = [OP.constant, leb(calledBack.indexOf(index)), OP.callIndirect, leb(type), callBackTable];
    return sized([NO_LOCALS, passing, calling, OP.end]);
  }

  const startSlots = [...slots].filter(([, index]) => !waits(index));
  const start = withSections(wasm, {
    [SECTION.table]: (tables) => extended(tables, [[TYPE.funcref, 0, leb(calledBack.length)]]),
    [SECTION.export]: () =>
      exportSection([...exports.filter((each) => !waitingExports.has(each)), ...shared]),
    [SECTION.element]: () =>
      vector([...segments(0, startSlots), ...segments(callBackTable, calledBack.entries())]),
    [SECTION.code]: () =>
      vector([...functions].map(([index, { body }]) => (waits(index) ? EMPTY_BODY : body))),
  });

  const imports = shared.map(({ name, kind, type }) => [sized("start"), sized(name), kind, type]);
  const constants = globals.slice(shared.filter(({ kind }) => kind === KIND.global).length);
  const extensionSlots = [...slots].filter(([, index]) => waits(index));
  const extension = withSections(
    wasm,
    {
      [SECTION.import]: (own) => extended(own, imports),
      [SECTION.global]: () => vector(constants.map(({ bytes }) => bytes)),
      [SECTION.export]: () => exportSection([...waitingExports]),
      [SECTION.element]: () => vector(segments(0, extensionSlots)),
      [SECTION.code]: () => vector([...functions].map(bodyInExtension)),
    },
    [SECTION.table, SECTION.memory, SECTION.tag],
  );
  for (const each of [start, extension]) new WebAssembly.Module(each); // Pyodide would only log a fault
  return { start, extension };
}
