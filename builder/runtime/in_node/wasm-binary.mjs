/** Reads and writes the sections of a WebAssembly module. */
import { BinaryReader, OperatorCode, BinaryReaderState as State } from "wasmparser";

export const SECTION = {
  type: 1,
  import: 2,
  function: 3,
  table: 4,
  memory: 5,
  global: 6,
  export: 7,
  element: 9,
  code: 10,
  tag: 13,
};
export const KIND = { function: 0, table: 1, memory: 2, global: 3, tag: 4 };
export const OP = {
  unreachable: 0x00,
  loop: [0x03, 0x40],
  if: [0x04, 0x40],
  end: 0x0b,
  branchIf: 0x0d,
  return: 0x0f,
  call: 0x10,
  callIndirect: 0x11,
  drop: 0x1a,
  localGet: 0x20,
  localTee: 0x22,
  globalGet: 0x23,
  globalSet: 0x24,
  load: [0x28, 2, 0],
  storeByte: [0x3a, 0, 0],
  constant: 0x41,
  subtract: 0x6b,
  and: 0x71,
  fill: [0xfc, 0x0b, 0],
};
export const TYPE = { i32: 0x7f, i64: 0x7e, f64: 0x7c, funcref: 0x70, signature: 0x60 };
export const MUTABLE = 1;
export const NO_LOCALS = 0;
const DATA_SECTIONS = [11, 12];
const CALLS = [OperatorCode.call, OperatorCode.return_call, OperatorCode.ref_func];
const PREAMBLE_BYTES = 8;

/** @typedef {number | Uint8Array | Bytes[]} Bytes */

/**
 * @param {Bytes} pieces
 * @returns {Buffer}
 */
export function joined(pieces) {
  if (Array.isArray(pieces)) return Buffer.concat(pieces.map(joined));
  return Buffer.from(typeof pieces === "number" ? [pieces] : pieces);
}

/**
 * In LEB128, which reads the same whether it is taken as signed or not.
 * @param {number} number
 * @returns {number[]}
 */
export function leb(number) {
  return number < 64 ? [number] : [128 | (number & 127), ...leb(number >> 7)];
}

/** @param {Bytes[]} items */
export function vector(items) {
  return [leb(items.length), items];
}

/** @param {Bytes | string} content A name, or a function's body. */
export function sized(content) {
  const bytes = typeof content === "string" ? Buffer.from(content) : joined(content);
  return [leb(bytes.length), bytes];
}

/**
 * @param {Buffer} bytes They open with a number in LEB128.
 * @returns {[number, Buffer]} It, and the bytes that follow.
 */
function takeNumber(bytes) {
  const length = bytes.findIndex((byte) => byte < 128) + 1;
  return [
    bytes.subarray(0, length).reduceRight((sum, byte) => sum * 128 + (byte & 127), 0),
    bytes.subarray(length),
  ];
}

/**
 * @param {Buffer} section
 * @param {Bytes[]} items
 */
export function extended(section, items) {
  const [count, old] = takeNumber(section);
  return [leb(count + items.length), old, items];
}

/**
 * @param {Buffer} body A function's, with its size.
 * @param {Bytes} instructions They go before its own.
 */
export function withOpening(body, instructions) {
  const [, content] = takeNumber(body);
  let [groupsOfLocals, code] = takeNumber(content);
  while (groupsOfLocals--) code = takeNumber(code)[1].subarray(1);
  return sized([content.subarray(0, -code.length), instructions, code]);
}

/**
 * @param {Buffer} wasm
 * @param {Record<number, (content: Buffer) => Bytes>} edits By the number of the section.
 * @param {number[]} dropped
 */
export function withSections(wasm, edits, dropped = []) {
  /** @type {Bytes[]} */
  const sections = [wasm.subarray(0, PREAMBLE_BYTES)];
  for (let left = wasm.subarray(PREAMBLE_BYTES); left.length; ) {
    const id = left[0];
    const [size, onward] = takeNumber(left.subarray(1));
    const content = onward.subarray(0, size);
    if (!dropped.includes(id)) sections.push(id, sized(edits[id]?.(content) ?? content));
    left = onward.subarray(size);
  }
  return joined(sections);
}

/**
 * The image holds a module's data already.
 * @param {Buffer} wasm
 */
export function withoutData(wasm) {
  return withSections(wasm, {}, DATA_SECTIONS);
}

/**
 * @typedef {object} WasmFunction
 * @property {number} type
 * @property {number[]} parameters Their types.
 * @property {number[]} results
 * @property {Buffer} body With its size.
 * @property {number[]} callees
 */

/** @param {{code: number}} type */
function typeByte({ code }) {
  return code & 127;
}

/**
 * Its `slots` are right for a module whose table is filled by one segment, from slot 1.
 * @param {Buffer} wasm
 */
export function readModule(wasm) {
  /** @type {Map<number, WasmFunction>} Those that it defines, by index. */
  const functions = new Map();
  /** @type {Map<number, number>} The function in each slot. */
  const slots = new Map();
  /** @type {{name: string, kind: number, index: number}[]} */
  const exports = [];
  /** @type {{mutable: boolean, bytes: Buffer}[]} Those that it defines. */
  const globals = [];
  /** @type {Record<string, number[]>} */
  const { tableTypes, tagTypes } = { tableTypes: [], tagTypes: [] };
  /** @type {{parameters: number[], results: number[]}[]} */
  const signatures = [];
  /** @type {Record<number, number>} How many entries each section has. */
  const lengths = {};
  const imported = { [KIND.function]: 0, [KIND.global]: 0 };

  const reader = new BinaryReader();
  reader.setData(/** @type {ArrayBuffer} */ (wasm.buffer), wasm.byteOffset, wasm.length);
  const unread = functions.values();
  let [start, mutable] = [0, false];
  /** @type {number[]} */
  let callees = [];
  let before = 0;
  while (reader.read()) {
    const entry = /** @type {any} */ (reader.result);
    switch (reader.state) {
      case State.ERROR:
        throw reader.error;
      case State.TYPE_SECTION_ENTRY:
        signatures.push({ parameters: entry.params.map(typeByte), results: entry.returns.map(typeByte) });
        break;
      case State.IMPORT_SECTION_ENTRY:
        imported[entry.kind]++;
        break;
      case State.FUNCTION_SECTION_ENTRY: {
        const typed = { type: entry.typeIndex, ...signatures[entry.typeIndex] };
        functions.set(imported[KIND.function] + functions.size, { ...typed, body: wasm, callees: [] });
        break;
      }
      case State.TABLE_SECTION_ENTRY:
        tableTypes.push(typeByte(entry.elementType));
        break;
      case State.TAG_SECTION_ENTRY:
        tagTypes.push(entry.typeIndex);
        break;
      case State.BEGIN_GLOBAL_SECTION_ENTRY:
        [start, mutable] = [before, Boolean(entry.type.mutability)];
        break;
      case State.END_GLOBAL_SECTION_ENTRY:
        globals.push({ mutable, bytes: wasm.subarray(start, reader.position) });
        break;
      case State.EXPORT_SECTION_ENTRY:
        exports.push({ name: Buffer.from(entry.field).toString(), kind: entry.kind, index: entry.index });
        break;
      case State.INIT_EXPRESSION_OPERATOR:
        if (entry.code === OperatorCode.ref_func) slots.set(slots.size + 1, entry.funcIndex);
        break;
      case State.BEGIN_FUNCTION_BODY:
        [start, callees] = [before, []];
        break;
      case State.CODE_OPERATOR:
        if (CALLS.includes(entry.code)) callees.push(entry.funcIndex);
        break;
      case State.END_FUNCTION_BODY:
        Object.assign(unread.next().value ?? {}, { body: wasm.subarray(start, reader.position), callees });
    }
    before = reader.position;
    if (reader.state === State.BEGIN_SECTION) {
      const [length, entries] = takeNumber(wasm.subarray(before));
      lengths[entry.id] = length;
      before = wasm.length - entries.length;
    }
  }
  const importedGlobals = imported[KIND.global];
  return { functions, slots, exports, globals, importedGlobals, tableTypes, tagTypes, lengths };
}
