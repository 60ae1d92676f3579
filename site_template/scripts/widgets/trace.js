import { remember } from "../navigation/places.js";
import { find, findAll } from "../site.js";

export const selector = "[data-trace]";

/**
 * @param {HTMLElement} root
 * @param {AbortSignal} signal
 */
export function mount(root, signal) {
  const { current, show } = stepThrough(root, signal);
  show(remember(root.id, current) ?? 0);
}

/**
 * Every frame is already in the page, so stepping only chooses the one to show.
 * @param {HTMLElement} root
 * @param {AbortSignal} signal
 */
export function stepThrough(root, signal) {
  const frames = findAll(root, ".trace-frame");
  const buttons = findAll(root, "[data-step]");
  const current = () => frames.findIndex((frame) => frame.classList.contains("current"));

  /** @param {number} index */
  function show(index) {
    const [before, frame] = [frames[current()], frames[index]];
    if (!frame || frame === before) return;
    if (before.contains(document.activeElement)) root.focus({ preventScroll: true });
    before.classList.remove("current");
    frame.classList.add("current");
    // Not `disabled`, which would drop the keyboard's focus at either end.
    for (const button of buttons)
      button.setAttribute("aria-disabled", String(!frames[index + Number(button.dataset.step)]));
    find(root, "[data-counter]").textContent = `${index + 1} / ${frames.length}`;
    const spoken = [".trace-number", ".trace-narration"].map((part) => find(frame, part).textContent);
    find(root, "[data-announcement]").textContent = spoken.join(". ");
  }

  /** @param {KeyboardEvent} event */
  function onKey(event) {
    const target = /** @type {HTMLElement} */ (event.target);
    const scrollsSideways = target !== root && target.scrollWidth > target.clientWidth;
    if (event.altKey || event.ctrlKey || event.metaKey || scrollsSideways) return;
    const forward = getComputedStyle(root).direction === "rtl" ? -1 : 1;
    const index = {
      ArrowLeft: current() - forward,
      ArrowRight: current() + forward,
      Home: 0,
      End: frames.length - 1,
    }[event.key];
    if (index === undefined) return;
    event.preventDefault();
    show(index);
  }

  for (const button of buttons) {
    button.addEventListener("click", () => show(current() + Number(button.dataset.step)), { signal });
  }
  root.addEventListener("keydown", onKey, { signal });
  return { current, show };
}
