/**
 * Chromium compiles a WebAssembly function at its first call, which would hold up the first frames.
 * So a module gets an export that makes those calls early, with a flag up at which each returns at once.
 */
import { COMPILE_AHEAD } from "../../../site_template/scripts/python/worker/image.js";
import {
  extended,
  KIND,
  leb,
  NO_LOCALS,
  OP,
  readModule,
  SECTION,
  sized,
  vector,
  withOpening,
  withSections,
} from "./wasm-binary.mjs";

// A shorter function compiles in no time, and looking at the flag would slow it.
const SHORTEST_BYTES = 250;
const TAKES_AND_GIVES_NOTHING = [0x60, 0, 0];
const MUTABLE_ZERO = [0x7f, 1, OP.constant, 0, OP.end];
/** @type {Record<number, number[]>} By type: i32, i64 and f64. */
const ZERO = { 127: [OP.constant, 0], 126: [0x42, 0], 124: [0x44, ...Array(8).fill(0)] };

/**
 * @param {Buffer} wasm
 * @param {number} marks An address with room for a byte for each function.
 * @returns {Buffer} The same module, in which each function sets its byte when it is called.
 */
export function markingCalls(wasm, marks) {
  const bodies = [...readModule(wasm).functions].map(([index, { body }]) =>
    withOpening(body, [OP.constant, leb(marks + index), OP.constant, 1, OP.storeByte]),
  );
  // An export takes a slot of the table, so the image has to be made with it.
  return compilingAhead(withSections(wasm, { [SECTION.code]: () => vector(bodies) }), new Uint8Array());
}

/**
 * @param {Buffer} wasm
 * @param {Uint8Array} marks
 * @returns {Buffer} The same module, with the export that calls the marked functions.
 */
export function compilingAhead(wasm, marks) {
  const { functions, importedGlobals, lengths } = readModule(wasm);
  const flag = leb(importedGlobals + lengths[SECTION.global]);
  const zeros = (/** @type {number[]} */ types) => types.map((type) => ZERO[type]);
  /** @type {import("./wasm-binary.mjs").Bytes[]} */
  const calls = [];
  const bodies = [...functions].map(([index, { body, parameters, results }]) => {
    const hasZeros = [...parameters, ...results].every((type) => type in ZERO);
    if (!marks[index] || body.length < SHORTEST_BYTES || !hasZeros) return body;
    calls.push([zeros(parameters), OP.call, leb(index), results.map(() => OP.drop)]);
    return withOpening(body, [OP.globalGet, flag, OP.if, zeros(results), OP.return, OP.end]);
  });
  const [raise, lower] = [1, 0].map((value) => [OP.constant, value, OP.globalSet, flag]);
  const index = Math.max(...functions.keys()) + 1;
  return withSections(wasm, {
    [SECTION.type]: (own) => extended(own, [TAKES_AND_GIVES_NOTHING]),
    [SECTION.function]: (own) => extended(own, [leb(lengths[SECTION.type])]),
    [SECTION.global]: (own) => extended(own, [MUTABLE_ZERO]),
    [SECTION.export]: (own) => extended(own, [[sized(COMPILE_AHEAD), KIND.function, leb(index)]]),
    [SECTION.code]: () => vector([...bodies, sized([NO_LOCALS, raise, calls, lower, OP.end])]),
  });
}
