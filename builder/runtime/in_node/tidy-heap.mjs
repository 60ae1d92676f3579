/** Makes the image's heap compress well. None of this changes what Python sees. */
import { HASH_LEFT_OUT, hashFor } from "../../../site_template/scripts/python/worker/image.js";
import { OP, readModule, SECTION, vector, withOpening, withSections } from "./wasm-binary.mjs";

const SMALLEST_BLOCK = 8;
const LONGEST_HASHED = 200;
// CPython's `PyGC_Head`, which lies before an object: the next in its ring and the last, each with flags.
const [LINKS_BYTES, FLAGS] = [8, 3];
const GET_BLOCK = [OP.localGet, 0];
const LESS_A_WORD = [OP.constant, 4, OP.subtract];
const MINUS_8 = 0x78;
// The word before a block holds its size, counting that word, with flags in the last three bits.
const BLOCK_SIZE = [GET_BLOCK, LESS_A_WORD, OP.load, OP.constant, MINUS_8, OP.and, LESS_A_WORD];
const WIPE_BLOCK = [GET_BLOCK, OP.if, GET_BLOCK, OP.constant, 0, BLOCK_SIZE, OP.fill, OP.end];

/**
 * An object seldom fills its block, and what was there before it would have to be downloaded too.
 * @param {Buffer} wasm
 * @returns {Buffer} The same interpreter, whose `free` first fills the block with zeros.
 */
export function wipingOnFree(wasm) {
  const { functions, exports } = readModule(wasm);
  const free = exports.find(({ name }) => name === "free")?.index;
  const bodies = [...functions].map(([index, { body }]) =>
    index === free ? withOpening(body, WIPE_BLOCK) : body,
  );
  return withSections(wasm, { [SECTION.code]: () => vector(bodies) });
}

/**
 * What `realloc` left behind, and the allocator's own notes. It needs the `free` of `wipingOnFree`.
 * @param {any} module
 */
export function wipeFreeMemory(module) {
  const top = module._sbrk(0);
  const blocks = [];
  for (let size = 2 ** 14; size >= SMALLEST_BLOCK; size = size > 512 ? size / 2 : size - SMALLEST_BLOCK) {
    for (;;) {
      const block = module._malloc(size);
      if (block + size > top) {
        module._free(block);
        break;
      }
      blocks.push(block);
    }
  }
  for (const block of blocks) module._free(block);
}

/**
 * The collector keeps frozen objects in a ring, in any order. Links between neighbours compress best.
 * @param {Uint32Array} words All of the memory.
 * @param {number} frozen The address of one such object.
 */
export function relinkByAddress(words, frozen) {
  const members = new Set([frozen - LINKS_BYTES]);
  for (const links of members) members.add(words[links / 4] & ~FLAGS);
  const ring = Uint32Array.from(members).sort();
  ring.forEach((links, nth) => {
    const next = ring[(nth + 1) % ring.length];
    words[links / 4] = next | (words[links / 4] & FLAGS);
    words[next / 4 + 1] = links | (words[next / 4 + 1] & FLAGS);
  });
}

/**
 * @param {any} module
 * @param {Uint32Array} words A copy of its memory.
 * @param {number} start The address after the static data, parts of which arrive later.
 */
export function leaveOutHashes(module, words, start) {
  if (words.includes(HASH_LEFT_OUT)) throw new Error("The image holds the mark for a hash by chance");
  const end = module._sbrk(0) - LONGEST_HASHED;
  for (let at = start >> 2; at + 2 < end / 4; at++) {
    const mayBeHash = words[at] && words[at - 1] <= LONGEST_HASHED;
    if (mayBeHash && words[at] === hashFor(module, at)) words[at] = HASH_LEFT_OUT;
  }
}
