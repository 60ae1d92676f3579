/** One launch, from Initialize to Finish: the store that keeps the learner's work in the LMS. */

import { browserStore } from "../progress/browser-store.js";
import { site } from "../site.js";
import { interactionWriter } from "./interactions.js";
import { gradedTasks, percent, scoreOf } from "./score.js";
import { pack, unpack } from "./suspend-data.js";

/**
 * @typedef {import("../progress/entry.js").Entry} Entry
 * @typedef {object} Package What the builder tells the launch page.
 * @property {import("./api.js").Version} version
 * @property {number} room The most that suspend_data can hold.
 * @property {Record<string, {code: string, id: string}>} tasks By key.
 * @property {string[]} slugs Every page, the one to open first at the head.
 *
 * @typedef {object} Gradebook What the LMS holds besides the work itself.
 * @property {string} attempt
 * @property {import("../progress/store.js").Store} spare
 * @property {number} best
 * @property {boolean} completed
 * @property {boolean} judged
 * @property {boolean} reviewing
 */

const QUIET_MS = 1500;
const FIRST_RETRY_MS = 2000;
const LONGEST_RETRY_MS = 30_000;
const LOCATION_LENGTH = 255;

/**
 * @param {import("./api.js").Lms} lms
 * @param {Package} scorm
 * @param {() => void} changed Called when the work or the state of the connection has changed.
 */
export function startSession(lms, scorm, changed) {
  const started = performance.now();
  const codes = new Map(Object.entries(scorm.tasks).map(([key, { code }]) => [key, code]));
  const writeInteraction = interactionWriter(lms, scorm.version);
  /** @type {Map<string, Entry>} */
  const entries = new Map();
  /** @type {Map<string, import("./interactions.js").Interaction>} */
  const unsent = new Map();
  /** @type {Gradebook | undefined} */
  let record;
  /** @type {(key: string | null) => void} */
  let tellLesson = () => {};
  let [initialized, finished, failures, timer, place] = [false, false, 0, 0, ""];
  let words = "lms_saved";

  /** Reads what the LMS has. Until that works nothing is written, so nothing is overwritten unread. */
  function resume() {
    initialized ||= lms.initialize();
    if (!initialized) return undefined;
    const stored = read(lms, codes);
    if (!stored) return undefined;
    const { saved, status, score, location } = stored;
    const attempt = saved?.attempt ?? crypto.getRandomValues(new Uint32Array(2)).join("").slice(-12);
    // What had no room in the LMS. Only this learner's own data names it, so no other learner finds it.
    const spare = browserStore(`${site.course.id}:${attempt}`);

    for (const key of new Set([...spare.keys(), ...(saved?.entries.keys() ?? [])])) {
      const earlier = { ...spare.get(key), ...saved?.entries.get(key) };
      const { firstRight = entries.get(key)?.firstRight } = earlier;
      entries.set(key, {
        ...earlier,
        ...entries.get(key),
        ...(firstRight === undefined ? {} : { firstRight }),
      });
      if (earlier.firstRight !== undefined && site.course.grading === "correct") unsent.delete(key);
      tellLesson(key);
    }
    place ||= location || placeOf(scorm.slugs[0], "");
    return {
      attempt,
      spare,
      best: Math.min(100, Math.max(saved?.best ?? 0, Number(score) || 0)),
      completed: Boolean(saved?.completed) || status === "completed",
      // The LMS can judge a pass by a mark of its own, and that verdict stands.
      judged: status === "passed" || status === "failed",
      reviewing: ["review", "browse"].includes(lms.get(lms.mode) ?? ""),
    };
  }

  /** @param {Gradebook} record */
  function send(record) {
    const tasks = gradedTasks(store.get);
    const done = tasks.filter((task) => task.done).length;
    record.best = Math.max(record.best, scoreOf(tasks));
    record.completed ||= done === tasks.length;
    const { text, left } = pack({ ...record, entries }, codes, scorm.room);
    for (const key of new Set([...record.spare.keys(), ...left.keys()])) record.spare.set(key, left.get(key));

    const seconds = Math.round((performance.now() - started) / 1000);
    const is2004 = String(scorm.version) === "2004";
    const scored = done > 0 || record.best > 0;
    const status = record.completed ? "completed" : "incomplete";
    // The score goes before the status, which is when Open edX grades.
    const needed = {
      "cmi.suspend_data": text,
      ...(scored && { [`${lms.score}.raw`]: record.best }),
    };
    const optional = {
      ...(scored && { [`${lms.score}.min`]: 0, [`${lms.score}.max`]: 100 }),
      ...(scored && is2004 && { "cmi.score.scaled": (record.best / 100).toFixed(4) }),
      ...(is2004 && {
        "cmi.progress_measure": ((record.completed ? 100 : percent(done, tasks.length)) / 100).toFixed(4),
      }),
      ...(place && { [lms.location]: place }),
      [lms.exit]: "suspend",
      [lms.time]: lms.duration(Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60, seconds % 60),
    };
    const taken = [
      ...Object.entries(needed).map(([element, value]) => lms.set(element, value)),
      ...Object.entries(optional).map(([element, value]) => lms.set(element, value) || lms.isExcused()),
      ...[...unsent].map(([key, interaction]) => writeInteraction(interaction) && unsent.delete(key)),
      record.judged || lms.set(lms.status, status),
      lms.commit(),
    ];

    if (!taken.every(Boolean)) return "lms_failed";
    if (record.reviewing) return "lms_review";
    if (![...left.values()].some((entry) => entry.code)) return "lms_saved";
    return record.spare.state().safe ? "lms_saved_short_of_code" : "lms_saved_without_code";
  }

  function flush() {
    if (finished) return;
    clearTimeout(timer);
    record ??= resume();
    words = record ? send(record) : "lms_failed";
    failures = words === "lms_failed" ? failures + 1 : 0;
    if (failures) flushIn(Math.min(LONGEST_RETRY_MS, FIRST_RETRY_MS * 2 ** (failures - 1)));
    changed();
    tellLesson(null);
  }

  /** @param {number} milliseconds */
  function flushIn(milliseconds) {
    clearTimeout(timer);
    timer = window.setTimeout(flush, milliseconds);
  }

  /** @type {import("../progress/store.js").Store} */
  const store = {
    graded: true,
    get: (key) => entries.get(key),
    keys: () => [...entries.keys()],
    set(key, entry, check) {
      const before = entries.get(key);
      // A copy, since an object from a lesson's frame would keep that whole page in memory.
      if (entry) entries.set(key, structuredClone(entry));
      else entries.delete(key);
      const task = check && gradedTasks(store.get).find((each) => each.key === key);
      // The report shows the answer that was graded.
      if (task && (site.course.grading !== "correct" || before?.firstRight === undefined)) {
        unsent.set(key, { id: scorm.tasks[key].id, title: task.title, check, when: new Date() });
      }
      if (check || entry?.read || entry?.revealed !== before?.revealed) flush();
      else if (!failures) flushIn(QUIET_MS);
    },
    state: () => ({ words, safe: words === "lms_saved" || words === "lms_saved_short_of_code" }),
    listen(listener) {
      tellLesson = listener;
    },
    visit(slug, anchor) {
      const next = placeOf(slug, anchor);
      if (next === place) return;
      place = next;
      if (!failures) flushIn(QUIET_MS);
    },
  };

  return {
    store,
    flush,
    place: () => place,
    finish() {
      flush();
      clearTimeout(timer);
      if (initialized && !finished) lms.terminate();
      finished = true;
    },
  };
}

/**
 * What the LMS holds, or undefined if a call failed. In 2004 it is an error to read what was never set.
 * @param {import("./api.js").Lms} lms
 * @param {Map<string, string>} codes
 */
function read(lms, codes) {
  const status = lms.get(lms.status);
  // Every launch sets the status, so an LMS that always says "ab-initio" loses nobody's work.
  if (status === "unknown" && lms.get("cmi.entry") === "ab-initio") return { status };
  const [data, location] = ["cmi.suspend_data", lms.location].map(lms.get);
  const saved = unpack(data ?? "", codes);
  const score = saved?.best === 0 ? "" : lms.get(`${lms.score}.raw`);
  return [status, data, location, score].includes(undefined) ? undefined : { saved, status, score, location };
}

/**
 * @param {string} slug
 * @param {string} anchor
 */
function placeOf(slug, anchor) {
  const places = (anchor ? [`${slug}#${anchor}`, slug] : [slug]).map(encodeURI);
  return places.find((each) => each.length <= LOCATION_LENGTH) ?? "";
}
