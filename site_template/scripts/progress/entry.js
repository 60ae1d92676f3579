/** One learner's work on one cell, question or exercise. docs/progress.md describes the format. */

export const VERSION = 2;
export const NAME_LENGTH = 100;
export const MOST_CHECKS = 12;

/**
 * @typedef {object} Entry
 * @property {string} [code]
 * @property {string} [starter] A hash of the starter that the code began from.
 * @property {number} [codeHash] Stands in for code that an LMS had no room for.
 * @property {string} [title] What to call work that the course's list of questions does not name.
 * @property {number} [hints] How many hints are open.
 * @property {string[]} [answer] The keys of the chosen options, or "key=text" for each field.
 * @property {string} [response] The answer at the latest check, in words.
 * @property {"right" | "wrong"} [result] The verdict on the answer as it stands.
 * @property {boolean} [firstRight] Set at the graded check: right, with no solution revealed.
 * @property {boolean} [solved] Right at any check.
 * @property {boolean} [revealed] The solution was opened.
 * @property {Check[]} [checks] Oldest first.
 * @property {string} [fingerprint] The question's, at the latest check.
 * @property {number} [variant] The variant that the learner is graded on.
 * @property {number} [practice] Another variant, while that one is on show.
 * @property {boolean} [read] A lesson with no questions was read to its end.
 * @property {string} [id] The learner's, in the entry under LEARNER.
 * @property {string} [name] Likewise.
 * @property {number} [at] When it last changed, in milliseconds since 1970.
 *
 * @typedef {object} Check One press of Check, as it is kept.
 * @property {number} at
 * @property {boolean} right
 * @property {boolean} [first] This is the check that set `firstRight`.
 * @property {string[]} [mistakes] The names of those that it matched.
 * @property {string} [fingerprint]
 * @property {number} [variant]
 *
 * @typedef {object} Verdict One press of Check, as a widget tells it.
 * @property {boolean} right
 * @property {string} [response] The answer in a few words.
 * @property {{position: number, text: string}[]} [choices] The options chosen in a quiz.
 * @property {Mistake[]} [mistakes]
 *
 * @typedef {{name: string, text: string}} Mistake The name is kept. The text goes to an LMS's report.
 */

/** The key of the entry that says whose work this is. Every other key has a slash. */
export const LEARNER = "(learner)";

/** @typedef {(value: unknown) => boolean} Test */

/** @type {Test} */
const isText = (value) => typeof value === "string";
/** @type {Test} */
const isTexts = (value) => Array.isArray(value) && value.every(isText);
/** @type {Test} */
const isBoolean = (value) => typeof value === "boolean";
/** @type {Test} */
const isCount = (value) => Number.isSafeInteger(value) && Number(value) >= 0;

/** @type {Record<keyof Check, Test>} */
const CHECK_FIELDS = {
  at: isCount,
  right: isBoolean,
  first: isBoolean,
  mistakes: isTexts,
  fingerprint: isText,
  variant: isCount,
};

/** @type {Test} */
const isCheck = (value) => hasOnly(CHECK_FIELDS, value) && "at" in value && "right" in value;

/** @type {Record<keyof Entry, Test>} */
const FIELDS = {
  code: isText,
  starter: isText,
  codeHash: isCount,
  title: isText,
  hints: isCount,
  answer: isTexts,
  response: isText,
  result: (value) => value === "right" || value === "wrong",
  firstRight: isBoolean,
  solved: isBoolean,
  revealed: isBoolean,
  checks: (value) => Array.isArray(value) && value.length <= MOST_CHECKS && value.every(isCheck),
  fingerprint: isText,
  variant: isCount,
  practice: isCount,
  read: isBoolean,
  id: isText,
  name: (value) => typeof value === "string" && value.length <= NAME_LENGTH,
  at: isCount,
};

/**
 * @param {Record<string, Test>} fields
 * @param {unknown} value
 * @returns {value is Record<string, unknown>}
 */
function hasOnly(fields, value) {
  return (
    isRecord(value) &&
    Object.entries(value).every(([name, field]) => Object.hasOwn(fields, name) && fields[name](field))
  );
}

/**
 * @param {unknown} value
 * @returns {value is Record<string, unknown>}
 */
export function isRecord(value) {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/**
 * @param {unknown} value
 * @returns {value is Entry}
 */
export function isEntry(value) {
  return hasOnly(FIELDS, value);
}

/**
 * Opening a page gives each question its variant. That is not work, and must never take the place of any.
 * @param {Entry} [entry]
 */
export function hasOnlyVariant(entry = {}) {
  return "variant" in entry && Object.keys(entry).every((field) => field === "variant" || field === "at");
}

/**
 * Format 2 only adds optional fields, so an entry of format 1 is read as it is.
 * @param {unknown} version
 */
export function isReadableVersion(version) {
  return version === 1 || version === VERSION;
}

/**
 * @template {object} T
 * @param {T} fields
 * @returns {T}
 */
export function withoutUndefined(fields) {
  return /** @type {T} */ (
    Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined))
  );
}

/**
 * @param {string} slug
 * @param {string} name
 */
export function keyOf(slug, name) {
  return `${slug}/${name}`;
}

export function randomId() {
  const bytes = crypto.getRandomValues(new Uint8Array(8));
  return [...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}
