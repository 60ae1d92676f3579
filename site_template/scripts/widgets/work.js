/** The panel that ends each page: how much is done, what remains, and where the work is kept. */

import { onChange, workOn } from "../progress/index.js";
import { store } from "../progress/store.js";
import { linkTo, pageOf, READING, tally, tasksOf } from "../progress/tasks.js";
import { elementOf } from "../progress/titles.js";
import { find, findAll, pageData, say, site } from "../site.js";
import { finishedWords, marks } from "./lesson-progress.js";

export const selector = "[data-work]";

/**
 * @param {HTMLElement} root
 * @param {AbortSignal} signal
 */
export function mount(root, signal) {
  const { slug } = pageData();
  const page = find(document, "#page");
  const lesson = site.lessons.find((each) => each.slug === slug);
  const warning = Object.assign(document.createElement("p"), { className: "work-warning", role: "alert" });

  function show() {
    const { words, safe } = store.state();
    const place = find(root, ".work-place");
    place.textContent = say(words);
    place.classList.toggle("work-warning", !safe);
    if (safe) warning.remove();
    if (lesson) showLesson(root, tasksOf(lesson, store.get));
    else if (root.dataset.work === "course") showCourse(root);
  }

  let workingOn = "";
  onChange(({ key, by }) => {
    show();
    if (by && key) workingOn = key.slice(slug.length + 1);
    // The panel is far below, so trouble is also told where the learner is working, once.
    const { words, safe } = store.state();
    if (safe || !workingOn || warning.isConnected) return;
    warning.textContent = say(words);
    elementOf(page, workingOn)?.append(warning);
  }, signal);
  show();
  if (lesson && !lesson.questions.length) finishOnSight(root, signal);
}

/**
 * @param {HTMLElement} root
 * @param {import("../progress/tasks.js").Task[]} tasks
 */
function showLesson(root, tasks) {
  const words = tasks.every((task) => task.done) ? finishedWords(tasks) : tally(tasks);
  find(root, ".work-tally").replaceChildren(marks(tasks), words);
  const open = tasks.filter(({ lesson, entry }) => lesson.questions.length && !entry.solved);
  // The links stay within the page, so they keep its query.
  const links = open.map((task) =>
    linkTo(
      { ...task, href: task.href.slice(task.href.indexOf("#")) },
      task.done ? say("work_again", { title: task.title }) : task.title,
    ),
  );
  showLinks(root, ".work-remaining", links);
}

/** @param {HTMLElement} root */
function showCourse(root) {
  const tasks = site.lessons.map((lesson) => tasksOf(lesson, store.get));
  const open = tasks.flatMap((ofLesson) => ofLesson.find((task) => !task.done) ?? []);
  const slots = { done: tasks.length - open.length, total: tasks.length };
  find(root, ".work-tally").textContent = say(open.length ? "work_course" : "work_course_finished", slots);
  const started = tasks.flat().some((task) => task.done);
  showLinks(root, ".work-remaining", started ? open.map((task) => linkTo(task, task.lesson.title)) : []);
  showLinks(root, ".work-retry", tasks.flat().filter(isWorthRetrying).map(retryLink));

  const invitation = root.closest("#page")?.querySelector("[data-continue]");
  if (!invitation) return;
  const next = started ? open[0] : undefined;
  const lesson = next?.lesson ?? site.lessons[0];
  const number = site.lessons.indexOf(lesson) + 1;
  invitation.setAttribute("href", pageOf(lesson));
  find(invitation, "span").textContent = next ? say("work_continue", { number }) : say("first_lesson");
}

/** @param {import("../progress/tasks.js").Task} task */
function isWorthRetrying({ entry }) {
  return entry.firstRight !== undefined && !entry.solved;
}

/** @param {import("../progress/tasks.js").Task} task */
function retryLink(task) {
  const item = linkTo(task);
  item.append(Object.assign(document.createElement("small"), { textContent: task.lesson.title }));
  return item;
}

/**
 * @param {HTMLElement} root
 * @param {string} selector A list that is hidden while it is empty. A course's own template may lack it.
 * @param {HTMLElement[]} links
 */
function showLinks(root, selector, links) {
  for (const list of findAll(root, selector)) {
    list.hidden = !links.length;
    find(list, "ul").replaceChildren(...links);
  }
}

/**
 * @param {HTMLElement} root
 * @param {AbortSignal} signal
 */
function finishOnSight(root, signal) {
  const work = workOn(READING);
  const observer = new IntersectionObserver((sightings) => {
    if (sightings.some((each) => each.isIntersecting) && !work.saved()?.read) work.save({ read: true });
  });
  observer.observe(root);
  signal.addEventListener("abort", () => observer.disconnect());
}
