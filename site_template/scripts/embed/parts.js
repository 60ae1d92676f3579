/** The things in a lesson that can be embedded alone. */

import { find, findAll, say } from "../site.js";

const KINDS = ["figure", "trace", "quiz", "exercise", "cell"];

/**
 * A figure that a learner's code drives comes only with its exercise.
 * @param {HTMLElement} page
 */
export function partsOf(page) {
  const selectors = KINDS.map((kind) => `article [data-${kind}][id]:not([data-driven])`);
  return findAll(page, selectors.join()).map((element) => {
    const kind = KINDS.find((each) => each in element.dataset);
    return { element, name: element.id, label: say(`embed_${kind}`, { name: element.id }) };
  });
}

/**
 * Marks the one part that styles/embed.css shows. The other cells stay in the page, unseen, since this part
 * may need them. The other figures would only take time.
 * @param {HTMLElement} part
 * @param {HTMLElement} page
 */
export function showAlone(part, page) {
  const article = find(page, "article");
  const place = [...article.children].find((child) => child.contains(part));
  if (place !== part) article.insertBefore(part, place ?? null);
  part.classList.add("embedded");
  for (const figure of findAll(article, "[data-figure]")) if (!part.contains(figure)) figure.remove();
  page.classList.toggle("embeds-work", part.matches("[data-quiz], [data-exercise], [data-cell]"));
}
