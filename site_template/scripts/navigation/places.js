/**
 * Remembers where the reader was at each entry of the history. The entry itself also holds a few notes, for
 * when its page has to be loaded again: in a folder, in a sandbox, or after a visit to another site.
 */

import { findAll } from "../site.js";
import { currentPage } from "./live-page.js";

/**
 * @typedef {object} Place
 * @property {number} height How far the window was scrolled.
 * @property {number} block The first block that began in view, by its number, or -1.
 * @property {number} top How far down the window that block was.
 */

const BLOCKS = "#page :is(article, .closing) > *";
const DISCLOSURES = "#page details";
/** In characters of JSON. A browser limits the size of an entry, and writes it to disk. */
const ROOM_FOR_NOTES = 1_000_000;

/** @type {Map<number, Place>} Back and Forward leave an entry before it can be written to. */
const places = new Map();
let current = 0;
const [load] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
/** A reload starts the widgets afresh. */
let isReloading = load?.type === "reload";

/** Names the entry that the reader has just reached. */
export function arrive() {
  current = history.state?.entry ?? Math.random();
  history.replaceState({ ...history.state, entry: current }, "");
}

/** Call when the history has moved on, but the page has not yet scrolled. */
export function notePlace() {
  const blocks = findAll(document, BLOCKS);
  const block = scrollY ? blocks.findIndex((each) => each.offsetHeight && topOf(each) >= 0) : -1;
  places.set(current, { height: scrollY, block, top: block < 0 ? 0 : topOf(blocks[block]) });
}

/** Call before a link is followed. */
export function leave() {
  history.scrollRestoration = "manual";
  writeEntry();
}

function writeEntry() {
  notePlace();
  const open = findAll(document, DISCLOSURES).flatMap((each, index) =>
    each.hasAttribute("open") ? index : [],
  );
  /** @type {Record<string, string>} */
  const notes = {};
  let room = ROOM_FOR_NOTES;
  for (const [name, read] of currentPage().notes) {
    const json = JSON.stringify(read());
    if (!json || json.length > room) continue;
    notes[name] = json;
    room -= json.length;
  }
  const left = { place: places.get(current), open, notes };
  history.replaceState({ ...history.state, entry: current, ...left }, "");
}

/**
 * Has a small value outlast this page, in case Back finds that it was not kept. Call it while mounting.
 * @template T
 * @param {string} name Unique in the page.
 * @param {() => T} read Gives the value, as the reader leaves. It must suit JSON.
 * @returns {T | undefined} The value that the reader left here, if they have come back.
 */
export function remember(name, read) {
  currentPage().notes.set(name, read);
  const json = isReloading ? undefined : history.state?.notes?.[name];
  return json && JSON.parse(json);
}

/** For a page that has been made afresh. */
export function reopenDisclosures() {
  const disclosures = findAll(document, DISCLOSURES);
  for (const index of history.state?.open ?? []) disclosures[index]?.setAttribute("open", "");
}

/** @returns {boolean} Whether this entry had a place to go back to. */
export function restorePlace() {
  /** @type {Place | undefined} */
  const place = places.get(current) ?? history.state?.place;
  if (!place) return false;
  // What is above may have another height by now.
  const block = findAll(document, BLOCKS)[place.block];
  scrollTo(0, block?.offsetHeight ? Math.round(scrollY + topOf(block) - place.top) : place.height);
  return true;
}

/** Call once the first page is mounted. */
export function trackPlaces() {
  arrive();
  if (!isReloading) reopenDisclosures();
  if (!isReloading || history.scrollRestoration === "manual") restorePlace();
  isReloading = false;
  addEventListener("pagehide", () => {
    // The browser then has the page near its place before the first paint.
    history.scrollRestoration = "auto";
    writeEntry();
  });
}

/** @param {Element} element */
function topOf(element) {
  return element.getBoundingClientRect().top;
}
