/** The learner's work, as widgets see it. They need not know whether the browser or an LMS keeps it. */

import { find, pageData, site } from "../site.js";
import { afterCheck, hasChanged, isPractising, markedAgain, upToDate } from "./checks.js";
import { keyOf, withoutUndefined } from "./entry.js";
import { store } from "./store.js";
import { titleOnPage } from "./titles.js";

/**
 * @typedef {import("./entry.js").Entry} Entry
 * @typedef {import("./entry.js").Verdict} Verdict
 * @typedef {ReturnType<typeof workOn>} Work
 * @typedef {{key: string | null, by: unknown}} Change `by` is the Work that made it, if one did.
 */

const changes = new EventTarget();

/** @param {Change} detail */
function announce(detail) {
  changes.dispatchEvent(new CustomEvent("change", { detail }));
}

store.listen((key) => announce({ key, by: null }));

/**
 * Hears of every change to any work, and to whether it is being saved.
 * @param {(change: Change) => void} callback
 * @param {AbortSignal} signal
 */
export function onChange(callback, signal) {
  changes.addEventListener("change", (event) => callback(/** @type {CustomEvent} */ (event).detail), {
    signal,
  });
}

/**
 * Replaces an entry whole, or erases it.
 * @param {string} key
 * @param {Entry | undefined} entry
 */
export function replace(key, entry) {
  store.set(key, entry);
  announce({ key, by: null });
}

/**
 * The work on one cell, question or exercise of the current lesson, or on any other code in it.
 * @param {string} name Without a slash.
 * @param {string} [title] What Copy my work calls it. Questions and cells need none.
 */
export function workOn(name, title) {
  const { slug } = pageData();
  const page = find(document, "#page");
  const key = keyOf(slug, name);
  const question = site.lessons.find((each) => each.slug === slug)?.questions.find(({ id }) => id === name);

  function saved() {
    const entry = store.get(key);
    return entry && upToDate(entry, question);
  }

  /**
   * @param {Entry} fields
   * @param {Verdict} [verdict]
   */
  function update(fields, verdict) {
    const entry = { ...saved(), at: Date.now(), ...fields };
    if ("code" in fields) entry.codeHash = undefined;
    if (!question) {
      title ??= titleOnPage(page, name);
      entry.title = entry.code || entry.response ? title : undefined;
    }
    store.set(key, withoutUndefined(entry), verdict);
    announce({ key, by: work });
  }

  const work = {
    saved,

    /**
     * Cheap enough to call at every keystroke.
     * @param {Entry} fields One set to undefined is removed.
     */
    save: (fields) => update(fields),

    /**
     * Call it once for each press of Check that was marked.
     * @param {Verdict} verdict
     */
    record: (verdict) => update(afterCheck(saved() ?? {}, verdict, question?.fingerprint), verdict),

    /**
     * Corrects the verdict on a saved answer that today's question marks otherwise. It is not new work.
     * @param {boolean} right
     */
    markAgain: (right) => update({ ...markedAgain(right), at: saved()?.at }),

    /**
     * A whole number below `count`, drawn for this learner.
     * @param {number} count
     */
    draw: (count) => (store.draw?.(key) ?? Math.floor(Math.random() * count)) % count,

    /** Whether the question has changed since the latest check. */
    hasChanged: () => hasChanged(saved() ?? {}, question),

    reveal() {
      if (!isPractising(saved() ?? {})) update({ revealed: true });
    },

    /**
     * Hears when something else changes this work: another tab, Import or Start fresh.
     * @param {(entry: Entry | undefined) => void} callback
     * @param {AbortSignal} signal
     */
    watch(callback, signal) {
      onChange((change) => {
        if (change.key === key && change.by !== work) callback(saved());
      }, signal);
    },
  };
  return work;
}
