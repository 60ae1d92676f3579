/** The file that Export writes and Import reads. */

import { say, site } from "../site.js";
import { isEntry, isReadableVersion, isRecord, LEARNER, VERSION } from "./entry.js";
import { identify } from "./learner.js";
import { store } from "./store.js";

/** @typedef {import("./entry.js").Entry} Entry */

const FORMAT = "foghill-work";
const MAX_BYTES = 10_000_000;
const NAME_IN_FILE_NAME = 40;

export function exported() {
  const learner = identify();
  const keys = store.keys().filter((key) => key !== LEARNER);
  const work = Object.fromEntries(keys.sort().map((key) => [key, store.get(key)]));
  const data = {
    format: FORMAT,
    version: VERSION,
    course: site.course.id,
    learner,
    exported: Date.now(),
    work,
  };
  const words = learner.name.match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
  const whose = [...words.map((word) => `-${word}`).join("")].slice(0, NAME_IN_FILE_NAME).join("");
  return { name: `${site.course.id}-work${whose}.json`, text: JSON.stringify(data, null, 2) };
}

/**
 * What `file` holds, or else why none of it can be taken. A file of format 1 names no learner.
 * @param {File} file
 * @returns {Promise<{entries: [string, Entry][], learner?: Entry} | string>}
 */
export async function readWorkFile(file) {
  const name = file.name;
  const data =
    file.size > MAX_BYTES
      ? null
      : await file
          .text()
          .then(JSON.parse)
          .catch(() => null);
  if (data?.format !== FORMAT || !isRecord(data.work)) return say("import_not_work", { name });
  if (!isReadableVersion(data.version)) return say("import_other_version", { name });
  if (data.course !== site.course.id)
    return say("import_other_course", { name, course: String(data.course) });
  const entries = Object.entries(data.work);
  const sound =
    entries.every(([key, entry]) => /^[^/]+\/[^/]+$/.test(key) && isEntry(entry)) &&
    isEntry(data.learner ?? {});
  return sound
    ? { entries: /** @type {any} */ (entries), learner: data.learner }
    : say("import_damaged", { name });
}
