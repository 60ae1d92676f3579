/** The picture: which layout is in view, swapping in the parts that changed, and marks that light each other. */

import { findAll } from "../site.js";

export const SVG = "http://www.w3.org/2000/svg";

export class Stage {
  /** @type {Element[]} The parts of the last answer. */
  #parts = [];
  /** @type {string | undefined} */
  #lit;

  /**
   * @param {HTMLElement} element
   * @param {AbortSignal} signal
   */
  constructor(element, signal) {
    this.element = element;
    /** @type {SVGSVGElement[]} */
    this.pictures = findAll(element, ":scope > svg");
    element.addEventListener("pointermove", (event) => event.buttons || this.#point(event), { signal });
    element.addEventListener("pointerdown", (event) => this.#point(event), { signal });
    element.addEventListener("pointerleave", (event) => event.pointerType === "touch" || this.#light(), {
      signal,
    });
  }

  /** The style sheet chooses. A figure that is hidden altogether counts as the first layout. */
  get inView() {
    return this.pictures.find((svg) => getComputedStyle(svg).display !== "none") ?? this.pictures[0];
  }

  /** @param {import("./conversation.js").Answer} answer */
  draw({ layout, size, parts }) {
    const svg = this.pictures.find((each) => each.dataset.layout === layout) ?? this.inView;
    const nodes = parts.map((part) => {
      if (typeof part === "string") return parse(part);
      return typeof part === "number" ? (this.#parts[part] ?? parse("")) : part;
    });
    const kept = new Set(nodes);
    for (const child of [...svg.children]) if (!kept.has(child)) child.remove();
    let next = svg.firstElementChild;
    for (const node of nodes) {
      if (node === next) next = node.nextElementSibling;
      else svg.insertBefore(node, next);
    }
    this.#parts = nodes;
    setAttribute(svg, "viewBox", `0 0 ${size.join(" ")}`);
    setAttribute(this.element, "data-drawn", layout);
    if (this.#lit) this.#light(this.#lit);
  }

  /** Looks through the grips, which lie over the marks. @param {PointerEvent} event */
  #point({ clientX, clientY }) {
    const mark = document.elementsFromPoint(clientX, clientY).find((each) => each.hasAttribute("data-link"));
    const link = mark?.getAttribute("data-link") ?? undefined;
    if (link !== this.#lit) this.#light(link);
  }

  /** @param {string} [link] */
  #light(link) {
    this.#lit = link;
    for (const mark of findAll(this.element, "[data-link]"))
      mark.classList.toggle("lit", mark.dataset.link === link);
  }
}

/** The markup is the toolkit's own, with the author's words already escaped. @param {string} markup */
function parse(markup) {
  const group = document.createElementNS(SVG, "g");
  group.innerHTML = markup;
  return group;
}

/**
 * Writing an unchanged value would still restyle the element, and wake a screen reader.
 * @param {Element} element
 * @param {string} name
 * @param {string | number} value
 */
export function setAttribute(element, name, value) {
  if (element.getAttribute(name) !== String(value)) element.setAttribute(name, String(value));
}
