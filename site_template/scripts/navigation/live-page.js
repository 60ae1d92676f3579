/**
 * A page with its widgets running. One that the reader leaves is taken out of the document whole, and put
 * back as it is if they return. docs/architecture.md has the rules that this sets for widgets.
 */

const MOST_KEPT = 5;

/** @type {LivePage[]} The pages that were left, oldest first, and last the one on screen. */
let pages = [];
let lastId = 0;

export class LivePage {
  id = ++lastId;
  #lifetime = new AbortController();
  #showing = new AbortController();
  /** @type {((shown: AbortSignal) => void)[]} */
  #onShow = [];
  /** @type {Map<Element, [number, number]>} An element loses its scroll position when it is taken out. */
  #scrolled = new Map();
  /** @type {Element | null} */
  #focused = null;
  /** @type {Map<string, () => unknown>} See `remember` in places.js. */
  notes = new Map();

  /**
   * Becomes the page on screen.
   * @param {HTMLElement} element
   * @param {string} [source] The HTML that it was made from, if that was fetched.
   */
  constructor(element, source) {
    this.element = element;
    this.source = source;
    this.address = addressOf(location);
    /** @type {Element[]} Its tags in the document's head, while it is kept. */
    this.head = [];
    /** @param {Event} event */
    const noteScroll = ({ target }) =>
      target instanceof Element && this.#scrolled.set(target, [target.scrollLeft, target.scrollTop]);
    element.addEventListener("scroll", noteScroll, { capture: true, passive: true });
    keptPage(location)?.drop();
    pages.push(this);
    if (pages.length > MOST_KEPT + 1) pages[0].drop();
  }

  /** Fires when the page is dropped for good. */
  get signal() {
    return this.#lifetime.signal;
  }

  /** @param {(shown: AbortSignal) => void} start */
  whileShown(start) {
    this.#onShow.push(start);
    start(this.#showing.signal);
  }

  /** Call before its element leaves the document. */
  hide() {
    this.#showing.abort();
    for (const dialog of this.element.querySelectorAll("dialog")) dialog.close();
    this.#focused = document.activeElement;
  }

  /** Call when its element is back in the document. */
  showAgain() {
    pages = [...pages.filter((page) => page !== this), this];
    this.#showing = new AbortController();
    for (const [element, position] of this.#scrolled) element.scrollTo(...position);
    for (const start of [...this.#onShow]) {
      try {
        start(this.#showing.signal);
      } catch (error) {
        reportError(error); // one broken widget leaves the rest of the lesson working
      }
    }
  }

  restoreFocus() {
    if (this.#focused instanceof HTMLElement) this.#focused.focus({ preventScroll: true });
  }

  drop() {
    pages = pages.filter((page) => page !== this);
    this.#lifetime.abort();
  }
}

/** @param {{pathname: string, search: string}} url */
export function addressOf({ pathname, search }) {
  return pathname + search;
}

export function currentPage() {
  return pages[pages.length - 1];
}

/** The page on screen, and those that are kept. */
export function livePages() {
  return [...pages];
}

/** @param {URL | Location} url */
export function keptPage(url) {
  return pages.find((page) => page.address === addressOf(url));
}

/**
 * Runs `start` now, and each time that the reader comes back to this page. Its signal fires when they leave.
 * @param {(shown: AbortSignal) => void} start
 */
export function whileShown(start) {
  currentPage().whileShown(start);
}
