/** One learner's attempt at the package: what the LMS holds of it, and the copy that this browser keeps. */

import { browserStore, openStorage } from "../progress/browser-store.js";
import { NAME_LENGTH, randomId } from "../progress/entry.js";
import { FOLDER, site } from "../site.js";
import { filledIn, merged } from "./merge.js";
import { unpack } from "./suspend-data.js";

/**
 * @typedef {import("../progress/entry.js").Entry} Entry
 * @typedef {import("./interactions.js").Interaction} Interaction
 * @typedef {NonNullable<ReturnType<typeof openAttempt>>} Attempt
 */

const FINISHED = ["completed", "passed", "failed"];

/**
 * @param {import("./api.js").Lms} lms
 * @param {Map<string, string>} codes
 * @returns undefined if a call failed.
 */
export function openAttempt(lms, codes) {
  const [status, data, score, location] = [
    lms.status,
    "cmi.suspend_data",
    `${lms.score}.raw`,
    lms.location,
  ].map(lms.get);
  if (status === undefined || data === undefined || score === undefined || location === undefined)
    return undefined;
  const stored = unpack(data, codes);

  // The copy is kept under a random id that only this learner's record in the LMS holds. Until the LMS has
  // taken that id, a note under the learner's login leads to it.
  const login = lms.get(lms.login);
  const note = login ? item(`foghill:${site.course.id}:new-attempt:${FOLDER}:${login}`) : undefined;
  const notedId = note?.get();
  const id = stored?.id ?? notedId ?? randomId();
  const copy = copyOf(id);
  if (stored && notedId && notedId !== id) moveInto(copy, copyOf(notedId));
  note?.set(stored ? undefined : id);
  let isFindable = Boolean(stored || note);

  const held = stored ?? { id, best: 0, completed: false, at: 0, entries: new Map() };
  const mode = lms.get(lms.mode);
  const unsent = item(`foghill:${site.course.id}:${id}:unsent`);
  return {
    held,
    copy,
    entries: reconciled(held, copy, codes),
    status,
    score: score === "" ? undefined : Number(score) || 0,
    location,
    login,
    name: (lms.get(lms.name) ?? "").slice(0, NAME_LENGTH),
    // Moodle opens every finished attempt for review, and still records it.
    mayIgnoreAnswers: mode === "browse" || (mode === "review" && !FINISHED.includes(status)),

    /** Whether the next launch in this browser would find what the LMS has not taken. */
    hasSafeCopy: () => isFindable && copy.state().safe,

    /** Call when the LMS has taken some work. A blank record is then a new attempt. */
    noteDelivered() {
      isFindable = true;
      note?.set(undefined);
    },

    /** @returns {Interaction[]} Those that an earlier launch could not deliver. */
    unsentInteractions() {
      try {
        return JSON.parse(unsent.get() ?? "[]").filter((/** @type {any} */ each) => each.at > held.at);
      } catch {
        return [];
      }
    },

    /** @param {Interaction[]} interactions */
    keepUnsent: (interactions) => unsent.set(interactions.length ? JSON.stringify(interactions) : undefined),
  };
}

/** @param {string} id */
function copyOf(id) {
  return browserStore(`${site.course.id}:${id}`);
}

/**
 * @param {import("../progress/store.js").Store} target
 * @param {import("../progress/store.js").Store} source
 */
function moveInto(target, source) {
  for (const key of source.keys()) {
    const entry = source.get(key);
    if (entry) target.set(key, merged(target.get(key), entry));
    source.set(key, undefined);
  }
}

/**
 * All the work. An entry that the LMS turns out to hold whole is erased from the copy.
 * @param {import("./suspend-data.js").Saved} held
 * @param {import("../progress/store.js").Store} copy
 * @param {Map<string, string>} codes
 */
function reconciled(held, copy, codes) {
  const entries = new Map(held.entries);
  for (const key of copy.keys()) {
    const [kept, inLms] = [copy.get(key), held.entries.get(key)];
    if (!kept) continue;
    // A copy in format 1 has no time, and the LMS's entry has no flag for code.
    const flagsCode = codes.has(key) && kept.at !== undefined;
    const isNewer = (kept.at ?? 0) > held.at;
    const entry = inLms ? merged(kept, isNewer ? inLms : filledIn(inLms, kept, flagsCode)) : kept;
    entries.set(key, entry);
    if (inLms && asText(entry) === asText(inLms)) copy.set(key, undefined);
  }
  return entries;
}

/** @param {Entry} entry */
function asText(entry) {
  return JSON.stringify(Object.entries(entry).sort());
}

/**
 * One item of localStorage. Where that is blocked or full, the copy's own state says so.
 * @param {string} name
 */
function item(name) {
  const storage = openStorage();
  return {
    get: () => storage?.getItem(name) ?? undefined,
    /** @param {string | undefined} text */
    set(text) {
      try {
        if (text === undefined) storage?.removeItem(name);
        else storage?.setItem(name, text);
      } catch {}
    },
  };
}
