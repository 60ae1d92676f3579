/** The teachers' page. builder/targets/teachers.py writes its data. */

import { whileShown } from "../navigation/live-page.js";
import { pageData } from "../site.js";
import { offerReport } from "../teachers/hand-ins.js";
import { offerLms } from "../teachers/lms.js";
import { TeachersPython } from "../teachers/python.js";

export const selector = "[data-teachers]";

/**
 * @param {HTMLElement} root
 * @param {AbortSignal} signal
 */
export function mount(root, signal) {
  const data = /** @type {any} */ (pageData());
  const python = new TeachersPython();
  offerReport(root, python, data, signal);
  const lms = root.querySelector("[data-lms]");
  if (lms instanceof HTMLElement) offerLms(lms, python, data.offers, signal);
  whileShown((shown) => {
    python.start();
    shown.addEventListener("abort", () => python.stop());
  });
}
