import { canStore, isStored, readStored, store } from "./asset-store.js";

/** Applies the stylesheet of the fonts that the first paint did not wait for, from the store if it is there. */
export async function loadLaterFonts() {
  const link = document.querySelector("link[data-later-fonts]");
  const url = link?.getAttribute("href");
  if (!link || !url) return;
  // head/fonts.js loads every face that it finds, so these must not be among them.
  if (document.documentElement.classList.contains("awaiting-fonts")) {
    await new Promise((resolve) => addEventListener("foghill:first-fonts", resolve));
  }
  const kept = (await isStored(url)) && (await readStored(url));
  const sheet = kept || ((await canStore(url)) && (await download(url)));
  if (!sheet) return link.removeAttribute("disabled");
  const style = document.createElement("style");
  style.dataset.laterFonts = "";
  // The sheet names its font files from its own folder.
  style.textContent = new TextDecoder().decode(sheet).replaceAll('url("./', 'url("assets/');
  link.before(style);
}

/** @param {string} url */
async function download(url) {
  const sheet = await fetch(url)
    .then((response) => (response.ok ? response.arrayBuffer() : undefined))
    .catch(() => undefined);
  if (sheet) store(url, sheet);
  return sheet;
}
