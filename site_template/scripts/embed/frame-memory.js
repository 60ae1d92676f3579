/**
 * What an embedded page hands to the next one in its frame. It goes in the frame's name, which outlasts a
 * load even in a sandbox, where there is no storage.
 */

import { isEntry, isRecord } from "../progress/entry.js";
import { onChange, replace } from "../progress/index.js";
import { store } from "../progress/store.js";
import { site } from "../site.js";

/**
 * @typedef {object} Memory
 * @property {{address: string, anchor: string, title: string}} [home] The page that the host chose to show.
 * @property {boolean} [following] The reader has just followed a link.
 * @property {Record<string, unknown>} [work] Work that has nowhere else to be kept.
 */

const PREFIX = `foghill:${site.course.id}:`;

/** @returns {Memory} */
export function readMemory() {
  try {
    return window.name.startsWith(PREFIX) ? { ...JSON.parse(window.name.slice(PREFIX.length)) } : {};
  } catch {
    return {};
  }
}

/** @param {Memory} changes */
export function writeMemory(changes) {
  window.name = PREFIX + JSON.stringify({ ...readMemory(), ...changes });
}

/** @param {AbortSignal} signal */
export function carryUnsavedWork(signal) {
  const isNeeded = () => parent !== window && !store.graded && !store.state().safe;
  const { work } = readMemory();
  if (isNeeded() && isRecord(work) && !store.keys().length) {
    for (const [key, entry] of Object.entries(work)) if (isEntry(entry)) replace(key, entry);
  }
  const everything = () => Object.fromEntries(store.keys().map((key) => [key, store.get(key)]));
  onChange(() => isNeeded() && writeMemory({ work: everything() }), signal);
}
