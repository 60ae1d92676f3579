/**
 * Invisible elements over whatever can be moved. They are HTML, not SVG, so that they stay finger-sized
 * at any scale and can stop a touch from scrolling while the rest of the plot does not.
 */

import { say } from "../site.js";
import { ARROWS, SHIFT_STEPS } from "./keys.js";
import { mountPad } from "./pad.js";
import { setAttribute } from "./stage.js";

/**
 * @typedef {object} Grip
 * @property {"point" | "line" | "pad" | "picker"} kind
 * @property {string} name
 * @property {[number, number, number, number]} box Two corners or ends, in the picture's coordinates.
 * @property {"x" | "y" | "both"} along
 * @property {[number, number, number]} range
 * @property {string} says
 * @property {number} pen
 * @property {string} ink
 *
 * @typedef {(event: import("./conversation.js").FigureEvent) => void} Send
 */

/** @type {Record<string, [right: number, up: number]>} */
const NUDGES = { ...ARROWS, Home: [-1e4, 0], End: [1e4, 0] };
const TAP_PIXELS = 3;

export class Grips {
  /** @type {Map<string, {element: HTMLElement, grip: Grip}>} */
  #held = new Map();
  #width = 1;
  /** @type {HTMLElement | undefined} A grip that was tapped, and goes wherever the next tap is. */
  #chosen;

  /**
   * @param {HTMLElement} layer
   * @param {Send} send
   * @param {AbortSignal} signal
   */
  constructor(layer, send, signal) {
    this.layer = layer;
    this.send = send;
    this.signal = signal;
    layer.addEventListener("pointerdown", (event) => event.target === layer && this.#place(event), {
      signal,
    });
  }

  /**
   * @param {Grip[]} grips
   * @param {number[]} size
   */
  show(grips, [width, height]) {
    this.#width = width;
    for (const [name, { element }] of this.#held) {
      if (grips.some((grip) => grip.name === name)) continue;
      if (element === this.#chosen) this.#choose();
      element.remove();
      this.#held.delete(name);
    }
    for (const grip of grips) {
      const held = this.#held.get(grip.name) ?? this.#add(grip);
      held.grip = grip;
      const [x0, y0, x1, y1] = grip.box;
      let style = `left:${(50 * (x0 + x1)) / width}%;top:${(50 * (y0 + y1)) / height}%;`;
      if (grip.kind === "point") style += `--room:${Math.min(100, (100 * roomAround(grip, grips)) / width)}%`;
      if (grip.kind === "line") {
        style += `width:${(100 * Math.hypot(x1 - x0, y1 - y0)) / width}%;rotate:${Math.atan2(y1 - y0, x1 - x0)}rad`;
      }
      if (grip.kind === "pad" || grip.kind === "picker")
        style += `width:${(100 * (x1 - x0)) / width}%;height:${(100 * (y1 - y0)) / height}%`;
      if (grip.kind !== "pad") describe(held.element, grip);
      setAttribute(held.element, "style", style);
    }
  }

  /** Picture coordinates for each pixel of the screen. */
  get #scale() {
    return this.#width / this.layer.getBoundingClientRect().width;
  }

  /** @param {Grip} grip */
  #add(grip) {
    const element = document.createElement("div");
    const held = { element, grip };
    element.className = `figure-grip is-${grip.kind}`;
    element.tabIndex = 0;
    element.setAttribute("aria-label", grip.name);
    if (grip.kind === "pad") mountPad(element, () => held.grip, this.send, this.signal);
    else {
      this.#mountKeys(element, grip);
      if (grip.kind === "picker") this.#mountPicker(element, grip);
      else this.#mountHandle(element, grip);
    }
    this.layer.append(element);
    this.#held.set(grip.name, held);
    return held;
  }

  /**
   * @param {HTMLElement} element
   * @param {Grip} grip
   */
  #mountKeys(element, { name, along }) {
    const { signal, send } = this;
    element.setAttribute("role", "slider");
    element.dataset.along = along;
    if (along === "y") element.setAttribute("aria-orientation", "vertical");
    if (along === "both") element.setAttribute("aria-description", say("figure_two_way"));

    /** @param {KeyboardEvent} event */
    const nudge = (event) => {
      if (event.key === "Escape") this.#choose();
      if (!(event.key in NUDGES) || event.altKey || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      send(["nudge", name, ...NUDGES[event.key].map((steps) => steps * (event.shiftKey ? SHIFT_STEPS : 1))]);
    };
    element.addEventListener("keydown", nudge, { signal });
  }

  /**
   * A finger points by tapping, or by sliding sideways. Up and down, it still scrolls the page.
   * @param {HTMLElement} element
   * @param {Grip} grip
   */
  #mountPicker(element, { name }) {
    /** @param {PointerEvent} event */
    const point = ({ clientX, clientY }) => {
      const { x, y } = this.layer.getBoundingClientRect();
      this.send(["point", name, (clientX - x) * this.#scale, (clientY - y) * this.#scale]);
    };
    element.addEventListener("pointermove", point, { signal: this.signal });
    element.addEventListener("pointerup", point, { signal: this.signal });
  }

  /**
   * @param {HTMLElement} element
   * @param {Grip} grip
   */
  #mountHandle(element, { name }) {
    const { signal, send } = this;
    /** @type {{pointer: number, x: number, y: number, scale: number, moved: boolean} | undefined} */
    let drag;
    /** @param {PointerEvent} event */
    const press = (event) => {
      if (event.button) return;
      element.setPointerCapture(event.pointerId);
      drag = { pointer: event.pointerId, x: event.pageX, y: event.pageY, scale: this.#scale, moved: false };
      send(["grab", name]);
    };
    /** @param {PointerEvent} event */
    const move = (event) => {
      if (drag?.pointer !== event.pointerId) return;
      const [dx, dy] = [event.pageX - drag.x, event.pageY - drag.y];
      drag.moved ||= Math.hypot(dx, dy) > TAP_PIXELS;
      if (!drag.moved && !dx && !dy) return;
      send(["drag", dx * drag.scale, dy * drag.scale]);
    };
    /** @param {PointerEvent} event */
    const release = (event) => {
      const tapped = event.type === "pointerup" && drag && !drag.moved;
      this.#choose(tapped && this.#chosen !== element ? element : undefined);
      drag = undefined;
    };
    element.addEventListener("pointerdown", press, { signal });
    element.addEventListener("pointermove", move, { signal });
    element.addEventListener("pointerup", release, { signal });
    element.addEventListener("pointercancel", release, { signal });
    element.addEventListener("blur", () => this.#chosen === element && this.#choose(), { signal });
  }

  /** @param {HTMLElement} [element] */
  #choose(element) {
    this.#chosen?.classList.remove("is-chosen");
    this.#chosen = element;
    element?.classList.add("is-chosen");
  }

  /** For readers who cannot drag: tap a grip, then tap where it should go. @param {PointerEvent} down */
  #place(down) {
    const chosen = this.#chosen;
    if (!chosen) return;
    // A finger that turns out to be scrolling ends in pointercancel, and moves nothing.
    const ended = new AbortController();
    const options = { signal: ended.signal };
    const put = () => {
      const { x, y, width, height } = chosen.getBoundingClientRect();
      this.send(["grab", chosen.getAttribute("aria-label")]);
      this.send([
        "drag",
        (down.clientX - x - width / 2) * this.#scale,
        (down.clientY - y - height / 2) * this.#scale,
      ]);
      this.#choose();
      ended.abort();
    };
    addEventListener("pointerup", put, options);
    addEventListener("pointercancel", () => ended.abort(), options);
  }
}

/**
 * The side of the largest square about `point` that leaves as much for each of its neighbours.
 * @param {Grip} point
 * @param {Grip[]} grips
 */
function roomAround(point, grips) {
  const [x, y] = point.box;
  const others = grips.filter((other) => other.kind === "point" && other !== point);
  return Math.min(...others.map(({ box }) => Math.max(Math.abs(box[0] - x), Math.abs(box[1] - y))));
}

/**
 * @param {HTMLElement} element
 * @param {Grip} grip
 */
function describe(element, { range: [low, now, high], says }) {
  setAttribute(element, "aria-valuemin", decimal(low));
  setAttribute(element, "aria-valuenow", decimal(now));
  setAttribute(element, "aria-valuemax", decimal(high));
  setAttribute(element, "aria-valuetext", says);
}

/** ARIA's numbers have no exponent. @param {number} value */
const decimal = (value) => (value && Math.abs(value) < 1e-6 ? value.toFixed(20) : value);
