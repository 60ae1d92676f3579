/**
 * The learner's work in the one string that an LMS keeps: `F2|learner|best score|completed|results|details`.
 * Results take eight characters each and always fit. Details go in whole, most needed first, while there is
 * room. A question is named by a code made from its name, so the data outlives changes to the package.
 */

import { deflateSync, inflateSync, strFromU8, strToU8 } from "fflate";
import { isEntry, isRecord, withoutUndefined } from "../progress/entry.js";

/**
 * @typedef {import("../progress/entry.js").Entry} Entry
 * @typedef {object} Saved
 * @property {string} id
 * @property {number} best
 * @property {boolean} completed
 * @property {number} at When its newest entry changed. There is no room for each one's time.
 * @property {Map<string, Entry>} entries
 *
 * @typedef {object} Column One kind of detail.
 * @property {(entry: Entry, graded: boolean) => unknown} write Undefined for an entry that has none.
 * @property {(value: any) => Entry} read
 */

/** Starts details that are compressed. JSON starts with a brace. */
const COMPRESSED = "~";
/** How much more may fit once it is compressed, to try in turn. */
const GAINS = [4, 2.5, 2, 1.6, 1.3];
const RESULT = /(.{6})(.{2})/g;
/** For code that had room for no more than its flag. */
export const UNKNOWN_HASH = 0;

/** @type {[keyof Entry, unknown][]} Each is one bit of a result. */
const FLAGS = [
  ["firstRight", false],
  ["firstRight", true],
  ["solved", true],
  ["revealed", true],
  ["result", "right"],
  ["result", "wrong"],
  ["read", true],
  ["codeHash", UNKNOWN_HASH],
];

/** @type {Record<string, Column>} By the letter that stands for each, most needed first. */
const COLUMNS = {
  v: together("variant", "practice"),
  a: alone("answer"),
  h: alone("hints"),
  x: {
    write: (entry, graded) => (graded && codeHashOf(entry)) || undefined,
    read: (codeHash) => ({ codeHash }),
  },
  c: together("code", "starter"),
  u: { write: (entry, graded) => (!graded && flagsOf(entry, false)) || undefined, read: fromFlags },
  f: alone("fingerprint"),
  n: alone("name"),
  k: {
    write: ({ checks }) => checks?.map(writeCheck),
    read: (checks) => ({ checks: checks.map(readCheck) }),
  },
  r: alone("response"),
  t: alone("title"),
};

/** @type {Record<string, Column>} Format 1 has the same results, and lists each detail's fields. */
const FORMAT_1_COLUMNS = {
  a: together("answer"),
  h: together("hints"),
  c: together("code", "starter"),
  u: together("firstRight", "solved", "revealed", "result"),
  r: together("response"),
};

/**
 * @param {Saved} saved
 * @param {Map<string, string>} codes By key, for each graded question.
 * @param {number} room
 * @returns {{text: string, incomplete: Set<string>, lacksCode: boolean}} `incomplete` has the keys of the
 *   entries that lost a detail.
 */
export function pack({ id, best, completed, at, entries }, codes, room) {
  const graded = [...codes.keys()].filter((key) => entries.has(key));
  const places = new Map(graded.map((key, place) => [key, place]));
  const results = graded.map(
    (key) =>
      codes.get(key) +
      flagsOf(entries.get(key) ?? {}, true)
        .toString(36)
        .padStart(2, "0"),
  );
  const head = ["F2", id, best, Number(completed), results.join(""), ""].join("|");

  const inTurn = [...entries].sort(
    ([a, one], [b, other]) => Number(codes.has(b)) - Number(codes.has(a)) || (other.at ?? 0) - (one.at ?? 0),
  );
  const free = room - head.length;
  const plain = fillDetails(inTurn, codes, places, at, free);
  for (const gain of plain.incomplete.size ? GAINS : []) {
    const more = fillDetails(inTurn, codes, places, at, free * gain);
    const text = COMPRESSED + btoa(strFromU8(deflateSync(strToU8(more.text)), true));
    if (text.length <= free) return { ...more, text: head + text };
  }
  return { ...plain, text: head + plain.text };
}

/**
 * @param {[string, Entry][]} inTurn
 * @param {Map<string, string>} codes
 * @param {Map<string, number>} places
 * @param {number} at
 * @param {number} room
 */
function fillDetails(inTurn, codes, places, at, room) {
  /** @type {Record<string, any>} */
  const details = { at };
  /** @type {Set<string>} */
  const incomplete = new Set();
  let lacksCode = false;
  let free = room - asAscii(details).length;
  for (const [letter, { write }] of Object.entries(COLUMNS)) {
    for (const [key, entry] of inTurn) {
      const value = write(entry, codes.has(key));
      if (value === undefined) continue;
      const name = String(places.get(key) ?? key);
      const cost = asAscii(details[letter] ? { [name]: value } : { [letter]: { [name]: value } }).length - 1;
      if (cost <= free) {
        free -= cost;
        details[letter] ??= {};
        details[letter][name] = value;
      } else {
        incomplete.add(key);
        lacksCode ||= letter === "c";
      }
    }
  }
  return { text: asAscii(details), incomplete, lacksCode };
}

/**
 * @param {string} text In format 2 or format 1.
 * @param {Map<string, string>} codes
 * @returns {Saved | undefined} undefined if no package of Foghill's wrote it.
 */
export function unpack(text, codes) {
  const [mark, id, best, completed, packedResults = "", ...rest] = text.split("|");
  if (!["F1", "F2"].includes(mark) || !id) return undefined;
  const keys = new Map([...codes].map(([key, code]) => [code, key]));
  const results = [...packedResults.matchAll(RESULT)].map(([, code, flags]) => ({ code, flags }));
  const details = parse(rest.join("|"));
  const at = Number(details.at) || 0;
  /** @type {Map<string, Entry>} */
  const entries = new Map();
  /**
   * @param {string} name A question's code, its place among the results, or a key.
   * @param {() => Entry} read
   */
  function add(name, read) {
    const code = mark === "F2" ? (results[Number(name)]?.code ?? name) : name;
    const key = /^\w+$/.test(code) ? keys.get(code) : code;
    const fields = readSoundly(read);
    if (key && fields) entries.set(key, { ...entries.get(key), ...fields, at });
  }

  for (const [place, { code, flags }] of results.entries()) {
    add(mark === "F2" ? String(place) : code, () => fromFlags(Number.parseInt(flags, 36)));
  }
  for (const [letter, { read }] of Object.entries(mark === "F2" ? COLUMNS : FORMAT_1_COLUMNS)) {
    for (const [name, value] of Object.entries(details[letter] ?? {})) add(name, () => read(value));
  }
  for (const entry of entries.values()) if (entry.code !== undefined) delete entry.codeHash;
  return { id, best: Number(best) || 0, completed: completed === "1", at, entries };
}

/**
 * Tells whether the code in a browser's copy is the code that the LMS's result is about.
 * @param {Entry} entry
 */
export function codeHashOf({ code, codeHash }) {
  if (code === undefined) return codeHash;
  return 1 + [...code].reduce((hash, character) => (hash * 31 + character.charCodeAt(0)) % 9973, 0);
}

/**
 * @param {Entry} entry
 * @param {boolean} withCode Whether to flag that it has code.
 */
function flagsOf(entry, withCode) {
  const flagged = {
    ...entry,
    codeHash: withCode && codeHashOf(entry) !== undefined ? UNKNOWN_HASH : undefined,
  };
  return FLAGS.reduce((sum, [field, value], bit) => sum + (flagged[field] === value ? 1 << bit : 0), 0);
}

/**
 * @param {number} flags
 * @returns {Entry}
 */
function fromFlags(flags) {
  return Object.fromEntries(FLAGS.filter((_, bit) => flags & (1 << bit)));
}

/**
 * @param {keyof Entry} field
 * @returns {Column}
 */
function alone(field) {
  return { write: (entry) => entry[field], read: (value) => ({ [field]: value }) };
}

/**
 * @param {...(keyof Entry)} fields
 * @returns {Column}
 */
function together(...fields) {
  return {
    write(entry) {
      const values = fields.map((field) => entry[field]);
      const count = values.findLastIndex((value) => value !== undefined) + 1;
      return count ? values.slice(0, count) : undefined;
    },
    read: (values) =>
      withoutUndefined(Object.fromEntries(fields.map((field, i) => [field, values[i] ?? undefined]))),
  };
}

/** @param {import("../progress/entry.js").Check} check */
function writeCheck({ at, right, first = false, fingerprint = "", variant = -1, mistakes = [] }) {
  return [at.toString(36), Number(right) + 2 * Number(first), fingerprint, variant, ...mistakes];
}

/** @param {[string, number, string, number, ...string[]]} values */
function readCheck([at, flags, fingerprint, variant, ...mistakes]) {
  return withoutUndefined({
    at: Number.parseInt(at, 36),
    right: Boolean(flags & 1),
    first: Boolean(flags & 2) || undefined,
    mistakes: mistakes.length ? mistakes : undefined,
    fingerprint: fingerprint || undefined,
    variant: variant < 0 ? undefined : variant,
  });
}

/**
 * A detail that an LMS has garbled costs no other.
 * @param {() => Entry} read
 */
function readSoundly(read) {
  try {
    const fields = read();
    return isEntry(fields) ? fields : undefined;
  } catch {
    return undefined;
  }
}

/**
 * Some LMSs count bytes and not characters, and some strip what looks like markup.
 * @param {unknown} value
 */
function asAscii(value) {
  return JSON.stringify(value).replace(
    /[^ -~]|[<>&]/g,
    (c) => `\\u${c.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

/**
 * Details that an LMS cut short are lost; the results before them are not.
 * @param {string} text
 */
function parse(text) {
  try {
    const json = text.startsWith(COMPRESSED)
      ? strFromU8(inflateSync(strToU8(atob(text.slice(1)), true)))
      : text;
    const details = JSON.parse(json);
    return isRecord(details) ? details : {};
  } catch {
    return {};
  }
}
