/**
 * The two stylesheets of fonts: those that the first paint waits for, and the later ones. A page has a
 * disabled link to each, so that a copy in the store can take its place.
 */
import { canStore, isStored, readStored, store } from "./asset-store.js";

export const TOP_FONTS = "link[data-top-fonts]";
export const LATER_FONTS = "link[data-later-fonts]";

/** @param {Element} link */
const addressOf = (link) => link.getAttribute("href") ?? "";

/** @param {string} selector */
export async function applyIfStored(selector) {
  const link = document.querySelector(`${selector}[disabled]`);
  if (!link) return;
  const sheet = await readStored(addressOf(link));
  if (sheet) apply(link, sheet);
}

/**
 * Has the browser fetch a sheet, unless it is applied already.
 * @param {string} selector
 */
export async function enable(selector) {
  const link = /** @type {HTMLLinkElement | null} */ (document.querySelector(selector));
  if (!link || link.sheet) return;
  link.removeAttribute("disabled");
  await new Promise((resolve) => {
    for (const type of ["load", "error"]) link.addEventListener(type, resolve);
  });
}

/** Applies the sheets that are still waiting, and stores both for the next visit. */
export function loadFonts() {
  for (const selector of [TOP_FONTS, LATER_FONTS]) load(selector);
}

/** @param {string} selector */
async function load(selector) {
  await applyIfStored(selector);
  const link = document.querySelector(selector);
  if (!link || (!link.matches("[disabled]") && (await isStored(addressOf(link))))) return;
  const sheet = (await canStore(addressOf(link))) && (await download(addressOf(link)));
  if (sheet) apply(link, sheet);
  else enable(selector);
}

/**
 * @param {Element} link
 * @param {ArrayBuffer} sheet
 */
function apply(link, sheet) {
  if (!link.matches("[disabled]")) return;
  const style = document.createElement("style");
  Object.assign(style.dataset, /** @type {HTMLElement} */ (link).dataset);
  // The sheet names its font files from its own folder.
  style.textContent = new TextDecoder().decode(sheet).replaceAll('url("./', 'url("assets/');
  link.replaceWith(style);
}

/** @param {string} url */
async function download(url) {
  const sheet = await fetch(url)
    .then((response) => (response.ok ? response.arrayBuffer() : undefined))
    .catch(() => undefined);
  if (sheet) store(url, sheet);
  return sheet;
}
