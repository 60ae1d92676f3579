/** Opens what builder/runtime/transport.py packs. */
import { ZSTDDecoder } from "zstddec";
import { bytesOf } from "./text-bytes.js";

const zstd = new ZSTDDecoder();
// Begun at once, because it calls `fetch`, which interpreter.js replaces while Python starts.
const zstdReady = zstd.init();

/** @typedef {[name: string, bytes: Uint8Array<ArrayBuffer>]} Entry */

/**
 * @param {string | ArrayBuffer} content The text that was downloaded, or the archive that the browser kept.
 * @returns {Promise<{archive: Uint8Array, entries: Entry[]} | null>} Null if the parcel is damaged.
 */
export async function openParcel(content) {
  if (typeof content === "string") await zstdReady;
  try {
    const archive = typeof content === "string" ? zstd.decode(bytesOf(content)) : new Uint8Array(content);
    return { archive, entries: entriesOf(/** @type {Uint8Array<ArrayBuffer>} */ (archive)) };
  } catch {
    return null;
  }
}

/**
 * An archive is one line of JSON, which gives each entry's name and size, and then the entries.
 * @param {Uint8Array<ArrayBuffer>} archive Empty if its checksum was wrong.
 * @returns {Entry[]}
 */
function entriesOf(archive) {
  let end = archive.indexOf(10) + 1;
  /** @type {[string, number][]} */
  const index = JSON.parse(new TextDecoder().decode(archive.subarray(0, end)));
  return index.map(([name, size]) => {
    end += size;
    return [name, archive.subarray(end - size, end)];
  });
}
