/** Joins two records of one piece of work: the LMS's, this browser's copy, or another tab's. */

import { trimmed } from "../progress/checks.js";
import { hasOnlyVariant, withoutUndefined } from "../progress/entry.js";
import { codeHashOf, UNKNOWN_HASH } from "./suspend-data.js";

/** @typedef {import("../progress/entry.js").Entry} Entry */

/**
 * The answer of the newer one, or in a tie of `other`, with the history of both.
 * @param {Entry | undefined} one
 * @param {Entry} other
 * @returns {Entry}
 */
export function merged(one, other) {
  if (!one || hasOnlyVariant(one)) return other;
  if (hasOnlyVariant(other)) return one;
  const [older, newer] = (one.at ?? 0) > (other.at ?? 0) ? [other, one] : [one, other];
  const [graded] = [older, newer]
    .filter((entry) => entry.firstRight !== undefined)
    .sort((a, b) => gradedAt(a) - gradedAt(b));
  const byTime = new Map(
    [older, newer].flatMap(({ checks = [] }) => checks.map((check) => [check.at, check])),
  );
  const checks = [...byTime.values()].sort((a, b) => a.at - b.at);
  const first = checks.find((check) => check.first && (check.right || !graded?.firstRight));
  const sameQuestion = !older.fingerprint || !newer.fingerprint || older.fingerprint === newer.fingerprint;
  const marked = checks.map((check) => withoutUndefined({ ...check, first: check === first || undefined }));
  return withoutUndefined({
    ...newer,
    firstRight: graded?.firstRight,
    variant: graded?.variant ?? newer.variant ?? older.variant,
    solved: (sameQuestion && older.solved) || newer.solved,
    revealed: older.revealed || newer.revealed,
    read: older.read || newer.read,
    hints: Math.max(older.hints ?? 0, newer.hints ?? 0) || undefined,
    checks: marked.length ? trimmed(marked) : undefined,
  });
}

/**
 * A check whose time is lost was made in an earlier launch.
 * @param {Entry} entry
 */
function gradedAt({ checks = [] }) {
  return checks.find((check) => check.first)?.at ?? 0;
}

/**
 * The LMS's entry, with what it had no room for taken from the browser's copy.
 * @param {Entry} held
 * @param {Entry} copy No newer than `held`.
 * @param {boolean} flagsCode Whether the LMS's entry would show that it lacks code.
 * @returns {Entry}
 */
export function filledIn(held, copy, flagsCode) {
  const entry = { ...held };
  entry.title ??= copy.title;
  entry.name ??= copy.name;
  if (held.firstRight === undefined) entry.result ??= copy.result;
  if (entry.result === copy.result || copy.at === undefined) {
    entry.answer ??= copy.answer;
    if (String(entry.answer) === String(copy.answer ?? entry.answer)) {
      entry.response ??= copy.response;
      entry.fingerprint ??= copy.fingerprint;
    }
  }
  if (held.code === undefined && copy.code !== undefined && (held.codeHash !== undefined || !flagsCode)) {
    Object.assign(entry, { code: copy.code, starter: copy.starter, codeHash: undefined });
    // Other code was checked since, on another computer.
    if (![undefined, UNKNOWN_HASH, codeHashOf(copy)].includes(held.codeHash)) entry.result = undefined;
  }
  return withoutUndefined(entry);
}
