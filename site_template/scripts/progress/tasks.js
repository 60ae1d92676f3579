/** How far the learner has got. A question is done once it is checked, whether it was right or not. */

import { say } from "../site.js";
import { hasChanged, upToDate } from "./checks.js";
import { keyOf } from "./entry.js";

/** No question can have this name. A lesson with none is done by reading to its end. */
export const READING = "(end)";
const LINK_LENGTH = 120;

/**
 * @typedef {import("../site.js").Lesson} Lesson
 * @typedef {import("./entry.js").Entry} Entry
 * @typedef {object} Task A question, or the reading of a lesson that has none.
 * @property {Lesson} lesson
 * @property {string} key
 * @property {string} title
 * @property {string} href
 * @property {Entry} entry With its verdict held against today's question.
 * @property {boolean} done
 * @property {boolean} changed Whether the question has changed since the latest check.
 */

/**
 * @param {Lesson} lesson
 * @param {(key: string) => Entry | undefined} get
 * @returns {Task[]}
 */
export function tasksOf(lesson, get) {
  /** @type {import("../site.js").Question} */
  const reading = { id: READING, kind: "reading", title: say("work_reading") };
  return (lesson.questions.length ? lesson.questions : [reading]).map((question) => {
    const key = keyOf(lesson.slug, question.id);
    const entry = upToDate(get(key) ?? {}, question);
    return {
      lesson,
      key,
      title: question.title,
      href: pageOf(lesson) + (question === reading ? "" : `#${encodeURIComponent(question.id)}`),
      entry,
      done: entry.firstRight !== undefined || Boolean(entry.read),
      changed: hasChanged(entry, question),
    };
  });
}

/** @param {Lesson} lesson */
export function pageOf(lesson) {
  return `${encodeURIComponent(lesson.slug)}.html`;
}

/** @param {Task[]} tasks */
export function tally(tasks) {
  const done = tasks.filter((task) => task.done).length;
  return say("work_tally", { done, total: tasks.length });
}

/**
 * A list item that links to a task.
 * @param {Task} task
 * @param {string} [text]
 */
export function linkTo(task, text = task.title) {
  const item = document.createElement("li");
  const short = text.length > LINK_LENGTH ? `${text.slice(0, LINK_LENGTH).replace(/\s\S*$/, "")}…` : text;
  item.append(Object.assign(document.createElement("a"), { href: task.href, textContent: short }));
  return item;
}
