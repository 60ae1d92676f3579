import { isStored } from "../asset-store.js";

/** Starts Python on its way once the stylesheet is here, without waiting for the page to be laid out. */
export function preloadPython() {
  /** @param {Event} event */
  async function onLoad({ target }) {
    const urls = target instanceof HTMLLinkElement && target.dataset.preloadAfter?.split(" ");
    if (!urls) return;
    const stored = await Promise.all(urls.map(isStored));
    for (const href of urls.filter((_, index) => !stored[index])) {
      const hint = { rel: "preload", as: "script", fetchPriority: "low", href };
      document.head.append(Object.assign(document.createElement("link"), hint));
    }
  }
  document.addEventListener("load", onLoad, { capture: true });
}
