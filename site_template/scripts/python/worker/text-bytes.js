/** Undoes `as_text` in builder/runtime/transport.py. */

// Where the characters that stand for three bytes begin, and those that stand for one. Any other holds two.
const TRIPLES = 0x10000;
const SINGLES = 0x90000;

/** @param {string} text */
export function bytesOf(text) {
  const bytes = new Uint8Array(2 * text.length);
  let end = 0;
  for (let at = 0; at < text.length; at++) {
    const point = /** @type {number} */ (text.codePointAt(at));
    if (point >= TRIPLES) at++;
    if (point < SINGLES) {
      if (point >= TRIPLES) bytes[end++] = 0xd8 + ((point - TRIPLES) >> 16);
      bytes[end++] = point >> 8;
    }
    bytes[end++] = point;
  }
  return bytes.subarray(0, end);
}
