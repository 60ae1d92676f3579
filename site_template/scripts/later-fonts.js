/** The stylesheet of the fonts that a first visit's first paint does not wait for. */
import { canStore, readStored, store } from "./asset-store.js";

/** The link to it, until it has been applied. */
function waitingLink() {
  const first = document.querySelector("[data-later-fonts]");
  return first?.matches("link[disabled]") ? first : undefined;
}

/** Applies it if that takes no download: from the store, or from the folder that the page is in. */
export async function applyFontsAtHand() {
  const link = waitingLink();
  if (!link) return;
  if (location.protocol === "file:") return enable(link);
  const sheet = await readStored(link.getAttribute("href") ?? "");
  if (sheet) apply(sheet);
}

export async function loadLaterFonts() {
  await applyFontsAtHand();
  const link = waitingLink();
  if (!link) return;
  const url = link.getAttribute("href") ?? "";
  const sheet = (await canStore(url)) && (await download(url));
  return sheet ? apply(sheet) : enable(link);
}

/** @param {Element} link */
function enable(link) {
  link.removeAttribute("disabled");
  return new Promise((resolve) => link.addEventListener("load", resolve));
}

/** @param {ArrayBuffer} sheet */
function apply(sheet) {
  const style = document.createElement("style");
  style.dataset.laterFonts = "";
  // The sheet names its font files from its own folder.
  style.textContent = new TextDecoder().decode(sheet).replaceAll('url("./', 'url("assets/');
  waitingLink()?.before(style);
}

/** @param {string} url */
async function download(url) {
  const sheet = await fetch(url)
    .then((response) => (response.ok ? response.arrayBuffer() : undefined))
    .catch(() => undefined);
  if (sheet) store(url, sheet);
  return sheet;
}
