/** The page that an LMS opens. It holds the connection, and frames the lessons. */

import { loadFonts } from "../font-sheets.js";
import { claimForLms } from "../progress/browser-store.js";
import { linkTo, tally } from "../progress/tasks.js";
import { findLms } from "../scorm/api.js";
import { gradedTasks } from "../scorm/score.js";
import { startSession } from "../scorm/session.js";
import { find, published, say, site } from "../site.js";

/** @type {import("../scorm/session.js").Package} */
const scorm = JSON.parse(find(document, "#package").textContent);
/** @type {HTMLIFrameElement} */
const frame = find(document, "iframe");
/** @type {HTMLDetailsElement} */
const remaining = find(document, ".launch-remaining");
const message = find(document, ".launch-state");
const retry = find(document, "[data-retry]");
const lms = findLms(scorm.version);

loadFonts();
if (lms) {
  connect(lms);
} else {
  message.textContent = say("lms_absent");
  open("");
}

/** @param {import("../scorm/api.js").Lms} lms */
function connect(lms) {
  const session = startSession(lms, scorm, () => show(session));
  claimForLms();
  published.lms = { course: site.course.id, store: session.store };
  session.flush();
  open(session.place());

  retry.addEventListener("click", session.flush);
  document.addEventListener("visibilitychange", () => document.hidden && session.flush());
  addEventListener("online", session.flush);
  addEventListener("pagehide", session.finish);
  // A page that Back brings out of the browser's cache has finished its session, and needs a new one.
  addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
  remaining.addEventListener("click", followInFrame);
  remaining.addEventListener("keydown", ({ key }) => {
    if (key !== "Escape") return;
    remaining.open = false;
    find(remaining, "summary").focus();
  });
  addEventListener("blur", () => {
    remaining.open = false;
  });
}

/** @param {string} place A bookmark, perhaps of a page that this package no longer has. */
function open(place) {
  const [slug, anchor] = place.split("#");
  const known = scorm.slugs.some((each) => encodeURI(each) === slug);
  frame.src = known ? `${slug}.html${anchor ? `#${anchor}` : ""}` : `${encodeURI(scorm.slugs[0])}.html`;
}

/** @param {ReturnType<typeof startSession>} session */
function show({ store, isFailing }) {
  const tasks = gradedTasks(store.get);
  const { words, safe } = store.state();
  if (message.textContent !== say(words)) message.textContent = say(words);
  message.dataset.safe = words === "lms_sending" ? "" : String(safe);
  retry.hidden = !isFailing();

  const count = find(document, ".launch-tally");
  if (count.textContent === tally(tasks)) return;
  count.textContent = tally(tasks);
  const open = tasks.filter((task) => !task.done);
  remaining.hidden = !open.length;
  find(remaining, "div").replaceChildren(
    ...[...new Set(open.map((task) => task.lesson))].flatMap((lesson) => {
      const list = document.createElement("ul");
      list.append(...open.filter((task) => task.lesson === lesson).map((task) => linkTo(task)));
      return [
        Object.assign(document.createElement("h2"), { className: "label", textContent: lesson.title }),
        list,
      ];
    }),
  );
}

/**
 * Clicked inside the frame, a link swaps the lesson in place and Python keeps running.
 * @param {MouseEvent} event
 */
function followInFrame(event) {
  if (!(event.target instanceof HTMLAnchorElement)) return;
  event.preventDefault();
  remaining.open = false;
  const { href } = event.target;
  const page = frame.contentDocument?.querySelector("#page");
  frame.focus();
  if (!page) {
    frame.src = href;
    return;
  }
  const link = page.appendChild(Object.assign(page.ownerDocument.createElement("a"), { href }));
  link.click();
  link.remove();
}
