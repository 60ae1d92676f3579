/** A browser moves a slider as soon as a finger lands on it. Here it waits to see that this is not a scroll. */

export const selector = "#page";

const SLIDE_PIXELS = 6;

/**
 * @param {HTMLElement} root
 * @param {AbortSignal} signal
 */
export function mount(root, signal) {
  /** @type {{slider: HTMLInputElement, x: number, y: number, before: string, wanted: string} | undefined} */
  let undecided;
  let isScrolling = false;

  /** @param {PointerEvent} event */
  function press({ target: slider, pointerType, screenX: x, screenY: y }) {
    const isSlider = slider instanceof HTMLInputElement && slider.type === "range";
    isScrolling = false;
    undecided =
      isSlider && pointerType === "touch"
        ? { slider, x, y, before: slider.value, wanted: slider.value }
        : undefined;
  }

  /** @param {Event} event */
  function holdBack(event) {
    if (event.target !== undecided?.slider) return;
    event.stopPropagation();
    undecided.wanted = undecided.slider.value;
    undecided.slider.value = undecided.before;
  }

  function allow() {
    if (!undecided || isScrolling) return;
    const { slider, before, wanted } = undecided;
    undecided = undefined;
    if (wanted === before) return;
    slider.value = wanted;
    slider.dispatchEvent(new Event("input", { bubbles: true }));
  }

  /** @param {PointerEvent} event */
  function move({ screenX, screenY }) {
    if (!undecided) return;
    const [across, down] = [Math.abs(screenX - undecided.x), Math.abs(screenY - undecided.y)];
    if (across > Math.max(SLIDE_PIXELS, down)) allow();
  }

  const options = { signal, capture: true, passive: true };
  root.addEventListener("pointerdown", press, options);
  root.addEventListener("input", holdBack, options);
  root.addEventListener("pointermove", move, options);
  root.addEventListener("pointerup", allow, options);
  // The browser has taken the touch for a scroll, but may move the slider until the finger lifts.
  root.addEventListener("pointercancel", () => (isScrolling = true), options);
  for (const type of ["touchend", "touchcancel"])
    root.addEventListener(type, () => (undecided = undefined), options);
}
