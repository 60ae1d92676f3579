/**
 * A learner's code controls its worker, so an answer from there is rebuilt piece by piece: markup goes
 * through DOMPurify, and everything else becomes text, a number or a word from a fixed list.
 */

import { loadScript, published, site } from "../site.js";

const MOST_CHARACTERS = 1_000_000; // as in page_python/learner_figures/sandbox.py
const MOST_PARTS = 2000;
const MOST_ITEMS = 100;
const LONGEST_TEXT = 600;
const LONGEST_LINK = 20_000;
const TALLEST = 4000;
const [MOST_KEPT, LONGEST_KEPT] = [100, 20_000];
const PAINT = /^var\(--[\w-]+\)$/;

/** All that pycore.drawing writes, and nothing else. */
const SHAPES_AND_TEXT = {
  ALLOWED_TAGS: ["svg", "g", "path", "circle", "rect", "text"],
  ALLOWED_ATTR: `d x y dy cx cy r rx width height viewBox transform opacity fill fill-opacity fill-rule stroke
    stroke-width stroke-opacity stroke-dasharray paint-order shape-rendering text-anchor font-weight
    data-link data-reach data-reference`.split(/\s+/),
  ALLOW_DATA_ATTR: false,
  ALLOW_ARIA_ATTR: false,
  ADD_URI_SAFE_ATTR: ["d", "data-link"],
  // DOMPurify holds every other attribute to this, so a fill cannot be url(…).
  ALLOWED_URI_REGEXP: /^(?:[\w.,+-]|(?:var|translate|scale)\([\w.,-]*\))*$/,
  RETURN_DOM_FRAGMENT: true,
};

/** @type {import("dompurify").DOMPurify | undefined} */
let purifier;

/** Must settle before `checkedAnswer` is called. */
export async function loadSanitiser() {
  await loadScript(site.scripts.sanitiser);
  purifier ??= published.DOMPurify(window);
  purifier?.setConfig(SHAPES_AND_TEXT);
}

/** @param {unknown} value */
const text = (value) => String(value ?? "").slice(0, LONGEST_TEXT);

/** @param {unknown} value */
const paint = (value) => (PAINT.test(text(value)) ? text(value) : "");

/**
 * @param {boolean} sound
 * @returns {asserts sound}
 */
function insist(sound) {
  if (!sound) throw new Error("The figure's answer makes no sense");
}

/**
 * @param {unknown} value
 * @returns {any[]}
 */
function list(value, most = MOST_ITEMS) {
  insist(Array.isArray(value) && value.length <= most);
  return value;
}

/**
 * @param {unknown} value
 * @param {number} count
 * @returns {any}
 */
function numbers(value, count) {
  insist(list(value).length === count && list(value).every(Number.isFinite));
  return value;
}

/**
 * @param {unknown} value
 * @param {string[]} known
 * @returns {any}
 */
function oneOf(value, known) {
  insist(typeof value === "string" && known.includes(value));
  return value;
}

/**
 * @template T
 * @param {any} value
 * @param {(each: any) => T} check
 * @returns {Record<string, T>}
 */
function record(value, check) {
  return Object.fromEntries(list(Object.entries(value)).map(([name, each]) => [text(name), check(each)]));
}

/** @type {Map<string, Element>} What recent markup came to, the oldest first. A slider often comes back. */
const recentlySanitised = new Map();

/** @param {string[]} parts */
function sanitiseAll(parts) {
  // One call for them all, since each call parses a document.
  const markup = `<svg>${parts.map((part) => `<g>${part}</g>`).join("")}</svg>`;
  const clean = /** @type {any} */ (purifier)?.sanitize(markup);
  /** @type {Element[]} */
  const groups = [...clean.firstElementChild.children];
  insist(groups.length === parts.length);
  for (const clip of clean.querySelectorAll("svg")) clip.setAttribute("role", "none");
  // Left where it is, a group that is kept would keep the whole parsed document alive.
  return new Map(parts.map((part, index) => [part, document.adoptNode(groups[index])]));
}

/** @param {any[]} parts */
function sanitised(parts) {
  const markups = parts.filter((part) => !Number.isInteger(part));
  insist(markups.every((part) => typeof part === "string") && markups.join("").length <= MOST_CHARACTERS);
  const unseen = markups.filter((part) => !recentlySanitised.has(part));
  const fresh = unseen.length ? sanitiseAll(unseen) : new Map();
  const nodes = parts.map((part) =>
    Number.isInteger(part) ? part : document.importNode(fresh.get(part) ?? recentlySanitised.get(part), true),
  );
  for (const [part, group] of fresh) if (part.length <= LONGEST_KEPT) recentlySanitised.set(part, group);
  for (const part of recentlySanitised.keys()) {
    if (recentlySanitised.size <= MOST_KEPT) break;
    recentlySanitised.delete(part);
  }
  return nodes;
}

/**
 * @param {any} grip
 * @returns {import("./grips.js").Grip}
 */
function checkedGrip(grip) {
  const isPad = grip.kind === "pad";
  return {
    kind: oneOf(grip.kind, ["point", "line", "pad", "picker"]),
    name: text(grip.name),
    box: numbers(grip.box, 4),
    along: isPad ? "both" : oneOf(grip.along, ["x", "y", "both"]),
    range: isPad ? [0, 0, 0] : numbers(grip.range, 3),
    says: text(grip.says),
    pen: Number(grip.pen) || 0,
    ink: paint(grip.ink),
  };
}

/**
 * @param {any} desk
 * @returns {import("./desk.js").Desk}
 */
function checkedDesk(desk) {
  return {
    description: text(desk.description),
    readouts: list(desk.readouts).map((each) => ({
      name: text(each.name),
      label: text(each.label),
      unit: text(each.unit),
      paint: paint(each.paint),
    })),
    inputs: list(desk.inputs).map((each) => ({
      name: text(each.name),
      kind: oneOf(each.kind, ["slider", "choice", "toggle", "text"]),
      label: text(each.label),
      options: list(each.options ?? []).map(text),
      span: numbers(each.span ?? [0, 1, 1], 3),
    })),
    buttons: list(desk.buttons).map((each) => ({
      kind: oneOf(each.kind, ["button", "step", "play", "reset"]),
      label: text(each.label),
    })),
  };
}

/**
 * Throws if `raw` is not an answer.
 * @param {any} raw
 * @param {boolean} mayChangeDesk
 * @returns {import("./conversation.js").Reply}
 */
export function checkedAnswer(raw, mayChangeDesk) {
  if (raw.undrawn === true) return { undrawn: true };
  const [width, height] = numbers(raw.size, 2);
  insist(JSON.stringify(raw.link).length <= LONGEST_LINK);
  insist(width >= 300 && height > 0 && height <= TALLEST);
  return {
    layout: oneOf(raw.layout, ["wide", "narrow"]),
    size: [width, height],
    parts: sanitised(list(raw.parts, MOST_PARTS)),
    grips: list(raw.grips).map(checkedGrip),
    offPlot: raw.offPlot === true,
    readouts: record(raw.readouts, text),
    reference: record(raw.reference, text),
    status: text(raw.status),
    controls: record(raw.controls, (each) => ({
      position: ["number", "boolean"].includes(typeof each.position) ? each.position : text(each.position),
      text: text(each.text),
    })),
    link: record(raw.link, String),
    playing: Number.isInteger(raw.playing) ? raw.playing : null,
    moving: raw.moving === true,
    fullSpeed: raw.fullSpeed === true,
    desk: mayChangeDesk ? checkedDesk(raw.desk) : undefined,
  };
}
