/** The LMS's API object, with the differences between SCORM 1.2 and 2004 in one table. */

/** @typedef {{position: number, text: string}} Choice */

/** @param {number} position */
const letter = (position) => String.fromCharCode(97 + (position % 26));
/** @param {number} value */
const twoDigits = (value) => String(value).padStart(2, "0");

const DIALECTS = {
  1.2: {
    is2004: false,
    object: "API",
    prefix: "LMS",
    finish: "Finish",
    // Not implemented by this LMS.
    excusable: ["401"],
    status: "cmi.core.lesson_status",
    location: "cmi.core.lesson_location",
    score: "cmi.core.score",
    exit: "cmi.core.exit",
    mode: "cmi.core.lesson_mode",
    login: "cmi.core.student_id",
    name: "cmi.core.student_name",
    time: "cmi.core.session_time",
    response: "student_response",
    wrong: "wrong",
    /** @type {(hours: number, minutes: number, seconds: number) => string} */
    duration: (hours, minutes, seconds) => [hours, minutes, seconds].map(twoDigits).join(":"),
    /** @param {Choice[]} choices */
    choices: (choices) => choices.map(({ position }) => letter(position)).join(","),
  },
  2004: {
    is2004: true,
    object: "API_1484_11",
    prefix: "",
    finish: "Terminate",
    // Not implemented by this LMS, and not set yet.
    excusable: ["402", "403"],
    status: "cmi.completion_status",
    location: "cmi.location",
    score: "cmi.score",
    exit: "cmi.exit",
    mode: "cmi.mode",
    login: "cmi.learner_id",
    name: "cmi.learner_name",
    time: "cmi.session_time",
    response: "learner_response",
    wrong: "incorrect",
    /** @type {(hours: number, minutes: number, seconds: number) => string} */
    duration: (hours, minutes, seconds) => `PT${hours}H${minutes}M${seconds}S`,
    /** @param {Choice[]} choices */
    choices: (choices) =>
      choices
        .map(({ position, text }) => [letter(position), ...(text.match(/\w+/g) ?? [])].join("_").slice(0, 60))
        .join("[,]"),
  },
};

/** @typedef {keyof typeof DIALECTS} Version */
/** @typedef {NonNullable<ReturnType<typeof findLms>>} Lms */

/** @param {Version} version */
export function findLms(version) {
  const dialect = DIALECTS[version];
  const chain = ancestors(window);
  const windows = [...chain, ...chain.flatMap(({ opener }) => (opener ? ancestors(opener) : []))];
  const api = windows.map((each) => attempt(() => /** @type {any} */ (each)[dialect.object])).find(Boolean);
  if (!api) return undefined;

  /**
   * @param {string} name
   * @param {...string} values
   */
  const call = (name, ...values) => attempt(() => String(api[dialect.prefix + name](...values) ?? ""));
  const isExcused = () => dialect.excusable.includes(call("GetLastError") ?? "");

  return {
    ...dialect,
    initialize: () => call("Initialize", "") === "true",
    commit: () => call("Commit", "") === "true",
    terminate: () => call(dialect.finish, "") === "true",
    /**
     * @param {string} element
     * @returns {string | undefined} undefined if the call failed.
     */
    get(element) {
      const value = call("GetValue", element);
      return value || Number(call("GetLastError")) === 0 || isExcused() ? value : undefined;
    },
    /**
     * @param {string} element
     * @param {string | number} value
     */
    set: (element, value) => call("SetValue", element, String(value)) === "true",
    /** Whether the latest call failed only because this LMS lacks the element. */
    isExcused,
  };
}

/**
 * @param {Window} start
 * @returns {Window[]}
 */
function ancestors(start) {
  return start.parent && start.parent !== start ? [start, ...ancestors(start.parent)] : [start];
}

/**
 * A window on another origin throws when it is read, and an LMS's own code can throw too.
 * @template T
 * @param {() => T} action
 */
function attempt(action) {
  try {
    return action();
  } catch {
    return undefined;
  }
}
