/** The Embed control, which gives a teacher the HTML to paste into another site. */

import { copyCode, embedCode, isUnpublished } from "../embed/code.js";
import { prepareMeasuring } from "../embed/measuring.js";
import { partsOf } from "../embed/parts.js";
import { store } from "../progress/store.js";
import { find, pageData, site } from "../site.js";

export const selector = "[data-embed-control]";

/**
 * @param {HTMLElement} root
 * @param {AbortSignal} signal
 */
export function mount(root, signal) {
  /** @type {HTMLDialogElement} */
  const dialog = find(root, "dialog");
  /** @type {HTMLSelectElement} */
  const choice = find(root, "select");
  /** @type {HTMLInputElement} */
  const withScript = find(root, "input");
  /** @type {HTMLTextAreaElement} */
  const box = find(root, "textarea");
  const status = find(root, "[role=status]");
  const parts = partsOf(find(document, "#page"));
  /** @type {((name: string) => number) | undefined} */
  let heightOf;

  function update() {
    const { slug, title } = pageData();
    const part = parts.find(({ name }) => name === choice.value);
    box.value = embedCode(slug, `${title} · ${part ? part.label : site.course.title}`, {
      part: part?.name,
      height: part && heightOf?.(part.name),
      withScript: withScript.checked,
    });
    status.textContent = "";
  }

  async function open() {
    root.querySelector("iframe")?.remove();
    heightOf = await prepareMeasuring(root);
    update();
    dialog.showModal();
  }

  // A package's pages are behind its LMS's login.
  root.hidden = store.graded;
  find(root, ".embed-warning").hidden = !isUnpublished();
  choice.append(...parts.map(({ label, name }) => new Option(label, name)));
  dialog.addEventListener("change", update, { signal });
  find(root, "button").addEventListener("click", open, { signal });
  find(root, "[data-copy]").addEventListener("click", () => copyCode(box, status), { signal });
  find(root, "[data-close]").addEventListener("click", () => dialog.close(), { signal });
}
