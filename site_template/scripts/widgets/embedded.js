/** A page opened with `?embed` or `?embed=NAME`. styles/embed.css has hidden the rest before this runs. */

import { askToScrollToTop, reportHeight } from "../embed/host.js";
import { partsOf } from "../embed/parts.js";
import { isPlainClick } from "../navigation/clicks.js";
import { whileShown } from "../navigation/live-page.js";
import { FOLDER, findAll, say } from "../site.js";

export const selector = "[data-embed] #page";

/**
 * @param {HTMLElement} root
 * @param {AbortSignal} signal
 */
export function mount(root, signal) {
  const name = document.documentElement.dataset.embed;
  const article = root.querySelector("article");
  const shown = name && article ? showAlone(name, root, article) : root;

  /** @param {HTMLAnchorElement} link */
  function keepEmbedded(link) {
    if (link.target || link.download || !link.matches("a[href]:not(.figure-link)")) return;
    if (!link.href.startsWith(FOLDER)) {
      // Most sites refuse to be framed. A sandbox may refuse a new tab.
      if (link.protocol.startsWith("http") && origin !== "null") link.target = "_blank";
    } else if (link.pathname.endsWith(".html")) {
      const anchor = CSS.escape(decodeURIComponent(link.hash.slice(1)));
      const isInView = link.pathname === location.pathname && anchor && shown.querySelector(`#${anchor}`);
      if (!isInView) link.search = "?embed";
    }
  }

  /** Widgets add links of their own after this one is mounted. @param {MouseEvent} event */
  function onClick(event) {
    const link = event.target instanceof Element && event.target.closest("a");
    if (!(link instanceof HTMLAnchorElement) || !isPlainClick(event)) return;
    keepEmbedded(link);
    if (link.search === "?embed" && !link.hash) askToScrollToTop();
  }

  for (const link of findAll(root, "a")) if (link instanceof HTMLAnchorElement) keepEmbedded(link);
  root.addEventListener("click", onClick, { signal, capture: true });
  whileShown(reportHeight);
}

/**
 * The other cells stay in the page, unseen, since this part may need them. The other figures would only
 * take time.
 * @param {string} name
 * @param {HTMLElement} root
 * @param {HTMLElement} article
 */
function showAlone(name, root, article) {
  const parts = partsOf(root);
  const shown = parts.find((part) => part.name === name)?.element ?? explainUnknown(name, parts);
  const place = [...article.children].find((child) => child.contains(shown));
  if (place !== shown) article.insertBefore(shown, place ?? null);
  shown.classList.add("embedded");
  for (const figure of findAll(article, "[data-figure]")) if (!shown.contains(figure)) figure.remove();
  root.classList.toggle("embeds-work", shown.matches("[data-quiz], [data-exercise], [data-cell]"));
  return shown;
}

/**
 * @param {string} name
 * @param {ReturnType<typeof partsOf>} parts
 */
function explainUnknown(name, parts) {
  const panel = Object.assign(document.createElement("div"), { className: "panel", role: "alert" });
  const list = document.createElement("ul");
  for (const part of [{ name: "", label: say("embed_lesson") }, ...parts]) {
    const href = part.name ? `?embed=${encodeURIComponent(part.name)}` : "?embed";
    const link = Object.assign(document.createElement("a"), {
      href,
      target: "_self",
      textContent: part.label,
    });
    list.appendChild(document.createElement("li")).append(link);
  }
  panel.append(say("embed_unknown", { name }), list);
  return panel;
}
