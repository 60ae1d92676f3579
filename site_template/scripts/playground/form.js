/** The playground's fields, as Python says that they stand. A table's words only ever go in as text. */

import { element } from "../dom.js";
import { find, findAll, say } from "../site.js";

/**
 * @typedef {{name: string, is_used: boolean, kind: string, kinds: string[], note: string}} Column
 * @typedef {object} Form
 * @property {string[]} names
 * @property {string} target
 * @property {string} target_kind
 * @property {string[]} target_kinds
 * @property {string} target_note
 * @property {string} model
 * @property {boolean} keep_best
 * @property {Column[]} columns
 *
 * @typedef {{name: string, value: string, options?: string[]}} RowField
 */

/**
 * @param {HTMLElement} root
 * @param {Form} [form] None, if no table could be read.
 */
export function showForm(root, form) {
  const focused = root.querySelector(".playground-columns :focus")?.getAttribute("name");
  const list = find(root, ".playground-columns");
  const { names = [], columns = [] } = form ?? {};
  const options = names.map((name) => new Option(name, name, false, name === form?.target));
  find(root, "[name=target]").replaceChildren(...options);
  find(root, "[data-part=target-note]").textContent = form?.target_note ?? "";
  const used = columns.filter((column) => column.is_used).length;
  find(root, "[data-part=inputs] summary > span").textContent = say("playground_inputs_used", {
    used,
    count: columns.length,
  });
  const { scrollTop } = list;
  list.replaceChildren(...columns.map(columnItem));
  list.scrollTop = scrollTop;
  findAll(list, "[name]")
    .find((control) => control.getAttribute("name") === focused)
    ?.focus({ preventScroll: true });
  if (!form) return;

  choose(find(root, "[name=target_kind]"), form.target_kind, form.target_kinds);
  choose(find(root, "[name=model]"), form.model, [
    "network",
    form.target_kind === "number" ? "line" : "logistic",
  ]);
  /** @type {HTMLInputElement} */ (find(root, "[name=keep_best]")).checked = form.keep_best;
  const applying = [form.model, form.target_kind === "number" ? "number" : "classes"];
  for (const part of findAll(root, "[data-for]")) part.hidden = !applying.includes(part.dataset.for ?? "");
}

/** @param {HTMLSelectElement} select @param {string} value @param {string[]} allowed */
function choose(select, value, allowed) {
  for (const option of select.options) option.disabled = !allowed.includes(option.value);
  select.value = value;
}

/** @param {Column} column */
function columnItem({ name, is_used: checked, kind, kinds, note }) {
  const tick = Object.assign(element("input", ""), { type: "checkbox", name: `use ${name}`, checked });
  const options = kinds.map((each) => new Option(say(`playground_kind_${each}`), each, false, each === kind));
  const select = Object.assign(element("select", "", ...options), {
    name: `kind ${name}`,
    ariaLabel: say("playground_kind_of", { name }),
    disabled: kinds.length < 2,
  });
  return element(
    "li",
    "",
    element("label", "own-data-tick", tick, name),
    select,
    element("span", "own-data-note", note),
  );
}

/**
 * The fields for a row of the reader's own. What they typed stays for as long as the inputs are the same.
 * @param {HTMLElement} part
 * @param {RowField[]} fields
 */
export function showRowFields(part, fields) {
  const made = JSON.stringify(fields);
  if (part.dataset.made === made) return;
  part.dataset.made = made;
  const labels = fields.map(({ name, value, options }) => {
    const field = options
      ? element("select", "", ...options.map((each) => new Option(each || say("playground_gap"), each)))
      : Object.assign(element("input", ""), { type: "text", autocomplete: "off" });
    field.value = value;
    field.dataset.column = name;
    return element("label", "", element("span", "", name), field);
  });
  part.replaceChildren(...labels);
}

/** @param {HTMLElement} part */
export function typedRow(part) {
  /** @type {HTMLInputElement[]} */
  const fields = findAll(part, "[data-column]");
  return Object.fromEntries(fields.map((field) => [field.dataset.column, field.value]));
}

/** @param {HTMLInputElement} control */
export const valueIn = (control) => (control.type === "checkbox" ? control.checked : control.value);
