/** The learner's work as plain text, to hand in. */

import { say, site } from "../site.js";
import { isPractising } from "./checks.js";
import { hasOnlyVariant, LEARNER } from "./entry.js";
import { learnerName } from "./learner.js";
import { store } from "./store.js";
import { tally, tasksOf } from "./tasks.js";
import { fallbackTitle } from "./titles.js";

/** @typedef {import("./entry.js").Entry} Entry */

export function summary() {
  const keys = store.keys().filter((key) => key !== LEARNER && !hasOnlyVariant(store.get(key)));
  const slugs = new Set(keys.map((key) => key.split("/")[0]));
  const listed = site.lessons.filter(({ slug }) => slugs.delete(slug));
  const unlisted = [...slugs].map((slug) => ({ slug, title: slug, questions: [] }));
  const when = new Date().toLocaleString(document.documentElement.lang, {
    dateStyle: "long",
    timeStyle: "short",
  });

  const sections = [...listed, ...unlisted].map((lesson) => {
    const tasks = listed.includes(lesson) ? tasksOf(lesson, store.get) : [];
    const others = keys
      .filter((key) => key.startsWith(`${lesson.slug}/`) && !tasks.some((task) => task.key === key))
      .map((key) => ({ name: key.slice(lesson.slug.length + 1), entry: store.get(key) ?? {} }))
      .filter(({ entry }) => entry.code || entry.response)
      .map(({ name, entry }) => ({ title: entry.title ?? fallbackTitle(name), entry }))
      .sort((one, other) => one.title.localeCompare(other.title, undefined, { numeric: true }));
    const heading = tasks.length ? `${lesson.title} (${tally(tasks)})` : lesson.title;
    return [
      `${heading}\n${"=".repeat(heading.length)}`,
      ...tasks.map(({ title, entry, changed }, index) =>
        describe(`${index + 1}. ${title}`, entry, verdict(entry, changed)),
      ),
      ...others.map(({ title, entry }) =>
        describe(title, entry, entry.firstRight === undefined ? [] : verdict(entry, false)),
      ),
    ].join("\n\n");
  });
  const name = learnerName().trim();
  const head = [
    say("summary_title", { course: site.course.title }),
    name && say("summary_name", { name }),
    when,
  ];
  const body = sections.length ? sections : [say("summary_empty")];
  return `${[head.filter(Boolean).join("\n"), ...body].join("\n\n\n")}\n`;
}

/**
 * The keys of the words for the answer that is printed, and then for what came before it.
 * @param {Entry} entry
 * @param {boolean} changed Whether the question has changed since the latest check.
 * @returns {string[]}
 */
function verdict(entry, changed) {
  const { read, firstRight, solved, result, response, checks = [] } = entry;
  if (read) return ["summary_read"];
  if (firstRight === undefined && !checks.length) return ["summary_unchecked"];
  if (changed && !result) return ["summary_question_changed"];

  // Code is printed as it stands, and any other answer as it was at its latest check.
  const right = result ? result === "right" : response ? checks.at(-1)?.right : undefined;
  const earlier = solved ? [firstRight ? "summary_earlier_first" : "summary_earlier_right"] : [];
  if (right === undefined) return [isPractising(entry) ? "summary_practising" : "summary_edited", ...earlier];
  if (isPractising(entry)) return [right ? "summary_practice_right" : "summary_practice_wrong", ...earlier];
  if (!right) return ["summary_wrong", ...earlier];
  const sameQuestion = checks.every((check) => check.fingerprint === entry.fingerprint);
  return [firstRight && sameQuestion ? "summary_first" : "summary_solved"];
}

/**
 * @param {string} title
 * @param {Entry} entry
 * @param {string[]} verdictWords
 */
function describe(title, { code, codeHash, response, hints, revealed, variant, practice }, verdictWords) {
  const notes = [
    response && variant !== undefined && say("summary_variant", { number: practice ?? variant }),
    ...verdictWords.map((words) => say(words)),
    hints && say("summary_hints", { count: hints }),
    revealed && say("summary_revealed"),
    codeHash !== undefined && say("summary_code_elsewhere"),
  ];
  const lines = [
    response && !code && say("summary_answer", { answer: response }),
    notes.filter(Boolean).join(" "),
  ].filter(Boolean);
  const body = code ? [...lines, "", ...code.trimEnd().split("\n")] : lines;
  return [title, ...body.map((line) => line && `    ${line}`)].join("\n");
}
