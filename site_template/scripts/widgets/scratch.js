/** A cell for trying an idea, within reach from anywhere on a page with Python. */

import { runnable } from "../cells/runnable.js";
import { watchPartInView } from "../embed/host.js";
import { whileShown } from "../navigation/live-page.js";
import { find } from "../site.js";

export const selector = "[data-scratch]";

/**
 * @param {HTMLElement} root
 * @param {AbortSignal} signal
 */
export function mount(root, signal) {
  const toggle = find(root, "[aria-controls]");
  const panel = find(root, ".scratch-panel");
  /** @type {ReturnType<typeof runnable> | undefined} */
  let cell;

  /** @param {boolean} open */
  function setOpen(open) {
    panel.hidden = !open;
    toggle.setAttribute("aria-expanded", String(open));
    // Most readers never open it, so the cell is made only now.
    const template = open && panel.querySelector("template");
    if (template) {
      template.replaceWith(template.content);
      cell = runnable(find(panel, "[data-cell]"), signal, { isScratch: true });
    }
    // Code that went on unseen would hold up every cell, with its Stop out of sight.
    if (!open) cell?.stop();
    (open ? find(panel, "textarea") : toggle).focus({ preventScroll: true });
  }

  /** The corner of a frame that is as tall as its lesson is far out of view. @param {DOMRectReadOnly} part */
  function keepInView({ bottom, height }) {
    root.style.setProperty("--below-view", `${Math.round(document.documentElement.clientHeight - bottom)}px`);
    root.style.setProperty("--view-height", `${Math.round(height)}px`);
  }

  whileShown((shown) => watchPartInView(keepInView, shown));
  toggle.addEventListener("click", () => setOpen(Boolean(panel.hidden)), { signal });
  find(panel, "[data-close]").addEventListener("click", () => setOpen(false), { signal });
  panel.addEventListener("keydown", ({ key }) => key === "Escape" && setOpen(false), { signal });
}
