/** Where the learner's work is kept: by the LMS when a launch page frames this one, else by the browser. */

import { site } from "../site.js";
import { browserStore, isClaimedByLms } from "./browser-store.js";

/**
 * @typedef {import("./entry.js").Entry} Entry
 * @typedef {object} Store
 * @property {boolean} graded Whether a teacher sees the results.
 * @property {(key: string) => Entry | undefined} get
 * @property {() => string[]} keys
 * @property {(key: string, entry: Entry | undefined, verdict?: import("./entry.js").Verdict) => void} set
 * @property {() => {words: string, safe: boolean}} state Whether work is being saved, and the key of the
 *   words that say so.
 * @property {(listener: (key: string | null) => void) => void} listen Takes the one listener, which hears of
 *   what this page did not do: a key that changed, or null for a new state.
 * @property {(key: string) => number | undefined} [draw] A whole number for this learner and key, which is
 *   the same on every computer.
 * @property {(slug: string, anchor: string) => void} [visit] Notes where the learner is reading.
 */

/** @returns {Store | undefined} */
function launchPageStore() {
  // A parent on another origin has no `frameElement`, so it is never so much as asked.
  const lms = window.frameElement && /** @type {any} */ (window.parent).foghill?.lms;
  return lms?.course === site.course.id ? lms.store : undefined;
}

/** @returns {Store} */
function ownStore() {
  // A lesson of an LMS's package, opened in a tab of its own, cannot know whose work it would be saving.
  if (isClaimedByLms()) {
    return {
      ...browserStore(site.course.id, null),
      state: () => ({ words: "work_outside_lms", safe: false }),
    };
  }
  return browserStore(site.course.id);
}

export const store = launchPageStore() ?? ownStore();
