import { applyFontsAtHand } from "../later-fonts.js";

const MOST_WAIT_MS = 200;

/** @param {number} milliseconds */
const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/**
 * Even inlined fonts take a moment to decode, and text shown before then would jump. Each font that comes
 * later has the whole page laid out again, so those that are at hand are waited for too.
 */
export function showTextWithItsFonts() {
  const { classList } = document.documentElement;
  const [visit] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  classList.add("awaiting-fonts");
  // The browser cannot scroll to a place in a page that is not laid out.
  classList.toggle("awaiting-layout", visit?.type === "navigate" && !location.hash);
  const atHand = pause(0).then(applyFontsAtHand); // by then the rest of the head has been read

  /** @param {Event} event */
  async function onLoad({ target }) {
    if (!(target instanceof Element && target.matches("link[data-first-fonts]"))) return;
    await Promise.race([atHand, pause(MOST_WAIT_MS)]);
    // The faces that swap are files.
    const inlined = [...document.fonts].filter(
      (face) => face.family.includes("Foghill") && face.display !== "swap",
    );
    await Promise.allSettled(inlined.map((face) => face.load()));
    classList.remove("awaiting-fonts", "awaiting-layout");
    dispatchEvent(new Event("foghill:first-fonts"));
  }
  for (const type of ["load", "error"]) document.addEventListener(type, onLoad, { capture: true });
}
