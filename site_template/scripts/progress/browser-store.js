/**
 * Work kept in localStorage. Each entry has an item of its own, so two tabs never write over each other's
 * answers. Whatever cannot be written is held in memory, so the page goes on working.
 */

import { isEntry, isReadableVersion, VERSION } from "./entry.js";

/** @typedef {import("./entry.js").Entry} Entry */

const LMS_CLAIM = `foghill-lms:${location.pathname.replace(/[^/]*$/, "")}`;
const EACH_FILE_APART = location.protocol === "file:" && navigator.userAgent.includes("Firefox");

/** Notes that the pages in this folder are served by an LMS. */
export function claimForLms() {
  try {
    localStorage.setItem(LMS_CLAIM, "");
  } catch {
    // Then no page can leave work here for the next learner either.
  }
}

export function isClaimedByLms() {
  return openStorage()?.getItem(LMS_CLAIM) === "";
}

/**
 * @param {string} owner The course's id, or the name of one attempt at it.
 * @param {Storage | null} storage
 * @returns {import("./store.js").Store}
 */
export function browserStore(owner, storage = openStorage()) {
  const prefix = `foghill:${owner}:work:`;
  /** @type {Map<string, Entry>} */
  const unsaved = new Map();

  const storedKeys = () =>
    Object.keys(storage ?? {})
      .filter((name) => name.startsWith(prefix))
      .map((name) => name.slice(prefix.length));
  /** @param {string} key */
  const stored = (key) => parse(storage?.getItem(prefix + key));
  let damaged = storedKeys().filter((key) => stored(key) === null);

  /**
   * @param {string} key
   * @param {Entry} entry
   */
  function write(key, entry) {
    if (!storage) return false;
    if (stored(key) === null) {
      damaged.push(key);
      return false;
    }
    try {
      storage.setItem(prefix + key, JSON.stringify({ version: VERSION, ...entry }));
      return true;
    } catch {
      return false;
    }
  }

  return {
    graded: false,
    get: (key) => unsaved.get(key) ?? stored(key) ?? undefined,
    keys: () => [...new Set([...storedKeys(), ...unsaved.keys()])],
    set(key, entry) {
      if (entry) {
        unsaved.set(key, entry);
      } else {
        unsaved.delete(key);
        storage?.removeItem(prefix + key);
      }
      for (const [waiting, value] of unsaved) if (write(waiting, value)) unsaved.delete(waiting);
    },
    state() {
      damaged = [...new Set(damaged)].filter((key) => stored(key) === null);
      if (!storage) return { words: "work_blocked", safe: false };
      if (damaged.length) return { words: "work_damaged", safe: false };
      if (unsaved.size) return { words: "work_full", safe: false };
      return { words: EACH_FILE_APART ? "work_in_file" : "work_in_browser", safe: true };
    },
    listen(listener) {
      addEventListener("storage", ({ key }) => {
        if (key?.startsWith(prefix)) listener(key.slice(prefix.length));
      });
      // A page that Back brings out of the browser's cache has missed those events.
      /** @type {string[]} */
      let atLeaving = [];
      addEventListener("pagehide", () => {
        atLeaving = storedKeys();
      });
      addEventListener("pageshow", ({ persisted }) => {
        if (persisted) for (const key of new Set([...atLeaving, ...storedKeys()])) listener(key);
      });
    },
  };
}

export function openStorage() {
  try {
    return window.localStorage;
  } catch {
    return null;
  }
}

/**
 * @param {string | null | undefined} text
 * @returns {Entry | undefined | null} null for what cannot be read, which must then be left as it is.
 */
function parse(text) {
  if (typeof text !== "string") return undefined;
  try {
    const { version, ...entry } = JSON.parse(text);
    return isReadableVersion(version) && isEntry(entry) ? entry : null;
  } catch {
    return null;
  }
}
