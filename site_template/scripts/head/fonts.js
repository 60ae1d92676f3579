import { loadLaterFonts } from "./later-fonts.js";

/**
 * Even inlined fonts take a moment to decode, and text shown before then would jump. The later fonts wait
 * their turn, so that they take none of a slow line from the first paint.
 */
export function showTextWithItsFonts() {
  const { classList } = document.documentElement;
  classList.add("awaiting-fonts");

  /** @param {Event} event */
  function onLoad({ target }) {
    if (!(target instanceof Element && target.matches("link[data-first-fonts]"))) return;
    const own = [...document.fonts].filter((face) => face.family.includes("Foghill"));
    Promise.allSettled(own.map((face) => face.load())).then(() => {
      classList.remove("awaiting-fonts");
      loadLaterFonts();
    });
  }
  document.addEventListener("load", onLoad, { capture: true });
}
