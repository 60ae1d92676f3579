/** Pictures are drawn to fit, so that their text keeps its size. */

import { whileShown } from "../navigation/live-page.js";
import { PATIENCE_MS } from "./source.js";

/**
 * @param {HTMLElement} gauge
 * @param {() => void} redraw Called once the width has settled, far from the one that was last measured.
 * @returns {() => number} Measures the width, for a picture that is about to be drawn.
 */
export function watchWidth(gauge, redraw) {
  let [drawnWidth, settling] = [0, 0];
  const resizing = new ResizeObserver(() => {
    clearTimeout(settling);
    settling = window.setTimeout(() => {
      if (drawnWidth && Math.abs(gauge.clientWidth - drawnWidth) > 20) redraw();
    }, PATIENCE_MS);
  });
  whileShown((shown) => {
    resizing.observe(gauge);
    shown.addEventListener("abort", () => {
      resizing.disconnect();
      clearTimeout(settling);
    });
  });
  return () => {
    drawnWidth = gauge.clientWidth || 1;
    return drawnWidth;
  };
}
