/** Sliders, choices, toggles, text boxes and buttons. */

import { find, findAll, say } from "../site.js";
import { ARROWS, SHIFT_STEPS } from "./keys.js";
import { setText } from "./readouts.js";
import { setAttribute } from "./stage.js";
import { mountTextBox } from "./text-box.js";

const isInstant = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

/**
 * @param {HTMLElement} root
 * @param {import("./grips.js").Send} send
 * @param {AbortSignal} signal
 * @returns {(answer: import("./conversation.js").Answer, caughtUp: boolean) => void} Shows an answer.
 */
export function mountControls(root, send, signal) {
  /** @type {HTMLInputElement[]} */
  const inputs = findAll(root, "input[data-control]");
  const textBoxes = findAll(root, ".figure-text").map((label) => mountTextBox(label, send, signal));
  const buttons = findAll(root, "[data-press]");

  for (const input of inputs) {
    const report = () =>
      send(["set", input.dataset.control, input.type === "checkbox" ? input.checked : input.value]);
    /** @param {KeyboardEvent} event */
    const stride = (event) => {
      if (input.type !== "range" || !event.shiftKey || !(event.key in ARROWS)) return;
      event.preventDefault();
      const [right, up] = ARROWS[event.key];
      input.stepUp((right + up) * SHIFT_STEPS);
      report();
    };
    input.addEventListener("input", report, { signal });
    input.addEventListener("keydown", stride, { signal });
  }
  for (const [index, button] of buttons.entries()) {
    const press = () => send(["press", index, isInstant()]);
    button.addEventListener("click", press, { signal });
  }

  /** From Present. @param {Event} event */
  function click(event) {
    const { direction, first } = /** @type {CustomEvent} */ (event).detail;
    send(direction > 0 ? ["forward", first, isInstant()] : ["back"]);
  }
  root.addEventListener("figure-clicker", click, { signal });

  return ({ controls, playing }, caughtUp) => {
    for (const show of textBoxes) show(controls, caughtUp);
    for (const input of inputs) {
      const { position, text = "" } = controls[input.dataset.control ?? ""] ?? {};
      if (input.type === "range") {
        setText(find(input.parentElement ?? root, "span"), text);
        setAttribute(input, "aria-valuetext", text);
      }
      // An answer to an older event must not pull an input back from under the reader's hand.
      if (!caughtUp) continue;
      if (input.type !== "range") input.checked = position === (input.type === "radio" ? input.value : true);
      else if (input.valueAsNumber !== position) input.value = position;
    }
    for (const [index, button] of buttons.entries()) {
      if (button.dataset.play) setText(button, index === playing ? say("figure_pause") : button.dataset.play);
    }
  };
}
