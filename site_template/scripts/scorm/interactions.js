/** Each question as a SCORM interaction, which is what a teacher's report lists. */

/**
 * @typedef {import("../progress/entry.js").Verdict} Check
 * @typedef {{id: string, title: string, check: Check, when: Date}} Interaction
 */

const TEXT_LENGTH = 250;

/**
 * @param {import("./api.js").Lms} lms
 * @param {import("./api.js").Version} version
 * @returns {(interaction: Interaction) => boolean} Writes one, and says whether the LMS took it.
 */
export function interactionWriter(lms, version) {
  /** @type {Map<string, number>} */
  const places = new Map();
  const is2004 = String(version) === "2004";

  /** @param {string} id */
  function placeOf(id) {
    const count = lms.get("cmi.interactions._count");
    if (count === undefined) return undefined;
    // 1.2 does not let earlier launches' ids be read, so there an answer changed later is added anew.
    for (let index = 0; is2004 && index < Number(count); index++) {
      if (lms.get(`cmi.interactions.${index}.id`) === id) return index;
    }
    return Number(count);
  }

  return ({ id, title, check, when }) => {
    const place = places.get(id) ?? placeOf(id);
    if (place === undefined) return false;
    /** @type {(name: string, value: string) => boolean} */
    const set = (name, value) =>
      !value || lms.set(`cmi.interactions.${place}.${name}`, value) || lms.isExcused();
    if (!places.has(id) && !set("id", id)) return false;
    places.set(id, place);
    const values = {
      type: check.choices ? "choice" : "fill-in",
      result: check.right ? "correct" : lms.wrong,
      [lms.response]: check.choices ? lms.choices(check.choices) : asText(check.response ?? ""),
      ...(is2004
        ? { timestamp: when.toISOString().replace(/\.\d+/, ".0"), description: asText(title) }
        : { time: when.toTimeString().slice(0, 8) }),
    };
    return Object.entries(values).every(([name, value]) => set(name, value));
  };
}

/**
 * Without the brackets that 2004 would read as its own markup.
 * @param {string} text
 */
function asText(text) {
  const plain = text
    .replace(/\s+/g, " ")
    .replace(/\[([,.:])\]/g, "[ $1]")
    .replaceAll("{", "(")
    .replaceAll("}", ")");
  return plain.length > TEXT_LENGTH
    ? `${plain.slice(0, TEXT_LENGTH - 2).replace(/\p{Surrogate}$/u, "")}…`
    : plain;
}
