/** A figure's side of its talk with Python: one request at a time, and nothing the reader does is lost. */

import { currentPage, livePages } from "../navigation/live-page.js";
import { callFigures } from "../python/figure-python.js";

/**
 * @typedef {[kind: string, ...details: unknown[]]} FigureEvent
 * @typedef {object} Answer
 * @property {string} layout
 * @property {[number, number]} size
 * @property {(string | Element | number)[]} parts The toolkit's markup, a sanitised element, or
 *   the place of a part in the last answer.
 * @property {import("./grips.js").Grip[]} grips
 * @property {boolean} offPlot
 * @property {Record<string, string>} readouts
 * @property {Record<string, string>} reference The solution's readouts, where they differ.
 * @property {string} status
 * @property {Record<string, {position: any, text: string}>} controls
 * @property {Record<string, string>} link
 * @property {number | null} playing
 * @property {boolean} moving
 * @property {boolean} fullSpeed Play wants the time between frames too.
 * @property {string | null} [snapshot] The held data, if that has changed.
 * @property {import("./desk.js").Desk} [desk] Given if the figure's source was changed.
 *
 * @typedef {Answer | {undrawn: true}} Reply Work between frames gives no picture.
 * @typedef {(request: object) => Promise<Reply>} Ask
 */

/** @type {Ask} */
export const askFigureWorker = (request) => callFigures("pycore.drawing.live:respond", request);

/** The events that still make sense when other code takes over the figure. */
const MOVES = ["layout", "set", "grab", "drag", "nudge"];

/** More work is begun only if it should end this soon after the last frame, so that the next is on time. */
const WORK_ENDS_BY_MS = 18;
/** Where pictures keep taking longer than a frame, Play at full speed draws fewer, and works meanwhile. */
const SLOW_DEVICE = { pictureMs: 16, inARow: 3, workSeconds: 0.25 };

export class Conversation {
  /** @type {FigureEvent[]} */
  #queue = [];
  /** @type {FigureEvent[]} */
  #sent = [];
  #fresh = true;
  #busy = false;
  #frame = 0;
  #lastTick = 0;
  #slowPictures = 0;
  #paused = false;
  #page = currentPage().id;
  /** @type {string | null | undefined} Only ever from the figures' worker, and only ever sent back to it. */
  snapshot;

  /**
   * @param {{id: string, module: string, name: string, layout: string, link: Record<string, string>}} start
   * @param {Ask} ask
   * @param {(answer: Answer, caughtUp: boolean) => void} show
   * @param {(error: unknown) => void} fail
   */
  constructor(start, ask, show, fail) {
    this.start = start;
    this.ask = ask;
    this.show = show;
    this.fail = fail;
  }

  /** @param {FigureEvent} event */
  send(event) {
    const last = this.#queue.at(-1);
    const supersedes = event[0] === "drag" || (["set", "point"].includes(event[0]) && event[1] === last?.[1]);
    if (supersedes && last?.[0] === event[0]) this.#queue.pop();
    this.#queue.push(event);
    // Events of one gesture, such as a grab and its drag, travel together.
    queueMicrotask(() => this.#queue.length && this.flush());
  }

  /** Sends what is waiting, and settles when nothing is. */
  async flush() {
    if (this.#busy || this.#paused) return;
    this.#busy = true;
    const { ask } = this;
    do {
      const events = this.#queue.splice(0);
      this.#sent = events;
      try {
        const pages = { page: this.#page, live_pages: livePages().map(({ id }) => id) };
        const snapshot = this.#fresh && ask === askFigureWorker ? this.snapshot : undefined;
        const asked = performance.now();
        const answer = await ask({ ...this.start, ...pages, snapshot, fresh: this.#fresh, events });
        if (ask !== this.ask) return;
        if (!("undrawn" in answer)) this.#receive(answer, asked);
        else if (2 * performance.now() - asked < this.#lastTick + WORK_ENDS_BY_MS) this.#work(0);
      } catch (error) {
        if (ask !== this.ask) return;
        // Whatever was done while the request hung would most likely hang again.
        if (/** @type {any} */ (error)?.timedOut)
          this.#queue = this.#queue.filter(([kind]) => kind === "layout");
        if (!this.#paused) this.fail(error);
        this.#stopTicking();
        // A frame that was waiting behind failed work would wipe away the report.
        this.#queue = this.#queue.filter(([kind]) => kind !== "tick");
        // Python keeps nothing of a request that fails, and must still learn which layout is in view.
        if (events.length > 1) this.#queue.unshift(...events.filter(([kind]) => kind === "layout").slice(-1));
      }
    } while (this.#queue.length && !this.#paused);
    this.#busy = false;
  }

  /**
   * Draws the figure by other code, from its controls' present values. An answer on its way is ignored.
   * @param {Ask} ask
   */
  switchTo(ask) {
    const unanswered = [...(this.#busy ? this.#sent : []), ...this.#queue];
    if (ask === this.ask) return this.flush();
    this.#queue = unanswered.filter(([kind]) => MOVES.includes(kind));
    this.#stopTicking();
    [this.ask, this.#fresh, this.#busy] = [ask, true, false];
    return this.flush();
  }

  /** The reader has left the page. Python keeps the figure's state for as long as the page is kept. */
  pause() {
    this.#paused = true;
    this.#stopTicking();
  }

  resume() {
    this.#paused = false;
  }

  /**
   * @param {Answer} answer
   * @param {number} asked When.
   */
  #receive(answer, asked) {
    this.#fresh = false;
    if (this.ask !== askFigureWorker) this.snapshot = null;
    else if ("snapshot" in answer) this.snapshot = answer.snapshot;
    Object.assign(this.start, { layout: answer.layout, link: answer.link });
    this.show(answer, this.#queue.length === 0);
    if (!answer.moving) this.#lastTick = 0;
    else if (!this.#frame && !this.#paused) {
      this.#lastTick ||= performance.now();
      this.#frame = requestAnimationFrame(() => this.#tick());
    }
    const wasSlow = performance.now() - asked > SLOW_DEVICE.pictureMs;
    this.#slowPictures = answer.fullSpeed && wasSlow ? this.#slowPictures + 1 : 0;
    if (answer.fullSpeed) this.#work(this.#slowPictures < SLOW_DEVICE.inARow ? 0 : SLOW_DEVICE.workSeconds);
  }

  /** Whatever else is waiting goes first. @param {number} seconds 0 means a moment. */
  #work(seconds) {
    if (!this.#queue.length && !this.#paused) this.#queue.push(["work", seconds]);
  }

  #stopTicking() {
    cancelAnimationFrame(this.#frame);
    this.#frame = this.#lastTick = 0;
  }

  #tick() {
    const now = performance.now();
    this.#frame = 0;
    if (!this.#lastTick) return;
    this.send(["tick", (now - this.#lastTick) / 1000]);
    this.#lastTick = now;
  }
}
