/** Under `foghill serve`: brings a change of the prose into the page, and leaves its widgets running. */

import { find, findAll } from "../site.js";
import { currentPage } from "./live-page.js";

const PROSE = "article.prose";

/** @type {WeakMap<object, Element>} Each page's last version, as no widget has touched it. */
const versions = new WeakMap();

/**
 * @param {Document} next
 * @returns {boolean} False if more than plain prose has changed. The page must then be swapped.
 */
export function patchProse(next) {
  const page = currentPage();
  const after = /** @type {Element} */ (find(next, "#page").cloneNode(true));
  for (const each of findAll(after, "noscript, template[shadowrootmode]")) each.remove(); // as `sourceOf` does
  after.normalize();
  const before =
    versions.get(page) ?? Object.assign(next.createElement("div"), { innerHTML: page.source ?? "" });
  versions.set(page, after);
  const copies = [page.element, before, after];
  const [shown, was, now] = copies.map((each) => each.querySelector(PROSE));
  // A query, such as ?embed, takes parts out of the page.
  if (!(shown && was && now) || location.search) return false;

  // The search index and the notebook hold the prose too. Their addresses are read only when they are wanted.
  const { notebook } = JSON.parse(find(after, "#page-data").textContent);
  const index = after.querySelector("[data-search]")?.getAttribute("data-search") ?? "";
  for (const each of copies) {
    const data = find(each, "#page-data");
    data.textContent = JSON.stringify({ ...JSON.parse(data.textContent), notebook });
    each.querySelector("[data-search]")?.setAttribute("data-search", index);
  }
  const hasSameGlossary = page.element.dataset.glossary === after.getAttribute("data-glossary");
  return hasSameGlossary && around(before, was) === around(after, now) && patch(shown, was, now);
}

/** The HTML of a page without its prose. @param {Element} page @param {Element} prose */
function around(page, prose) {
  const gap = new Text();
  prose.replaceWith(gap);
  const html = page.innerHTML;
  gap.replaceWith(prose);
  return html;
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
  for (const each of now) live.insertBefore(each.cloneNode(true), following);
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
