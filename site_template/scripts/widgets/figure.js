/** A live figure: carries what the reader does to Python, and Python's answer back to the page. */

import { mountControls } from "../figure/controls.js";
import { askFigureWorker, Conversation } from "../figure/conversation.js";
import { buildDesk } from "../figure/desk.js";
import { Grips } from "../figure/grips.js";
import { mountLearnerCode } from "../figure/learner-code.js";
import { mountLink, valuesInAddress } from "../figure/link.js";
import { mountReadouts, setText } from "../figure/readouts.js";
import { CodeProblem } from "../figure/sandbox.js";
import { Stage, setAttribute } from "../figure/stage.js";
import { keepingText } from "../figure/text-box.js";
import { whileShown } from "../navigation/live-page.js";
import { remember } from "../navigation/places.js";
import { holdReady } from "../python/figure-python.js";
import { find, findAll, say } from "../site.js";

export const selector = "figure[data-figure]";

const WORDS = ".figure-readouts output, .figure-reference, .figure-status > span";

/**
 * @param {HTMLElement} root
 * @param {AbortSignal} signal
 */
export function mount(root, signal) {
  const stage = new Stage(find(root, ".figure-stage"), signal);
  const grips = new Grips(find(root, ".figure-grips"), send, signal);
  const desk = mountDesk(root, stage, send, signal);
  const learnerCode = mountLearnerCode(root, { switchTo, showFirstFrame }, signal);
  const firstPictures = stage.pictures.map((svg) => ({ svg, children: [...svg.childNodes] }));
  const firstWords = findAll(root, WORDS).map((part) => ({ part, text: part.textContent }));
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
  const conversation = new Conversation(start, learnerCode.ask, show, fail);
  conversation.snapshot = remember(`${root.id} held`, () => conversation.snapshot);
  // A figure in an exercise needs a worker of its own, so it rests on its first picture until it is used.
  let awake = !learnerCode.isDriven || Object.keys(start.link).length > 0;

  /** @returns {Record<string, string>} */
  function linkNow() {
    return start.link;
  }

  /** @param {import("../figure/conversation.js").FigureEvent} event */
  function send(event) {
    [used, awake] = [true, true];
    setAttribute(root, "data-settled", "false");
    if (!live) setText(notice, say("figure_waiting"));
    conversation.send(event);
  }

  /** @param {import("../figure/conversation.js").Ask} ask */
  function switchTo(ask) {
    [used, awake] = [true, true];
    setAttribute(root, "data-settled", "false");
    setText(notice, say("figure_running"));
    conversation.switchTo(ask);
  }

  /**
   * @param {import("../figure/conversation.js").Answer} answer
   * @param {boolean} caughtUp
   */
  function show(answer, caughtUp) {
    live = true;
    stage.draw(answer);
    grips.show(answer.grips, answer.size);
    desk.show(answer, caughtUp, used);
    learnerCode.showProblem();
    showLink(answer.link);
    setText(notice, "");
    if (caughtUp) for (const stroke of findAll(root, ".is-sent")) stroke.remove();
    setAttribute(root, "data-settled", String(caughtUp && !answer.moving));
    root.dispatchEvent(new Event("figure-drawn", { bubbles: true }));
  }

  /** @param {unknown} error */
  function fail(error) {
    for (const button of findAll(root, "[data-play]")) setText(button, button.dataset.play ?? "");
    if (error instanceof CodeProblem) {
      learnerCode.showProblem(error);
      setText(notice, "");
      setAttribute(root, "data-settled", "true");
    } else {
      setText(notice, say("figure_failed"));
      reportError(error);
    }
  }

  function showFirstFrame() {
    desk.rebuild();
    for (const { svg, children } of firstPictures) svg.replaceChildren(...children);
    for (const { part, text } of firstWords) setText(part, text);
    showFirstGrips();
  }

  function showFirstGrips() {
    const { width, height } = picture.viewBox.baseVal;
    grips.show(JSON.parse(picture.dataset.grips ?? ""), [width, height]);
  }

  const resizes = new ResizeObserver(() => {
    if (stage.inView === picture) return;
    picture = stage.inView;
    if (!live) showFirstGrips();
    if (awake) conversation.send(["layout", picture.dataset.layout]);
    else start.layout = picture.dataset.layout;
  });

  showFirstGrips();
  showLink(start.link);
  whileShown((shown) => {
    resizes.observe(stage.element);
    shown.addEventListener("abort", () => {
      resizes.disconnect();
      conversation.pause();
    });
    conversation.resume();
    if (!awake) setAttribute(root, "data-settled", "true");
    else if (conversation.ask === askFigureWorker) holdReady(conversation.flush());
    else conversation.flush();
  });
}

/**
 * The readouts and controls. They are replaced when a learner's change to the source alters them.
 * @param {HTMLElement} root
 * @param {Stage} stage
 * @param {import("../figure/grips.js").Send} send
 * @param {AbortSignal} signal
 */
function mountDesk(root, stage, send, signal) {
  const holder = root.querySelector(".figure-desk");
  const original = {
    children: [...(holder?.children ?? [])],
    description: stage.inView.getAttribute("aria-label"),
  };
  let mounted = new AbortController();
  let showControls = mountControls(root, send, mounted.signal);
  let showReadouts = mountReadouts(root, mounted.signal);
  /** @type {string | undefined} */
  let shown;
  signal.addEventListener("abort", () => mounted.abort());

  /** @param {import("../figure/desk.js").Desk} [desk] None means the original. */
  function rebuild(desk) {
    if (JSON.stringify(desk) === shown) return;
    shown = JSON.stringify(desk);
    keepingText(root, () =>
      holder?.replaceChildren(...(desk ? buildDesk(desk, root.id) : original.children)),
    );
    for (const svg of stage.pictures)
      setAttribute(svg, "aria-label", desk?.description || original.description || "");
    mounted.abort();
    mounted = new AbortController();
    showControls = mountControls(root, send, mounted.signal);
    showReadouts = mountReadouts(root, mounted.signal);
  }

  /**
   * @param {import("../figure/conversation.js").Answer} answer
   * @param {boolean} caughtUp
   * @param {boolean} announce
   */
  function show(answer, caughtUp, announce) {
    rebuild(answer.desk);
    showControls(answer, caughtUp);
    showReadouts(answer, announce);
  }

  return { rebuild, show };
}
