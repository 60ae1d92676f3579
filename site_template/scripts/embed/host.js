/** All that an embedded page ever tells its host. The messages are Canvas's, and it listens for none. */

/** @param {{subject: string, height?: number}} message */
function tell(message) {
  if (parent !== window) parent.postMessage(message, "*");
}

/** @param {AbortSignal} signal */
export function reportHeight(signal) {
  // Unlike scrollHeight, the root's own box can be shorter than the frame, so the frame can shrink.
  const html = document.documentElement;
  const report = () =>
    tell({ subject: "lti.frameResize", height: Math.ceil(html.getBoundingClientRect().height) });
  const sizes = new ResizeObserver(report);
  sizes.observe(html);
  signal.addEventListener("abort", () => sizes.disconnect());
  // A browser holds back observers in a frame that is out of view.
  report();
  addEventListener("load", report, { signal });
}

export function askToScrollToTop() {
  tell({ subject: "lti.scrollToTop" });
}

const LOOK_EVERY_MS = 200;

/**
 * A frame is not told when its host scrolls, but an observer's first report says which part of it is in view.
 * @param {(part: DOMRectReadOnly) => void} onLook
 * @param {AbortSignal} signal
 */
export function watchPartInView(onLook, signal) {
  if (parent === window) return;
  const observer = new IntersectionObserver(([{ isIntersecting, intersectionRect }]) => {
    observer.disconnect();
    if (isIntersecting) onLook(intersectionRect);
  });
  const timer = setInterval(() => observer.observe(document.documentElement), LOOK_EVERY_MS);
  signal.addEventListener("abort", () => clearInterval(timer));
}

const REFITTING_MS = 1500;
let following = new AbortController();

/**
 * A frame that is as tall as its page cannot scroll, and a jump to an anchor does not reach its host. This
 * does. It is repeated while the host refits the frame, unless the reader takes over.
 * @param {Element} element
 * @param {ScrollLogicalPosition} block
 */
export function bringIntoView(element, block) {
  following.abort();
  const own = new AbortController();
  following = own;
  const { signal } = own;
  // In a task of its own, after any scrolling that the browser does for the same event.
  const scroll = () => setTimeout(() => signal.aborted || element.scrollIntoView({ block }));
  scroll();
  addEventListener("resize", scroll, { signal });
  for (const type of ["wheel", "pointerdown", "keydown"])
    addEventListener(type, () => own.abort(), { signal });
  setTimeout(() => own.abort(), REFITTING_MS);
}
