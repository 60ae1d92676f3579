/** Tells an LMS where the learner is reading, so that they can resume there. */

import { whileShown } from "../navigation/live-page.js";
import { store } from "../progress/store.js";
import { findAll, pageData } from "../site.js";

export const selector = "#page";

const LANDMARKS = "article :is(h2, h3, figure, [data-quiz], [data-exercise], [data-cell])[id]";

/** @param {HTMLElement} root */
export function mount(root) {
  const { visit } = store;
  if (!visit) return;
  const { slug } = pageData();
  const landmarks = findAll(root, LANDMARKS);
  const passed = () => landmarks.findLast((each) => each.getBoundingClientRect().top < innerHeight / 3);
  whileShown((signal) => {
    addEventListener("scroll", () => visit(slug, (scrollY && passed()?.id) || ""), { signal, passive: true });
    visit(slug, landmarks.find((each) => location.hash === `#${encodeURIComponent(each.id)}`)?.id ?? "");
  });
}
