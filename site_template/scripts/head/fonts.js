/** Even inlined fonts take a moment to decode, and text shown before then would jump. */
export function showTextWithItsFonts() {
  const { classList } = document.documentElement;
  classList.add("awaiting-fonts");

  /** @param {Event} event */
  function onLoad({ target }) {
    if (!(target instanceof Element && target.matches("link[data-first-fonts]"))) return;
    const own = [...document.fonts].filter((face) => face.family.includes("Foghill"));
    Promise.allSettled(own.map((face) => face.load())).then(() => {
      classList.remove("awaiting-fonts");
      dispatchEvent(new Event("foghill:first-fonts"));
    });
  }
  document.addEventListener("load", onLoad, { capture: true });
}
