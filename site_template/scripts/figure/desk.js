/** The readouts and inputs of a figure whose source was changed, made as blocks/figure.html makes the original's. */

import { element } from "../dom.js";
import { say } from "../site.js";

const READOUT_CHARACTERS = 7;

/**
 * @typedef {{name: string, label: string, unit: string, paint: string}} Readout
 * @typedef {{name: string, kind: string, label: string, options: string[], span: number[]}} Input
 * @typedef {{kind: string, label: string}} Button
 * @typedef {{description: string, readouts: Readout[], inputs: Input[], buttons: Button[]}} Desk
 */

/**
 * @param {Desk} desk
 * @param {string} id The figure's.
 * @returns {HTMLElement[]} The children of `.figure-desk`.
 */
export function buildDesk({ readouts, inputs, buttons }, id) {
  const controls = inputs.map((input, index) => buildInput(input, `${id}.${index}`));
  if (buttons.length) controls.push(element("div", "figure-buttons", ...buttons.map(buildButton)));
  return [
    element("dl", "figure-readouts", ...readouts.map(buildReadout)),
    element("div", "figure-controls", ...controls),
  ].filter((part) => part.firstChild);
}

/** @param {Readout} readout */
function buildReadout({ name, label, unit, paint }) {
  const output = Object.assign(element("output", ""), { name });
  output.setAttribute("role", "none"); // the announcer speaks for it
  const after = ["", "°", "%"].includes(unit) ? unit : element("small", "", ` ${unit}`);
  const values = [element("dd", "", output, after), element("dd", "figure-reference")];
  const row = element("div", "", element("dt", "", label), " ", ...values);
  row.style.setProperty("--characters", String(READOUT_CHARACTERS + unit.length));
  row.style.setProperty("--paint", paint);
  return row;
}

/**
 * @param {Input} input
 * @param {string} id
 */
function buildInput({ name, kind, label, options, span: [min, max, step] }, id) {
  /** @param {object} properties */
  function field(properties) {
    const input = Object.assign(element(kind === "text" ? "textarea" : "input", ""), properties);
    input.dataset.control = name;
    return input;
  }
  if (kind === "text") {
    const box = element("label", "figure-text", label, field({ rows: 3, dir: "auto", spellcheck: false }));
    box.dataset.when = JSON.stringify(options);
    return box;
  }
  if (kind === "toggle") return element("label", "figure-toggle", field({ type: "checkbox" }), label);
  const words = element("span", "", kind === "choice" ? label : "");
  words.setAttribute("aria-hidden", "true");
  if (kind === "slider") {
    const title = Object.assign(element("label", "", label), { htmlFor: id });
    return element("div", "figure-slider", title, words, field({ type: "range", id, min, max, step }));
  }
  const radios = options.map((value) =>
    element("label", "", field({ type: "radio", name: id, value }), value),
  );
  const group = element("div", "figure-choice", words, element("div", "", ...radios));
  group.setAttribute("role", "radiogroup");
  group.setAttribute("aria-label", label);
  return group;
}

/**
 * @param {Button} button
 * @param {number} index
 */
function buildButton({ kind, label }, index) {
  const words = label || (kind === "button" ? "" : say(`figure_${kind}`));
  const button = element("button", index === 0 && kind !== "reset" ? "primary" : "", words);
  Object.assign(
    button.dataset,
    { press: index, kind },
    kind === "play" && { play: words, pause: say("figure_pause") },
  );
  return button;
}
