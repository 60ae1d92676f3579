/** A live figure: carries what the reader does to Python, and Python's answer back to the page. */

import { mountControls } from "../figure/controls.js";
import { Conversation } from "../figure/conversation.js";
import { Grips } from "../figure/grips.js";
import { mountLink, valuesInAddress } from "../figure/link.js";
import { mountReadouts, setText } from "../figure/readouts.js";
import { Stage, setAttribute } from "../figure/stage.js";
import { whileShown } from "../navigation/live-page.js";
import { remember } from "../navigation/places.js";
import { holdReady } from "../python/figure-python.js";
import { find, findAll, say } from "../site.js";

export const selector = "figure[data-figure]";

/**
 * @param {HTMLElement} root
 * @param {AbortSignal} signal
 */
export function mount(root, signal) {
  const stage = new Stage(find(root, ".figure-stage"), signal);
  const grips = new Grips(find(root, ".figure-grips"), send, signal);
  const showControls = mountControls(root, send, signal);
  const showReadouts = mountReadouts(root, signal);
  const showLink = mountLink(find(root, ".figure-link"), root.id, signal);
  const notice = find(root, ".figure-notice");
  let picture = stage.inView;
  let [live, used] = [false, false];

  const start = {
    ...JSON.parse(root.dataset.address ?? ""),
    id: root.id,
    layout: picture.dataset.layout,
    link: remember(root.id, linkNow) ?? valuesInAddress(root.id),
  };
  const conversation = new Conversation(start, show, fail);

  /** @returns {Record<string, string>} */
  function linkNow() {
    return start.link;
  }

  /** @param {import("../figure/conversation.js").FigureEvent} event */
  function send(event) {
    used = true;
    setAttribute(root, "data-settled", "false");
    if (!live) setText(notice, say("figure_waiting"));
    conversation.send(event);
  }

  /**
   * @param {import("../figure/conversation.js").Answer} answer
   * @param {boolean} caughtUp
   */
  function show(answer, caughtUp) {
    live = true;
    stage.draw(answer);
    grips.show(answer.grips, answer.size);
    showControls(answer, caughtUp);
    showReadouts(answer, used);
    showLink(answer.link);
    setText(notice, "");
    if (caughtUp) for (const stroke of findAll(root, ".is-sent")) stroke.remove();
    setAttribute(root, "data-settled", String(caughtUp && !answer.moving));
    root.dispatchEvent(new Event("figure-drawn", { bubbles: true }));
  }

  /** @param {unknown} error */
  function fail(error) {
    setText(notice, say("figure_failed"));
    reportError(error);
  }

  function showFirstGrips() {
    const { width, height } = picture.viewBox.baseVal;
    grips.show(JSON.parse(picture.dataset.grips ?? ""), [width, height]);
  }

  const resizes = new ResizeObserver(() => {
    if (stage.inView === picture) return;
    picture = stage.inView;
    if (!live) showFirstGrips();
    conversation.send(["layout", picture.dataset.layout]);
  });

  showFirstGrips();
  showLink(start.link);
  whileShown((shown) => {
    resizes.observe(stage.element);
    shown.addEventListener("abort", () => {
      resizes.disconnect();
      conversation.pause();
    });
    holdReady(conversation.resume());
  });
}
