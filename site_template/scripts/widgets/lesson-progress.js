/** A lesson's progress in a few words, with a mark for each of its questions. */

import { onChange } from "../progress/index.js";
import { store } from "../progress/store.js";
import { tally, tasksOf } from "../progress/tasks.js";
import { say, site } from "../site.js";

export const selector = "[data-lesson-progress]";

const lessons = new Map(site.lessons.map((lesson) => [lesson.slug, lesson]));

/**
 * @param {HTMLElement} root
 * @param {AbortSignal} signal
 */
export function mount(root, signal) {
  const slug = String(root.dataset.lessonProgress);
  const lesson = lessons.get(slug);
  if (!lesson) return;
  const show = () => {
    const tasks = tasksOf(lesson, store.get);
    const finished = tasks.every((task) => task.done);
    const started = tasks.some((task) => task.done);
    root.dataset.state = finished ? "finished" : started ? "started" : "new";
    root.replaceChildren(...(started ? [marks(tasks), finished ? finishedWords(tasks) : tally(tasks)] : []));
  };
  onChange(({ key }) => (!key || key.startsWith(`${slug}/`)) && show(), signal);
  show();
}

/** @param {import("../progress/tasks.js").Task[]} tasks */
export function finishedWords(tasks) {
  const right = tasks.filter(({ entry }) => entry.solved).length;
  return say(tasks[0].entry.read ? "work_finished" : "work_finished_right", { right, total: tasks.length });
}

/** @param {import("../progress/tasks.js").Task[]} tasks */
export function marks(tasks) {
  const row = document.createElement("span");
  row.className = "marks";
  for (const { done, entry } of tasks) {
    const mark = row.appendChild(document.createElement("span"));
    mark.className = entry.solved || entry.read ? "solved" : done ? "tried" : "";
  }
  return row;
}
