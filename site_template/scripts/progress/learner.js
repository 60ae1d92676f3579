/** Whose work this is: a name that they type, and a random id that tells two of one name apart. */

import { LEARNER, randomId } from "./entry.js";
import { replace } from "./index.js";
import { store } from "./store.js";

export function learnerName() {
  return store.get(LEARNER)?.name ?? "";
}

/** @param {string} name */
export function setLearnerName(name) {
  replace(LEARNER, { id: store.get(LEARNER)?.id ?? randomId(), name, at: Date.now() });
}

/** Gives the learner an id, if they have none yet. */
export function identify() {
  if (!store.get(LEARNER)?.id) setLearnerName(learnerName());
  return { id: store.get(LEARNER)?.id, name: learnerName().trim() };
}

/**
 * Whether an imported file is taken as this learner's own, so that they go on under its id and name.
 * @param {import("./entry.js").Entry} author
 */
export function isSameLearner(author) {
  return ["", author.name].includes(learnerName().trim());
}
