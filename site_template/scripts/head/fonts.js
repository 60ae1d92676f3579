/**
 * The later fonts may be here already, and loading their further alphabets would download every one.
 * @param {FontFace} face
 */
function isOurLatinFace({ family, unicodeRange }) {
  return family.includes("Foghill") && /^U\+0*20-/i.test(unicodeRange);
}

/** Even inlined fonts take a moment to decode, and text shown before then would jump. */
export function showTextWithItsFonts() {
  const { classList } = document.documentElement;
  classList.add("awaiting-fonts");

  /** @param {Event} event */
  function onLoad({ target }) {
    if (!(target instanceof Element && target.matches("link[data-first-fonts]"))) return;
    const own = [...document.fonts].filter(isOurLatinFace);
    Promise.allSettled(own.map((face) => face.load())).then(() => classList.remove("awaiting-fonts"));
  }
  document.addEventListener("load", onLoad, { capture: true });
}
