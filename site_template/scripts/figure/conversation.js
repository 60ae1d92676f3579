/** A figure's side of its talk with Python: one request at a time, and nothing the reader does is lost. */

import { currentPage, livePages } from "../navigation/live-page.js";
import { callFigures } from "../python/figure-python.js";

const TARGET = "pycore.drawing.live:respond";

/**
 * @typedef {[kind: string, ...details: unknown[]]} FigureEvent
 * @typedef {object} Answer
 * @property {string} layout
 * @property {[number, number]} size
 * @property {(string | number)[]} parts New markup, or the place of a part in the last answer.
 * @property {import("./grips.js").Grip[]} grips
 * @property {boolean} offPlot
 * @property {Record<string, string>} readouts
 * @property {string} status
 * @property {Record<string, {position: any, text: string}>} controls
 * @property {Record<string, string>} link
 * @property {number | null} playing
 * @property {boolean} moving
 */

export class Conversation {
  /** @type {FigureEvent[]} */
  #queue = [];
  #fresh = true;
  #busy = false;
  #frame = 0;
  #lastTick = 0;
  #paused = false;
  #page = currentPage().id;

  /**
   * @param {{id: string, module: string, name: string, layout: string, link: Record<string, string>}} start
   * @param {(answer: Answer, caughtUp: boolean) => void} show
   * @param {(error: unknown) => void} fail
   */
  constructor(start, show, fail) {
    this.start = start;
    this.show = show;
    this.fail = fail;
  }

  /** @param {FigureEvent} event */
  send(event) {
    const last = this.#queue.at(-1);
    const supersedes = event[0] === "drag" || (event[0] === "set" && event[1] === last?.[1]);
    if (supersedes && last?.[0] === event[0]) this.#queue.pop();
    this.#queue.push(event);
    // Events of one gesture, such as a grab and its drag, travel together.
    queueMicrotask(() => this.#queue.length && this.flush());
  }

  /** Sends what is waiting, and settles when nothing is. */
  async flush() {
    if (this.#busy || this.#paused) return;
    this.#busy = true;
    do {
      const events = this.#queue.splice(0);
      try {
        const pages = { page: this.#page, live_pages: livePages().map(({ id }) => id) };
        this.#receive(await callFigures(TARGET, { ...this.start, ...pages, fresh: this.#fresh, events }));
      } catch (error) {
        if (!this.#paused) this.fail(error);
        // Python keeps nothing of a request that fails, and must still learn which layout is in view.
        if (events.length > 1) this.#queue.unshift(...events.filter(([kind]) => kind === "layout").slice(-1));
      }
    } while (this.#queue.length && !this.#paused);
    this.#busy = false;
  }

  /** The reader has left the page. Python keeps the figure's state for as long as the page is kept. */
  pause() {
    this.#paused = true;
    cancelAnimationFrame(this.#frame);
    this.#frame = this.#lastTick = 0;
  }

  /** Settles when the figure is up to date. */
  resume() {
    this.#paused = false;
    return this.flush();
  }

  /** @param {Answer} answer */
  #receive(answer) {
    this.#fresh = false;
    Object.assign(this.start, { layout: answer.layout, link: answer.link });
    this.show(answer, this.#queue.length === 0);
    if (!answer.moving) this.#lastTick = 0;
    else if (!this.#frame && !this.#paused) {
      this.#lastTick ||= performance.now();
      this.#frame = requestAnimationFrame(() => this.#tick());
    }
  }

  #tick() {
    const now = performance.now();
    this.#frame = 0;
    if (!this.#lastTick) return;
    this.send(["tick", (now - this.#lastTick) / 1000]);
    this.#lastTick = now;
  }
}
