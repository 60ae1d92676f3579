/** The Embed control, which gives a teacher the HTML to paste into another site. */

import { prepareMeasuring } from "../embed/measuring.js";
import { partsOf } from "../embed/parts.js";
import { store } from "../progress/store.js";
import { find, pageData, say, site } from "../site.js";

export const selector = "[data-embed-control]";

const LESSON_HEIGHT = 800;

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
  const folder = new URL(site.course.url || ".", location.href);
  const parts = partsOf(find(document, "#page"));
  /** @type {((name: string) => number) | undefined} */
  let heightOf;

  function update() {
    const { slug, title } = pageData();
    const part = parts.find(({ name }) => name === choice.value);
    const query = part ? `?embed=${encodeURIComponent(part.name)}` : "?embed";
    const frame = tag("iframe", {
      src: new URL(`${encodeURIComponent(slug)}.html${query}`, folder).href,
      title: part ? `${title} · ${part.label}` : `${title} · ${site.course.title}`,
      width: "100%",
      height: String(part && heightOf ? heightOf(part.name) : LESSON_HEIGHT),
      style: "border: 0",
      allow: "fullscreen",
    });
    const script = tag("script", { src: new URL("embed.js", folder).href });
    box.value = withScript.checked ? `${script}\n${frame}` : frame;
    status.textContent = "";
  }

  async function open() {
    root.querySelector("iframe")?.remove();
    heightOf = await prepareMeasuring(root);
    update();
    dialog.showModal();
  }

  function copy() {
    box.select();
    status.textContent = say(document.execCommand("copy") ? "embed_copied" : "embed_copy_by_hand");
  }

  // A package's pages are behind its LMS's login.
  root.hidden = store.graded;
  find(root, ".embed-warning").hidden = !["", "localhost", "127.0.0.1", "[::1]"].includes(folder.hostname);
  choice.append(...parts.map(({ label, name }) => new Option(label, name)));
  dialog.addEventListener("change", update, { signal });
  find(root, "button").addEventListener("click", open, { signal });
  find(root, "[data-copy]").addEventListener("click", copy, { signal });
  find(root, "[data-close]").addEventListener("click", () => dialog.close(), { signal });
}

/**
 * @param {string} name
 * @param {Record<string, string>} attributes
 */
function tag(name, attributes) {
  const element = document.createElement(name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
  return element.outerHTML;
}
