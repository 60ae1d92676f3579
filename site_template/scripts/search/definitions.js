/** Finds where a term is defined: the section that first sets it in bold, and its entry in the glossary. */

import { termsIn } from "./terms.js";

/** @typedef {{id: number, name: string}} Definition A section, and what it calls the term. */

/**
 * @param {{isEntry: boolean, heading: string, bold: string[]}[]} sections In the course's order.
 * @returns {(query: string) => Definition[]}
 */
export function findDefinitions(sections) {
  const named = sections.flatMap(({ isEntry, heading, bold }, id) =>
    (isEntry ? [heading, ...bold] : bold).map((name) => ({ id, name, key: keyOf(name), isEntry })),
  );

  return (query) => {
    const key = keyOf(query);
    if (!key) return [];
    const entries = named.filter((each) => each.isEntry && isSameTerm(each.key, key));
    const entry = entries.find(({ id, name }) => name === sections[id].heading) ?? entries[0];
    // The bold words of an entry are other names for its term.
    const keys = [key, ...named.filter(({ id }) => id === entry?.id).map((each) => each.key)];
    const inLessons = named.filter((each) => !each.isEntry && keys.some((one) => isSameTerm(each.key, one)));
    // With a capital, it is more likely the label of a button.
    const first =
      inLessons.find(({ name }) => !/^\p{Lu}\p{Ll}*( |$)/u.test(name)) ?? (entry ? undefined : inLessons[0]);
    return [first ?? [], entry ?? []].flat();
  };
}

/** The same for "mini-batch", "Mini batch" and "minibatch". @param {string} name */
function keyOf(name) {
  return termsIn(name)
    .map(({ term }) => term)
    .join("");
}

/**
 * @param {string} one
 * @param {string} other
 */
function isSameTerm(one, other) {
  return ["", "s", "es"].some((plural) => one === other + plural || other === one + plural);
}
