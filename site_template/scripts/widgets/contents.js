/** Marks the section being read in the margin's list of contents. */

import { whileShown } from "../navigation/live-page.js";
import { findAll } from "../site.js";

export const selector = "[data-contents]";

/** A section is being read once its heading has risen past this share of the window. */
const READING_LINE = 0.3;

/** @param {HTMLElement} root */
export function mount(root) {
  /** @type {HTMLAnchorElement[]} */
  const links = findAll(root, "a");
  const headings = links.map((link) => document.getElementById(decodeURIComponent(link.hash.slice(1))));

  function mark() {
    if (!root.offsetParent) return;
    const current = headings.findLastIndex(
      (heading) => heading?.offsetParent && heading.getBoundingClientRect().top < innerHeight * READING_LINE,
    );
    links.forEach((link, index) => {
      if (index === current) link.setAttribute("aria-current", "location");
      else link.removeAttribute("aria-current");
    });
    // A list longer than the window scrolls along with the page.
    if (current >= 0 && !root.matches(":hover"))
      root.scrollTop = links[current].offsetTop - root.clientHeight / 2;
  }

  whileShown((signal) => {
    addEventListener("scroll", mark, { signal, passive: true });
    requestAnimationFrame(mark);
  });
}
