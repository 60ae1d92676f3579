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
 * What the gradebook gets. A learner who has done nothing has no score, not a score of 0.
 * @param {import("./api.js").Lms} lms
 * @param {import("../progress/tasks.js").Task[]} tasks
 * @param {number} best
 * @param {boolean} completed
 * @returns {Record<string, string>}
 */
export function scoreValues(lms, tasks, best, completed) {
  const done = tasks.filter((task) => task.done).length;
  if (!done && !best) return {};
  const share = (/** @type {number} */ percentage) => (percentage / 100).toFixed(4);
  return {
    [`${lms.score}.raw`]: String(best),
    [`${lms.score}.min`]: "0",
    [`${lms.score}.max`]: "100",
    ...(lms.is2004 && {
      "cmi.score.scaled": share(best),
      "cmi.progress_measure": share(completed ? 100 : percent(done, tasks.length)),
    }),
  };
}

/**
 * @param {number} part
 * @param {number} whole
 */
function percent(part, whole) {
  return whole && Math.round((10000 * part) / whole) / 100;
}
