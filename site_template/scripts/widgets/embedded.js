/** A page opened with `?embed` or `?embed=NAME`. styles/embed.css has hidden the rest before this runs. */

import { carryUnsavedWork } from "../embed/frame-memory.js";
import { reportHeight } from "../embed/host.js";
import { mountLinks } from "../embed/links.js";
import { partsOf, showAlone } from "../embed/parts.js";
import { whileShown } from "../navigation/live-page.js";
import { say } from "../site.js";

export const selector = "[data-embed] #page";

/**
 * @param {HTMLElement} root
 * @param {AbortSignal} signal
 */
export function mount(root, signal) {
  const name = document.documentElement.dataset.embed;
  let shown = root;
  if (name && root.querySelector("article")) {
    const parts = partsOf(root);
    shown = parts.find((part) => part.name === name)?.element ?? explainUnknown(name, parts);
    showAlone(shown, root);
  }
  mountLinks(root, shown, signal);
  whileShown(carryUnsavedWork);
  whileShown(reportHeight);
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
