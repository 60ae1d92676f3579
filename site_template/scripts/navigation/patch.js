/** Under `foghill serve`: brings a change of the prose into the page, and leaves its widgets running. */

import { find, findAll } from "../site.js";
import { currentPage } from "./live-page.js";
import { sourceOf } from "./swap.js";

const PROSE = "article.prose";

/**
 * @param {Document} next
 * @returns {boolean} False if more than plain prose has changed. The page must then be swapped.
 */
export function patchProse(next) {
  const page = currentPage();
  const source = sourceOf(next);
  const [before, after] = [page.source ?? "", source].map(parse);
  const prose = [page.element, before, after].flatMap((each) => findAll(each, PROSE));
  // A query, such as ?embed, takes parts out of the page.
  if (location.search || prose.length !== 3 || !page.element.querySelector("[data-search]")) return false;

  for (const each of prose.slice(1)) each.remove();
  // The search index and the notebook hold the prose too. Their addresses are read only when they are wanted.
  const { notebook } = JSON.parse(find(after, "#page-data").textContent);
  const { search } = find(after, "[data-search]").dataset;
  for (const each of [page.element, before, after]) {
    const data = find(each, "#page-data");
    data.textContent = JSON.stringify({ ...JSON.parse(data.textContent), notebook });
    find(each, "[data-search]").dataset.search = search;
  }
  page.source = source;
  return before.isEqualNode(after) && patch(prose[0], prose[1], prose[2]);
}

/** @param {string} html */
function parse(html) {
  return Object.assign(document.createElement("template"), { innerHTML: html }).content;
}

/**
 * Gives `live`, which was made from `before`, the children of `after`.
 * @param {Node} live
 * @param {Node} before
 * @param {Node} after
 * @returns {boolean}
 */
function patch(live, before, after) {
  const [shown, was, now] = [live, before, after].map((each) => [...each.childNodes]);
  if (shown.length !== was.length) return false;
  /** @type {ChildNode | null} */
  let following = null;
  while (was.length && now.length && was[was.length - 1].isEqualNode(now[now.length - 1])) {
    [following] = [shown, was, now].map((each) => each.pop() ?? null);
  }
  while (was.length && now.length && was[0].isEqualNode(now[0])) {
    for (const each of [shown, was, now]) each.shift();
  }
  // One paragraph that has changed keeps its links, which a widget may have taken over.
  if (was.length === 1 && now.length === 1 && isSameWrapper(was[0], now[0])) {
    return patch(shown[0], was[0], now[0]);
  }
  if (![...was, ...now].every(isPlain)) return false;
  for (const each of shown) each.remove();
  for (const each of now) live.insertBefore(each, following);
  return true;
}

/** @param {Node} was @param {Node} now */
function isSameWrapper(was, now) {
  return (
    was instanceof HTMLElement && isPlain(was.cloneNode()) && was.cloneNode().isEqualNode(now.cloneNode())
  );
}

/** No widget has a use for it, or for anything in it. @param {Node} node @returns {boolean} */
function isPlain(node) {
  if (!(node instanceof Element)) return true;
  const isMarked = node.getAttributeNames().some((name) => name === "id" || name.startsWith("data-"));
  return !isMarked && !node.matches("a[href*='#'], input, template") && [...node.children].every(isPlain);
}
