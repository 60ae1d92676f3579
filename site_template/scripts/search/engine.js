/** Finds and ranks the sections that match a query. */

import MiniSearch from "minisearch";
import { findDefinitions } from "./definitions.js";
import { termsAndCompoundsIn, termsIn } from "./terms.js";

/**
 * @typedef {[id: string, heading: string, text: string, bold: string[]]} Section
 * @typedef {[address: string, title: string, sections: Section[]]} Page
 * @typedef {{text: string, matched: boolean}[]} Marked
 * @typedef {{href: string, page: string, heading: Marked, excerpt: Marked}} Result
 * @typedef {(query: string) => {count: number, best: Result[]}} Search
 */

const MOST_RESULTS = 20;
const EXCERPT = { before: 45, length: 170 };

/**
 * @param {Page[]} pages
 * @returns {Promise<Search>}
 */
export async function prepareSearch(pages) {
  const sections = pages.flatMap(([address, title, parts]) =>
    parts.map(([anchor, heading, text, bold]) => ({
      href: anchor ? `${address}#${encodeURIComponent(anchor)}` : address,
      page: anchor ? title : "",
      heading: heading || title,
      text,
      bold,
      isEntry: address === "glossary.html" && Boolean(anchor),
    })),
  );
  const index = new MiniSearch({
    fields: ["heading", "text"],
    tokenize: (text) => termsAndCompoundsIn(text).map(({ term }) => term),
    searchOptions: {
      tokenize: wordsOf,
      combineWith: "AND",
      prefix: true,
      boost: { heading: 4 },
      // A lesson about the subject comes before a section that mentions it.
      boostDocument: (id) => (sections[id].page ? 1 : 1.5),
    },
  });
  // In slices, so that the reader can go on typing.
  await index.addAllAsync(
    sections.map((section, id) => ({ ...section, id })),
    { chunkSize: 60 },
  );

  const definitionsOf = findDefinitions(sections);

  return (query) => {
    const words = wordsOf(query);
    const closedUp = words.length === 2 ? [words.join("")] : [];
    const defined = definitionsOf(query).map(({ id, name }) => ({ id, terms: wordsOf(name) }));
    let matches = index.search({ combineWith: "OR", queries: [query, ...closedUp].map(allOf) });
    if (!matches.length && !defined.length)
      matches = index.search(query, { fuzzy: (term) => (/^\D{4,}$/.test(term) ? 0.25 : 0), maxFuzzy: 2 });
    const found = [...defined, ...matches.filter(({ id }) => defined.every((each) => each.id !== id))];
    const best = found.slice(0, MOST_RESULTS).map(({ id, terms }) => {
      const { href, page, heading, text } = sections[id];
      return { href, page, heading: marked(heading, terms), excerpt: marked(excerpt(text, terms), terms) };
    });
    return { count: found.length, best };
  };
}

/** @param {string} text */
function wordsOf(text) {
  return termsIn(text).map(({ term }) => term);
}

/**
 * @param {string} query
 * @returns {import("minisearch").Query}
 */
function allOf(query) {
  return { combineWith: "AND", queries: [query] };
}

/**
 * The stretch of `text` that has the most of `terms`, cut between words.
 * @param {string} text
 * @param {string[]} terms
 */
function excerpt(text, terms) {
  const words = termsAndCompoundsIn(text);
  const hits = words.filter(({ term }) => terms.includes(term)).slice(0, 100);
  const reach = EXCERPT.length - EXCERPT.before;
  const variety = hits.map(
    (hit, index) =>
      new Set(hits.slice(index).flatMap(({ term, end }) => (end < hit.start + reach ? term : []))).size,
  );
  const from = (hits[variety.indexOf(Math.max(...variety))]?.start ?? 0) - EXCERPT.before;
  const start = from > 0 ? (words.find((word) => word.start >= from)?.start ?? 0) : 0;
  const end = words.find((word) => word.end >= start + EXCERPT.length)?.end ?? text.length;
  return `${start ? "…" : ""}${text.slice(start, end)}${end < text.length ? "…" : ""}`;
}

/**
 * @param {string} text
 * @param {string[]} terms
 * @returns {Marked}
 */
function marked(text, terms) {
  const pieces = [];
  let done = 0;
  for (const { term, start, end } of termsAndCompoundsIn(text)) {
    if (!terms.includes(term) || end <= done) continue;
    const from = Math.max(start, done);
    pieces.push(
      { text: text.slice(done, from), matched: false },
      { text: text.slice(from, end), matched: true },
    );
    done = end;
  }
  return [...pieces, { text: text.slice(done), matched: false }];
}
