/** The score and the completion that the learner's work has earned. */

import { tasksOf } from "../progress/tasks.js";
import { site } from "../site.js";

/**
 * The package's questions; or, if it has none, the reading of its lessons.
 * @param {(key: string) => import("../progress/entry.js").Entry | undefined} get
 */
export function gradedTasks(get) {
  const asking = site.lessons.filter((lesson) => lesson.questions.length);
  return (asking.length ? asking : site.lessons).flatMap((lesson) => tasksOf(lesson, get));
}

/**
 * From 0 to 100, to two decimals.
 * @param {import("../progress/tasks.js").Task[]} tasks
 */
export function scoreOf(tasks) {
  const earned = tasks.filter(({ done, entry }) =>
    site.course.grading === "correct" ? entry.firstRight || entry.read : done,
  );
  return percent(earned.length, tasks.length);
}

/**
 * @param {number} part
 * @param {number} whole
 */
export function percent(part, whole) {
  return whole && Math.round((10000 * part) / whole) / 100;
}
