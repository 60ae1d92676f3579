/** One launch, from Initialize to Finish: the store that keeps the learner's work in the LMS. */

import { isPractising } from "../progress/checks.js";
import { hasOnlyVariant, LEARNER } from "../progress/entry.js";
import { site } from "../site.js";
import { openAttempt } from "./attempt.js";
import { interactionOf, interactionPlacer } from "./interactions.js";
import { merged } from "./merge.js";
import { outbox } from "./outbox.js";
import { gradedTasks, scoreOf, scoreValues } from "./score.js";
import { pack } from "./suspend-data.js";

/**
 * @typedef {import("../progress/entry.js").Entry} Entry
 * @typedef {import("./interactions.js").Interaction} Interaction
 * @typedef {object} Package What the builder tells the launch page.
 * @property {import("./api.js").Version} version
 * @property {number} room The most that suspend_data can hold.
 * @property {Record<string, {code: string, id: string}>} tasks By key.
 * @property {string[]} slugs Every page, the one to open first at the head.
 *
 * @typedef {{attempt: import("./attempt.js").Attempt, box: ReturnType<typeof outbox>}} Connection
 */

const QUIET_MS = 1500;
const SLOW_MS = 500;
const FIRST_RETRY_MS = 2000;
const LONGEST_RETRY_MS = 30_000;
const LOCATION_LENGTH = 255;
const SAFE = ["lms_saved", "lms_saved_short_of_code", "lms_sending"];

/**
 * @param {import("./api.js").Lms} lms
 * @param {Package} scorm
 * @param {() => void} changed Called when the work or the state of the connection has changed.
 */
export function startSession(lms, scorm, changed) {
  const started = performance.now();
  const codes = new Map(Object.entries(scorm.tasks).map(([key, { code }]) => [key, code]));
  // The outbox's decoy is one character longer.
  const room = scorm.room - 1;
  const placeInteraction = interactionPlacer(lms);
  /** @type {Map<string, Entry>} */
  const entries = new Map();
  /** @type {Interaction[]} Not yet known to have arrived. */
  let unsent = [];
  /** @type {WeakSet<Interaction>} Those of them that the outbox has. */
  const placed = new WeakSet();
  /** @type {Connection | undefined} */
  let connection;
  /** @type {(key: string | null) => void} */
  let tellLesson = () => {};
  let [initialized, finished, failures, timer, place] = [false, false, 0, 0, ""];
  let [best, completed, changedAt] = [0, false, 0];
  let words = "lms_saved";

  /** Reads what the LMS has. Until that works nothing is written, so nothing is overwritten unread. */
  function connect() {
    initialized ||= lms.initialize();
    const attempt = initialized && openAttempt(lms, codes);
    if (!attempt) return undefined;
    const { held, copy, score, status } = attempt;
    best = Math.min(100, Math.max(held.best, score ?? 0));
    completed = held.completed || status === "completed";
    changedAt = Math.max(changedAt, held.at);
    place ||= attempt.location || placeOf(scorm.slugs[0], "");

    const isGradedAlready = (/** @type {Interaction} */ { key }) =>
      site.course.grading === "correct" && attempt.entries.get(key)?.firstRight !== undefined;
    unsent = [...attempt.unsentInteractions(), ...unsent.filter((each) => !isGradedAlready(each))];
    const unread = [...entries.keys()];
    for (const [key, entry] of attempt.entries) takeIn(key, entry);
    for (const key of unread) copy.set(key, entries.get(key));
    tellLesson(LEARNER);
    copy.listen((key) => {
      const fromAnotherTab = key && copy.get(key);
      if (!fromAnotherTab) return;
      takeIn(key, fromAnotherTab);
      changed();
      flushSoon();
    });

    const box = outbox(lms, {
      // As this package would write it, so that a launch that changes nothing writes nothing.
      "cmi.suspend_data": pack({ ...held, best, completed }, codes, room).text,
      [`${lms.score}.raw`]: score?.toString(),
      [lms.status]: status,
    });
    return { attempt, box };
  }

  /**
   * @param {string} key
   * @param {Entry} entry
   */
  function takeIn(key, entry) {
    entries.set(key, merged(entries.get(key), entry));
    changedAt = Math.max(changedAt, entry.at ?? 0);
    tellLesson(key);
  }

  /**
   * @param {Connection} connection
   * @returns {Promise<string | undefined>} The key of the words for the bar, or nothing if it must be sent again.
   */
  async function send({ attempt, box }) {
    const tasks = gradedTasks(store.get);
    best = Math.max(best, scoreOf(tasks));
    completed ||= tasks.every((task) => task.done);
    const work = new Map([...entries].filter(([, entry]) => !hasOnlyVariant(entry)));
    const saved = { id: attempt.held.id, best, completed, at: changedAt, entries: work };
    const { text, incomplete, lacksCode } = pack(saved, codes, room);
    for (const key of incomplete) if (!attempt.copy.get(key)) attempt.copy.set(key, entries.get(key));

    const scores = scoreValues(lms, tasks, best, completed);
    const raw = `${lms.score}.raw`;
    const hasNews = box.lacks("cmi.suspend_data", text) || (raw in scores && box.lacks(raw, scores[raw]));
    /** @type {Record<string, string>} */
    const values = hasNews ? { "cmi.suspend_data": text, ...scores } : {};
    for (const interaction of unsent.filter((each) => !placed.has(each))) {
      const elements = placeInteraction(interaction);
      if (elements) placed.add(interaction);
      Object.assign(values, elements);
    }
    // The status goes last, since that is when Open edX grades. A pass by the LMS's own mark stands.
    const status = completed ? "completed" : "incomplete";
    const isJudged = ["passed", "failed"].includes(attempt.status);
    // In 1.2, a launch that sets none is completed at Finish. In 2004 it is not, and Moodle would send an
    // early "incomplete" again at every commit, over whatever was finished elsewhere meanwhile.
    const isOwed = box.lacks(lms.status, status) && (completed || !lms.is2004);
    if (!isJudged && (hasNews || isOwed)) values[lms.status] = status;

    const sending = new Set(unsent.filter((each) => placed.has(each)));
    const isWhole = sending.size === unsent.length;
    attempt.keepUnsent(unsent);
    if (!(await box.send(values, sessionValues()))) return undefined;
    if (hasNews) attempt.noteDelivered();
    unsent = unsent.filter((each) => !sending.has(each));
    attempt.keepUnsent(unsent);
    if (!isWhole) return undefined;
    if (attempt.mayIgnoreAnswers) return "lms_review";
    if (!lacksCode) return "lms_saved";
    return attempt.hasSafeCopy() ? "lms_saved_short_of_code" : "lms_saved_without_code";
  }

  function sessionValues() {
    const seconds = Math.round((performance.now() - started) / 1000);
    return {
      ...(place && { [lms.location]: place }),
      [lms.exit]: "suspend",
      [lms.time]: lms.duration(Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60, seconds % 60),
    };
  }

  /** Calls the LMS before it returns, so it can be used while the page closes. */
  async function flush() {
    if (finished) return;
    clearTimeout(timer);
    connection ??= connect();
    const slow = window.setTimeout(() => failures || show("lms_sending"), SLOW_MS);
    const sending = connection && send(connection);
    changed();
    const delivered = await sending;
    clearTimeout(slow);
    if (finished) return;
    failures = delivered ? 0 : failures + 1;
    if (failures) flushIn(Math.min(LONGEST_RETRY_MS, FIRST_RETRY_MS * 2 ** (failures - 1)));
    show(delivered ?? (connection?.attempt.hasSafeCopy() ? "lms_failed_with_copy" : "lms_failed"));
  }

  /** @param {string} next */
  function show(next) {
    words = next;
    changed();
    tellLesson(null);
  }

  /** @param {number} milliseconds */
  function flushIn(milliseconds) {
    clearTimeout(timer);
    timer = window.setTimeout(flush, milliseconds);
  }

  function flushSoon() {
    if (!failures) flushIn(QUIET_MS);
  }

  /** @type {import("../progress/store.js").Store} */
  const store = {
    graded: true,
    get(key) {
      if (key !== LEARNER || !connection) return entries.get(key);
      return { name: connection.attempt.name, ...entries.get(key), id: connection.attempt.held.id };
    },
    keys: () => [...entries.keys()],
    draw: (key) => connection && hashOf(`${connection.attempt.login || connection.attempt.held.id} ${key}`),
    set(key, entry, verdict) {
      // The next launch draws the same variant, so one that only opens a lesson need write nothing.
      if (hasOnlyVariant(entry)) return void entries.set(key, { variant: entry?.variant });
      const before = entries.get(key);
      // Later than all that came before, even where another computer's clock was ahead.
      changedAt = Math.max(Date.now(), changedAt + 1);
      // A copy, since an object from a lesson's frame would keep that whole page in memory.
      if (entry) entries.set(key, { ...structuredClone(entry), at: changedAt });
      else entries.delete(key);
      connection?.attempt.copy.set(key, entries.get(key));

      const task = verdict && gradedTasks(store.get).find((each) => each.key === key);
      const isFirst = before?.firstRight === undefined;
      // The report shows the answers that were graded.
      if (task && !isPractising(task.entry) && (isFirst || site.course.grading !== "correct")) {
        unsent.push(interactionOf(lms, { id: scorm.tasks[key].id, task, verdict, isFirst }));
      }
      if (verdict || entry?.read || entry?.revealed !== before?.revealed) flush();
      else flushSoon();
    },
    state: () => ({ words, safe: SAFE.includes(words) }),
    listen(listener) {
      tellLesson = listener;
    },
    visit(slug, anchor) {
      const next = placeOf(slug, anchor);
      if (next === place) return;
      place = next;
      flushSoon();
    },
  };

  return {
    store,
    flush,
    isFailing: () => failures > 0,
    place: () => place,
    finish() {
      flush();
      clearTimeout(timer);
      connection?.box.close();
      if (initialized && !finished) lms.terminate();
      finished = true;
    },
  };
}

/**
 * FNV-1a, without its lowest bits, which are poorly mixed.
 * @param {string} text
 */
function hashOf(text) {
  return [...text].reduce((hash, each) => Math.imul(hash ^ each.charCodeAt(0), 0x01000193), 0x811c9dc5) >>> 8;
}

/**
 * @param {string} slug
 * @param {string} anchor
 */
function placeOf(slug, anchor) {
  const places = (anchor ? [`${slug}#${anchor}`, slug] : [slug]).map(encodeURI);
  return places.find((each) => each.length <= LOCATION_LENGTH) ?? "";
}
