/** Answers as SCORM interactions, which are what a teacher's report lists. */

import { say } from "../site.js";

/**
 * @typedef {object} Interaction
 * @property {string} key
 * @property {string} id
 * @property {number} at When the question's entry changed with it.
 * @property {boolean} isFirst Whether this was the question's first check.
 * @property {string} mistakes Their names, joined.
 * @property {Record<string, string>} values By the last part of each element's name.
 */

const TEXT_LENGTH = 250;

/**
 * @param {import("./api.js").Lms} lms
 * @param {object} answer
 * @param {string} answer.id
 * @param {import("../progress/tasks.js").Task} answer.task
 * @param {import("../progress/entry.js").Verdict} answer.verdict
 * @param {boolean} answer.isFirst
 * @returns {Interaction}
 */
export function interactionOf(lms, { id, task, verdict, isFirst }) {
  const { right, response, choices, mistakes = [] } = verdict;
  // A choice in 1.2 can hold only letters, which would not tell the teacher what the mistake was.
  const asChoice = choices && (right || lms.is2004);
  const explained = mistakes
    .map(({ text }) => text)
    .filter((text) => !choices?.some((each) => each.text === text));
  const words = [response, ...explained].filter(Boolean).join(" – ");
  const now = new Date();
  return {
    key: task.key,
    id,
    at: task.entry.at ?? 0,
    isFirst,
    mistakes: mistakes.map(({ name }) => name).join(),
    values: {
      type: asChoice ? "choice" : "fill-in",
      result: right ? "correct" : lms.wrong,
      [lms.response]: asChoice
        ? lms.choices(choices)
        : asText(words || say(`verdict_${right ? "right" : "wrong"}`)),
      ...(lms.is2004
        ? { timestamp: now.toISOString().replace(/\.\d+/, ".0"), description: asText(task.title) }
        : { time: now.toTimeString().slice(0, 8) }),
    },
  };
}

/**
 * Within a launch, an answer replaces the one before it, unless that one was the first to show its mistake.
 * So the report keeps each mistake and the latest answer, and pressing Check cannot flood it.
 * @param {import("./api.js").Lms} lms
 * @returns {(interaction: Interaction) => Record<string, string> | undefined} Gives the elements to set, or
 *   nothing while the LMS will not say how many interactions it has.
 */
export function interactionPlacer(lms) {
  /** @type {Map<string, {place: number, id: string}>} The one that each question's next answer replaces. */
  const replaceable = new Map();
  const shown = new Set();
  /** @type {number | undefined} */
  let count;

  return ({ key, id, isFirst, mistakes, values }) => {
    if (count === undefined) {
      const counted = lms.get("cmi.interactions._count");
      if (counted === undefined) return undefined;
      count = Number(counted);
    }
    // In 2004 no two may have one id.
    const slot = replaceable.get(key) ?? { place: count, id: lms.is2004 && !isFirst ? `${id}.${count}` : id };
    count = Math.max(count, slot.place + 1);
    if (mistakes && !shown.has(`${key} ${mistakes}`)) replaceable.delete(key);
    else replaceable.set(key, slot);
    shown.add(`${key} ${mistakes}`);
    const elements = Object.entries({ id: slot.id, ...values });
    return Object.fromEntries(
      elements.map(([name, value]) => [`cmi.interactions.${slot.place}.${name}`, value]),
    );
  };
}

/**
 * Without the brackets that 2004 would read as its own markup.
 * @param {string} text
 */
function asText(text) {
  const plain = text
    .replace(/\s+/g, " ")
    .replace(/\[([,.:])\]/g, "[ $1]")
    .replaceAll("{", "(")
    .replaceAll("}", ")");
  return plain.length > TEXT_LENGTH
    ? `${plain.slice(0, TEXT_LENGTH - 2).replace(/\p{Surrogate}$/u, "")}…`
    : plain;
}
