/** What a press of Check does to an entry, and what a change to the question does to its verdict. */

import { MOST_CHECKS, withoutUndefined } from "./entry.js";

/**
 * @typedef {import("./entry.js").Entry} Entry
 * @typedef {import("./entry.js").Check} Check
 * @typedef {import("../site.js").Question} Question
 */

/** @param {Entry} entry */
export function isPractising({ variant, practice }) {
  return practice !== undefined && practice !== variant;
}

/**
 * The fields that a check changes.
 * @param {Entry} before
 * @param {import("./entry.js").Verdict} verdict
 * @param {string} [fingerprint]
 * @returns {Entry}
 */
export function afterCheck(before, { right, response, mistakes = [] }, fingerprint) {
  const first = before.firstRight === undefined && !isPractising(before);
  const firstRight = first ? right && !before.revealed : before.firstRight;
  const wasSolved = before.solved && !hasChanged(before, { fingerprint });
  const check = withoutUndefined({
    at: Date.now(),
    right,
    first: first || undefined,
    mistakes: mistakes.length ? mistakes.map(({ name }) => name) : undefined,
    fingerprint,
    variant: before.practice ?? before.variant,
  });
  return {
    result: right ? "right" : "wrong",
    response,
    firstRight,
    solved: firstRight === undefined ? undefined : right || Boolean(wasSolved),
    fingerprint,
    checks: trimmed([...(before.checks ?? []), check]),
  };
}

/**
 * At most MOST_CHECKS. The graded check and the latest stay. Of the rest, the oldest to go is one whose
 * result and mistakes a later check repeats.
 * @param {Check[]} checks
 * @returns {Check[]}
 */
export function trimmed(checks) {
  if (checks.length <= MOST_CHECKS) return checks;
  const spare = checks.slice(0, -1).filter((check) => !check.first);
  const repeated = spare.find((check) =>
    checks.slice(checks.indexOf(check) + 1).some((later) => outcomeOf(later) === outcomeOf(check)),
  );
  const dropped = repeated ?? spare[0] ?? checks[1];
  return trimmed(checks.filter((check) => check !== dropped));
}

/** @param {Check} check */
function outcomeOf({ right, mistakes = [] }) {
  return [right, ...mistakes].join();
}

/**
 * Whether what decides the verdict has changed since the latest check.
 * @param {Entry} entry
 * @param {Pick<Question, "fingerprint">} [question]
 */
export function hasChanged({ fingerprint }, question) {
  return Boolean(fingerprint && question?.fingerprint && fingerprint !== question.fingerprint);
}

/**
 * The entry, with its verdict held against today's question. A quiz is marked again. Anything else that has
 * changed needs another check. The graded check is history, and stays.
 * @param {Entry} entry
 * @param {Question} [question]
 * @returns {Entry}
 */
export function upToDate(entry, question) {
  const changed = hasChanged(entry, question);
  const options = question?.options;
  if (!options) return changed ? { ...entry, result: undefined, solved: false } : entry;

  const { answer = [], result } = entry;
  if (!result || !answer.length || !answer.every((key) => key in options)) return entry;
  const right = Object.entries(options).every(([key, isRight]) => answer.includes(key) === isRight);
  return changed || right !== (result === "right") ? { ...entry, ...markedAgain(right) } : entry;
}

/**
 * @param {boolean} right
 * @returns {Entry}
 */
export function markedAgain(right) {
  return { result: right ? "right" : "wrong", solved: right };
}
