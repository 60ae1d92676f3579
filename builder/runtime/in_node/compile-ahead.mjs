/**
 * Chromium compiles a WebAssembly function at its first call, which would hold up the first frames.
 * So a module gets an export that makes those calls early, with a flag up at which each returns at once.
 *
 * It also calls Python's main loop until Chromium optimises it. Otherwise a first cell would stay in slow code
 * to its end, and the loop would be fitted to the calls seen so far, and compiled again at each new kind.
 */
import { COMPILE_AHEAD } from "../../../site_template/scripts/python/worker/image.js";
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
  withOpening,
  withSections,
} from "./wasm-binary.mjs";

// A shorter function compiles in no time, and looking at the flag would slow it.
const SHORTEST_BYTES = 250;
const MAIN_LOOP = "_PyEval_EvalFrameDefault";
const TAKES_A_COUNT = [TYPE.signature, vector([TYPE.i32]), vector([])];
const COUNT_DOWN = [OP.localGet, 0, OP.constant, 1, OP.subtract, OP.localTee, 0];
const MUTABLE_ZERO = [TYPE.i32, MUTABLE, OP.constant, 0, OP.end];
/** @type {Record<number, number[]>} */
const ZERO = { [TYPE.i32]: [OP.constant, 0], [TYPE.i64]: [0x42, 0], [TYPE.f64]: [0x44, ...Array(8).fill(0)] };

/** @param {number[]} types */
function zeros(types) {
  return types.map((type) => ZERO[type]);
}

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
 * @returns {Buffer} The same module, with the export. That takes how often to call the main loop.
 */
export function compilingAhead(wasm, marks) {
  const { functions, exports, importedGlobals, lengths } = readModule(wasm);
  const flag = leb(importedGlobals + lengths[SECTION.global]);
  /** @type {Map<number | undefined, import("./wasm-binary.mjs").Bytes>} */
  const calls = new Map();
  const bodies = [...functions].map(([index, { body, parameters, results }]) => {
    const hasZeros = [...parameters, ...results].every((type) => type in ZERO);
    if (!marks[index] || body.length < SHORTEST_BYTES || !hasZeros) return body;
    calls.set(index, [zeros(parameters), OP.call, leb(index), results.map(() => OP.drop)]);
    return withOpening(body, [OP.globalGet, flag, OP.if, zeros(results), OP.return, OP.end]);
  });

  // The repeating is a function of its own, since it gets optimised too.
  const [all, repeat] = [1, 2].map((nth) => leb(Math.max(...functions.keys()) + nth));
  const mainLoop = calls.get(exports.find(({ name }) => name === MAIN_LOOP)?.index);
  const repeating = mainLoop ? [OP.localGet, 0, OP.call, repeat] : [];
  const [raise, lower] = [1, 0].map((value) => [OP.constant, value, OP.globalSet, flag]);
  const added = [
    [raise, repeating, [...calls.values()], lower],
    [OP.loop, mainLoop ?? [], COUNT_DOWN, OP.branchIf, 0, OP.end],
  ].map((instructions) => sized([NO_LOCALS, instructions, OP.end]));
  const type = leb(lengths[SECTION.type]);
  return withSections(wasm, {
    [SECTION.type]: (own) => extended(own, [TAKES_A_COUNT]),
    [SECTION.function]: (own) => extended(own, [type, type]),
    [SECTION.global]: (own) => extended(own, [MUTABLE_ZERO]),
    [SECTION.export]: (own) => extended(own, [[sized(COMPILE_AHEAD), KIND.function, all]]),
    [SECTION.code]: () => vector([...bodies, ...added]),
  });
}
