/** Gives values to the LMS, and keeps each until it is known to have arrived. */

const PROBE_MS = 10_000;

/** @type {[RegExp, (value: string) => string][]} For each element of 1.2, a harmless value other than its own. */
const DECOYS = [
  [/\.score\./, (value) => (Number(value) + (Number(value) < 100 ? 0.001 : -0.001)).toFixed(3)],
  [/\.lesson_status$/, (value) => (value === "incomplete" ? "browsed" : "incomplete")],
  [/\.type$/, () => "performance"],
  [/\.result$/, () => "neutral"],
  [/\.time$/, (value) => `${value}.1`],
  [/\.id$/, (value) => `${value}_`],
  [/\.student_response$/, (value) => (value === "a" ? "b" : "a")],
  [/\.suspend_data$/, (value) => `${value} `],
];

/**
 * @param {import("./api.js").Lms} lms
 * @param {Record<string, string | undefined>} held What the LMS has at the launch.
 */
export function outbox(lms, held) {
  const required = ["cmi.suspend_data", `${lms.score}.raw`, lms.status];
  const given = new Map(Object.entries(held));
  /** @type {Map<string, string>} */
  const owed = new Map();
  let outcome = Promise.resolve(true);
  let [failures, closed, allTaken, decoysTaken] = [0, false, true, true];
  /** @type {Promise<boolean> | undefined} */
  let probe;

  /** @param {Iterable<[string, string]>} values */
  function setAll(values) {
    return [...values]
      .map(([element, value]) => lms.set(element, value) || (!required.includes(element) && lms.isExcused()))
      .every(Boolean);
  }

  /** Commits that are made together share one probe. */
  function probeSoon() {
    probe ??= Promise.resolve().then(() => {
      probe = undefined;
      return isReachable();
    });
    return probe;
  }

  /**
   * In 1.2, Moodle commits only what has changed, and counts a value as sent even if the request fails. So
   * it is made to commit decoys, after which the next commit, or Finish, carries the true values.
   */
  function prepareResend() {
    if (lms.is2004 || closed || !owed.size) return;
    decoysTaken = setAll([...owed].map(([element, value]) => [element, decoy(element, value)]));
    lms.commit();
    setAll(owed);
  }

  return {
    /**
     * @param {string} element
     * @param {string | undefined} value
     */
    lacks: (element, value) => owed.has(element) || given.get(element) !== value,

    /**
     * Commits at once, with all that is still owed.
     * @param {Record<string, string>} values In the order in which to set them.
     * @param {Record<string, string>} passing Values whose loss costs no work.
     * @returns {Promise<boolean>} Whether they arrived.
     */
    send(values, passing) {
      if (!decoysTaken) prepareResend();
      const earlier = allTaken ? [] : [...owed].filter(([element]) => !(element in values));
      for (const [element, value] of Object.entries(values)) {
        if (given.get(element) !== value) owed.set(element, value);
        given.set(element, value);
      }
      const [batch, failuresBefore] = [[...owed], failures];
      allTaken = setAll([...Object.entries(passing), ...earlier, ...Object.entries(values)]);
      const arrival = lms.commit() && allTaken && (!batch.length || probeSoon());
      // Outcomes are settled in order, since a commit does not carry what an earlier one lost.
      outcome = outcome.then(async () => {
        if (!(await arrival)) {
          failures++;
          prepareResend();
          allTaken = false;
        }
        if (failures > failuresBefore) return false;
        for (const [element, value] of batch) if (owed.get(element) === value) owed.delete(element);
        return true;
      });
      return outcome;
    },

    /** No call may follow Finish. */
    close() {
      closed = true;
    },
  };
}

/**
 * @param {string} element
 * @param {string} value
 */
function decoy(element, value) {
  return DECOYS.find(([pattern]) => pattern.test(element))?.[1](value) ?? value;
}

/**
 * When a request cannot get through, Moodle queues a beacon and answers "true". So the page asks the server
 * for itself: any answer shows that the commit could reach it.
 */
async function isReachable() {
  if (!location.protocol.startsWith("http")) return true;
  if (!navigator.onLine) return false;
  const signal = AbortSignal.timeout(PROBE_MS);
  return fetch(location.href, { method: "HEAD", cache: "no-store", redirect: "manual", signal }).then(
    () => true,
    () => false,
  );
}
