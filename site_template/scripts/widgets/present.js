/** Present: a figure, trace or quiz on a lecture's screen. */

import { bringIntoView } from "../embed/host.js";
import { fillScreen } from "../present/screen.js";
import { clickerFor } from "../present/subjects.js";
import { find } from "../site.js";

export const selector = "figure[data-figure], [data-trace], [data-quiz]";

/**
 * @param {HTMLElement} root
 * @param {AbortSignal} signal
 */
export function mount(root, signal) {
  // A figure is presented as it stands. The others start afresh, from a copy that no widget has touched.
  const untouched = "figure" in root.dataset ? undefined : root.cloneNode(true);
  const button = fromTemplate("button");

  function present() {
    const subject = /** @type {HTMLElement} */ (untouched?.cloneNode(true) ?? root);
    const dialog = /** @type {HTMLDialogElement} */ (fromTemplate("dialog"));
    const showing = new AbortController();
    const place = standInFor(root);
    root.replaceWith(place);
    find(document, "#page").append(dialog);

    dialog.addEventListener("close", () => {
      showing.abort();
      dialog.remove();
      place.replaceWith(root);
      button.focus({ preventScroll: true });
      // Full screen changed the frame's size, and with it where its host is scrolled to.
      if ("embed" in document.documentElement.dataset) bringIntoView(root, "nearest");
    });
    fillScreen(dialog, subject, place, clickerFor(subject, showing.signal), showing.signal);
  }

  button.addEventListener("click", present, { signal });
  root.classList.add("presentable");
  root.prepend(button);
}

/** @param {string} selector */
function fromTemplate(selector) {
  /** @type {HTMLTemplateElement} */
  const template = find(document, "template[data-present]");
  return document.importNode(find(template.content, selector), true);
}

/** Keeps the page's height, and so the reader's place. @param {HTMLElement} element */
function standInFor(element) {
  const { height, marginTop, marginBottom } = getComputedStyle(element);
  const place = document.createElement("div");
  Object.assign(place.style, { height, marginTop, marginBottom });
  return place;
}
