/** A link to a glossary term shows its definition in place. */

import { isPlainClick } from "../navigation/clicks.js";
import { whileShown } from "../navigation/live-page.js";
import { FOLDER, findAll, loadScript, pageData, published, say } from "../site.js";

export const selector = '[data-glossary]:not([data-glossary=""])';

const HOVER_MS = 350;
const GAP = 8;

/** @param {HTMLElement} root */
export function mount(root) {
  if (pageData().slug === "glossary") return;
  const card = Object.assign(document.createElement("div"), { className: "definition panel", tabIndex: -1 });
  card.setAttribute("role", "dialog");
  /** @type {HTMLAnchorElement | null} */
  let openTerm = null;
  let timer = 0;

  const hasFocus = () => card.contains(document.activeElement);

  /** @param {HTMLAnchorElement} term */
  async function open(term) {
    await loadScript(root.dataset.glossary ?? "");
    close();
    fill(card, term);
    // Nothing outside a modal dialog can be seen or reached.
    (term.closest("dialog") ?? root).append(card);
    place(card, term);
    openTerm = term;
    term.setAttribute("aria-expanded", "true");
  }

  function close() {
    clearTimeout(timer);
    if (hasFocus()) openTerm?.focus({ preventScroll: true });
    openTerm?.setAttribute("aria-expanded", "false");
    openTerm = null;
    card.remove();
  }

  /**
   * Hovering opens and closes the card, unless the reader has chosen to go into it.
   * @param {HTMLElement} element
   * @param {() => void} onRest
   */
  function watchHover(element, onRest) {
    /** @param {() => void} action */
    const later = (action) => (/** @type {PointerEvent} */ event) => {
      clearTimeout(timer);
      if (event.pointerType === "mouse") timer = window.setTimeout(() => hasFocus() || action(), HOVER_MS);
    };
    element.addEventListener("pointerenter", later(onRest));
    element.addEventListener("pointerleave", later(close));
  }

  /** @type {HTMLAnchorElement[]} */
  const links = findAll(root, "a[href*='#']:not(summary a, label a)");
  for (const term of links.filter(isTerm)) {
    term.setAttribute("role", "button");
    term.setAttribute("aria-haspopup", "dialog");
    term.setAttribute("aria-expanded", "false");
    watchHover(term, () => open(term).catch(close));
    term.addEventListener("click", (event) => {
      if (!isPlainClick(event)) return;
      event.preventDefault();
      if (term === openTerm && hasFocus()) return close();
      open(term).then(
        () => card.focus(),
        () => location.assign(term.href),
      );
    });
    // Left alone, a press would take the focus out of the card before the click could close it.
    term.addEventListener("mousedown", (event) => term === openTerm && event.preventDefault());
    term.addEventListener("keydown", (event) => {
      if (event.key !== " ") return;
      event.preventDefault();
      term.click();
    });
  }

  watchHover(card, () => {});
  card.addEventListener("click", (event) => {
    // In a frame, a term in a definition would otherwise replace the lesson.
    const link = /** @type {Element} */ (event.target).closest("a");
    const isEmbedded = "embed" in document.documentElement.dataset;
    if (!isEmbedded || !link || link === card.lastElementChild || !isTerm(link) || !isPlainClick(event))
      return;
    event.preventDefault();
    card.focus({ preventScroll: true });
    fill(card, link);
    if (openTerm) place(card, openTerm);
  });
  card.addEventListener("keydown", (event) => {
    // The card is at the page's end, but Tab goes on as if it stood just after its term.
    const edge = event.shiftKey ? card : card.lastElementChild;
    if (event.key !== "Tab" || event.target !== edge) return;
    close();
    if (event.shiftKey) event.preventDefault();
  });

  /** @param {Event} event */
  function closeIfOutside({ target }) {
    if (target instanceof Node && !card.contains(target) && !openTerm?.contains(target)) close();
  }
  whileShown((signal) => {
    addEventListener("pointerdown", closeIfOutside, { signal });
    addEventListener("focusin", closeIfOutside, { signal });
    addEventListener("keydown", (event) => event.key === "Escape" && close(), { signal });
    addEventListener("resize", () => openTerm && place(card, openTerm), { signal });
    signal.addEventListener("abort", close);
  });
}

/** An embedded page has added a query to its links. @param {HTMLAnchorElement} link */
function isTerm(link) {
  return Boolean(link.hash) && link.href.split(/[?#]/)[0] === `${FOLDER}glossary.html`;
}

/**
 * @param {HTMLElement} card
 * @param {HTMLAnchorElement} term
 */
function fill(card, term) {
  const [name, html] = published.glossary[decodeURIComponent(term.hash.slice(1))];
  card.setAttribute("aria-label", name);
  card.innerHTML = html; // the author's own Markdown, as the glossary page shows it
  card.prepend(Object.assign(document.createElement("strong"), { textContent: name }));
  card.append(Object.assign(document.createElement("a"), { href: term.href, text: say("glossary_open") }));
}

/**
 * Below the term if there is room, and always within the page's width.
 * @param {HTMLElement} card
 * @param {HTMLElement} term
 */
function place(card, term) {
  const word = term.getBoundingClientRect();
  const page = /** @type {Element} */ (card.parentElement).getBoundingClientRect();
  const { offsetWidth: width, offsetHeight: height } = card;
  const above = word.bottom + GAP + height > innerHeight && word.top > height + GAP;
  const centred = word.left + word.width / 2 - width / 2 - page.left;
  card.style.left = `${Math.max(GAP, Math.min(centred, page.width - width - GAP))}px`;
  card.style.top = `${(above ? word.top - GAP - height : word.bottom + GAP) - page.top}px`;
}
