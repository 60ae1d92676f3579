/** How tall a frame must be to show one part whole, at any width that its host may give it. */

import { find, findAll } from "../site.js";
import { showAlone } from "./parts.js";

const WIDTHS = [320, 360, 400, 440, 480, 540, 600, 660, 700, 740, 800, 900, 1000, 1200];
/** For what a quiz, exercise or cell adds once it is used. */
const FEEDBACK_HEIGHT = 120;

/**
 * Lays the page out again in a frame that nobody sees, with no scripts.
 * @param {HTMLElement} holder
 * @returns {Promise<(name: string) => number>} The height for a part.
 */
export async function prepareMeasuring(holder) {
  const frame = Object.assign(document.createElement("iframe"), { className: "embed-measure" });
  holder.append(frame);
  const page = /** @type {Document} */ (frame.contentDocument);
  page.write("<!doctype html><body>");
  page.close();
  const html = page.documentElement;
  Object.assign(html, { className: "js", lang: document.documentElement.lang, dir: document.dir });
  html.dataset.embed = "part";
  const sheets = findAll(document, "head > link[rel=stylesheet]:not([disabled])").map((sheet) =>
    sheet.cloneNode(),
  );
  const loads = sheets.map(
    (sheet) => new Promise((settle) => Object.assign(sheet, { onload: settle, onerror: settle })),
  );
  page.head.append(...sheets);
  await Promise.all(loads);

  const root = /** @type {HTMLElement} */ (find(document, "#page").cloneNode(true));
  for (const active of findAll(root, "script, iframe, video, audio")) active.remove();
  page.body.append(root.cloneNode(true));
  html.removeAttribute("data-embed");
  html.getBoundingClientRect(); // laying the whole page out starts its fonts loading
  await page.fonts.ready;
  html.dataset.embed = "part";

  return (name) => {
    const copy = /** @type {HTMLElement} */ (root.cloneNode(true));
    const part = find(copy, `article #${CSS.escape(name)}`);
    showAlone(part, copy);
    page.body.replaceChildren(copy);
    const heights = WIDTHS.map((width) => {
      frame.style.width = `${width}px`;
      return html.getBoundingClientRect().height;
    });
    return Math.ceil((Math.max(...heights) + (part.matches("figure") ? 0 : FEEDBACK_HEIGHT)) / 10) * 10;
  };
}
