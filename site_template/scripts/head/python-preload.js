import { isStored } from "../asset-store.js";

/**
 * Starts Python on its way once the stylesheets are here, without waiting for the page to be laid out.
 * @param {Promise<unknown>} topFonts
 */
export function preloadPython(topFonts) {
  /** @param {Event} event */
  async function onLoad({ target }) {
    const urls = target instanceof HTMLLinkElement && target.dataset.preloadAfter?.split(" ");
    if (!urls) return;
    const stored = await Promise.all(urls.map(isStored));
    await topFonts;
    for (const href of urls.filter((_, index) => !stored[index])) {
      const hint = { rel: "preload", as: "script", fetchPriority: "low", href };
      document.head.append(Object.assign(document.createElement("link"), hint));
    }
  }
  document.addEventListener("load", onLoad, { capture: true });
}
