/** The dialog that fills the screen, and enlarges what is in it to fit. */

import { find, findAll } from "../site.js";

/** @type {Record<string, 1 | -1 | undefined>} */
const CLICKER = { PageDown: 1, PageUp: -1 };
/** Of a figure's or a trace's parts, in styles/present.css. */
const ARRANGEMENTS = ["stacked", "wide", "narrow"];
const BROWSER_BARS = 160;

/**
 * @param {HTMLDialogElement} dialog From parts/present.html.
 * @param {HTMLElement} subject
 * @param {HTMLElement} place Where it was in the page.
 * @param {import("./subjects.js").Clicker} step
 * @param {AbortSignal} signal Fires when the dialog has closed.
 */
export function fillScreen(dialog, subject, place, step, signal) {
  const [whole, room, holder] = ["screen", "room", "subject"].map((part) => find(dialog, `.present-${part}`));

  const scaleToFit = () =>
    Math.min(room.clientWidth / holder.offsetWidth, room.clientHeight / holder.offsetHeight);

  /** The size of the labels, times the share of the room that is filled. @param {string} arrangement */
  function meritOf(arrangement) {
    holder.dataset.arrangement = arrangement;
    /** @type {SVGSVGElement[]} */
    const pictures = findAll(subject, ".figure-stage > svg");
    const sizes = pictures.map((svg) => svg.clientWidth / svg.viewBox.baseVal.width);
    const scale = scaleToFit();
    const filled =
      (scale ** 2 * holder.offsetWidth * holder.offsetHeight) / (room.clientWidth * room.clientHeight);
    return scale * (sizes.length ? Math.max(...sizes) : 1) * filled;
  }

  function arrange() {
    const isLandscape = room.clientWidth > room.clientHeight;
    const merits = (isLandscape ? ARRANGEMENTS : ARRANGEMENTS.slice(0, 1)).map(meritOf);
    holder.dataset.arrangement = ARRANGEMENTS[merits.indexOf(Math.max(...merits))];
  }

  /** @param {{target: Element}[]} resized */
  function fit(resized) {
    if (subject.matches("figure") && resized.some(({ target }) => target === room)) arrange();
    // A hair less than fits, so that rounding brings no scroll bar.
    holder.style.scale = String(Math.max(1, scaleToFit() - 0.01));
  }

  /** @param {KeyboardEvent} event */
  function onKey(event) {
    const direction = CLICKER[event.key];
    if (!direction || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    event.stopPropagation();
    step(direction);
  }

  holder.append(subject);
  dialog.showModal();
  (subject.hasAttribute("tabindex") ? subject : room).focus({ preventScroll: true });
  // A host that fits its frame to the lesson makes it taller than any screen.
  if (innerHeight > screen.availHeight) {
    const height = screen.availHeight - BROWSER_BARS;
    const top = Math.min(place.getBoundingClientRect().top, innerHeight - height);
    Object.assign(dialog.style, { top: `${Math.max(0, top)}px`, height: `${height}px` });
    dialog.scrollIntoView({ block: "nearest" });
  }
  // Where this is refused, the dialog still fills the window.
  if (document.fullscreenEnabled) whole.requestFullscreen().catch(() => {});

  // In the next frame, since arranging changes sizes that are being observed.
  const sizes = new ResizeObserver((resized) => requestAnimationFrame(() => fit(resized)));
  fit([{ target: room }]);
  sizes.observe(room);
  sizes.observe(holder);
  signal.addEventListener("abort", () => sizes.disconnect());
  addEventListener("keydown", onKey, { signal, capture: true });
  whole.addEventListener("fullscreenchange", () => document.fullscreenElement || dialog.close(), { signal });
  find(dialog, ".present-bar [data-close]").addEventListener("click", () => dialog.close(), { signal });
}
