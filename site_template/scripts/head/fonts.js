import { applyIfStored, enable, LATER_FONTS, TOP_FONTS } from "../font-sheets.js";

const MOST_WAIT_MS = 200;

/** @param {number} milliseconds */
const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/**
 * The store cannot answer at once. A page seen before, saved work or an LMS's launch page suggests a copy.
 * @param {{deliveryType?: string, type: string}} visit
 */
function mayBeStored(visit) {
  try {
    return localStorage.length > 0 || visit.deliveryType === "cache" || frameElement !== null;
  } catch {
    return false;
  }
}

/**
 * Only a link that the parser makes holds back the first paint and the page's scripts.
 * @param {string} selector
 */
function linkNow(selector) {
  const link = document.querySelector(selector);
  link?.remove();
  link?.removeAttribute("disabled");
  document.write(link?.outerHTML ?? "");
}

/**
 * Even inlined fonts take a moment to decode, and text shown before then would jump. Each font that comes
 * later has the whole page laid out again, so a return visit is not laid out until the store has answered.
 * @returns {Promise<unknown>} Settles when the fonts of the first paint have arrived.
 */
export function showTextWithItsFonts() {
  const { classList } = document.documentElement;
  const [visit] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  const inFolder = location.protocol === "file:";
  // The browser cannot scroll to a place in a page that is not laid out.
  const waitsForStore = visit?.type === "navigate" && !location.hash && !inFolder && mayBeStored(visit);
  classList.add("awaiting-fonts");
  classList.toggle("awaiting-layout", waitsForStore);
  if (inFolder) linkNow(LATER_FONTS);
  if (!waitsForStore) linkNow(TOP_FONTS);
  const stored = waitsForStore && Promise.all([TOP_FONTS, LATER_FONTS].map(applyIfStored));
  const topFonts = Promise.race([stored, pause(MOST_WAIT_MS)]).then(() => enable(TOP_FONTS));

  /** @param {Event} event */
  async function onLoad({ target }) {
    if (!(target instanceof Element && target.matches("link[data-first-fonts]"))) return;
    await topFonts;
    // The faces that swap are files.
    const inlined = [...document.fonts].filter(
      (face) => face.family.includes("Foghill") && face.display !== "swap",
    );
    await Promise.allSettled(inlined.map((face) => face.load()));
    classList.remove("awaiting-fonts", "awaiting-layout");
    dispatchEvent(new Event("foghill:first-fonts"));
  }
  for (const type of ["load", "error"]) document.addEventListener(type, onLoad, { capture: true });
  return topFonts;
}
