/** Where a reader's table comes from (a file, a drop, a paste or a sample), and what they say about reading it. */

import { whileShown } from "../navigation/live-page.js";
import { remember } from "../navigation/places.js";
import { find, findAll, say } from "../site.js";

const MOST_MEGABYTES = 20;
const MOST_BYTES = MOST_MEGABYTES * 2 ** 20;
/** Laying out more text than this in a textarea would freeze the page. */
const LONGEST_SHOWN = 50_000;
export const PATIENCE_MS = 300;

/**
 * @typedef {Record<string, string | number | boolean>} Choices
 * @typedef {{text?: string, sample?: string, choices: Choices, use_row: [string, boolean][]}} Table
 *
 * @typedef {object} TableUser
 * @property {(table: Table | null) => Promise<() => void>} ask Gives a function that shows the answer.
 * @property {() => void} showWorking
 * @property {(key: "too_large" | "failed", slots?: Record<string, number>) => void} showProblem
 */

/**
 * @param {HTMLElement} root
 * @param {TableUser} user
 * @param {AbortSignal} signal
 */
export function mountTableSource(root, user, signal) {
  /** @type {HTMLInputElement} */
  const picker = find(root, "[type=file]");
  /** @type {HTMLTextAreaElement} */
  const box = find(root, "textarea");
  /** @type {HTMLSelectElement} */
  const encoding = find(root, "[name=encoding]");
  const encodingQuestion = find(root, "[data-part=encoding]");
  const emptyPlaceholder = box.placeholder;

  /** @type {File | {text: string} | {sample: string} | null} */
  let table = null;
  /** @type {Choices} */
  let choices = {};
  /** Whether to use each doubtful row that the reader has ticked or unticked, by its text. */
  const useRow = new Map();
  /** @type {Promise<void> | undefined} */
  let asking;
  let isStale = false;

  /** @param {typeof table} next */
  function open(next, keepsChoices = false) {
    table = next;
    if (!keepsChoices) {
      choices = {};
      useRow.clear();
    }
    encoding.selectedIndex = 0;
    encodingQuestion.hidden = true;
    box.placeholder = emptyPlaceholder;
    if (!(next instanceof File)) picker.value = "";
    if (next && (next instanceof File || "sample" in next)) box.value = "";
    refresh();
  }

  /** One request at a time. Whatever changes meanwhile is sent next, and only the last answer is shown. */
  function refresh() {
    isStale = true;
    asking ??= askWhileStale().finally(() => {
      asking = undefined;
    });
    return asking;
  }

  async function askWhileStale() {
    const slow = setTimeout(user.showWorking, PATIENCE_MS);
    while (isStale && root.isConnected) {
      isStale = false;
      const show = await ask();
      if (!isStale) show();
    }
    clearTimeout(slow);
  }

  /** @returns {Promise<() => void>} */
  async function ask() {
    const source = table;
    if (!source) return user.ask(null);
    const size = source instanceof File ? source.size : "text" in source ? source.text.length : 0;
    if (size > MOST_BYTES) return () => user.showProblem("too_large", { most: MOST_MEGABYTES });
    try {
      const content = source instanceof File ? { text: await textOf(source) } : source;
      return await user.ask({ ...content, choices, use_row: [...useRow] });
    } catch (error) {
      console.warn("The table was not read:", error);
      picker.value = ""; // a file that has changed on the disk must be picked again
      return () => user.showProblem("failed");
    }
  }

  /** What is not UTF-8 is most often from Excel on Windows. The reader can say otherwise. @param {File} file */
  async function textOf(file) {
    const text = await readText(file, encoding.value);
    if (file !== table || !encodingQuestion.hidden || !/[\ufffd\0]/.test(text)) return text;
    encodingQuestion.hidden = false;
    encoding.value = "Windows-1252";
    return readText(file, encoding.value);
  }

  /** @param {Event} event */
  function choose({ target }) {
    const control = /** @type {HTMLInputElement} */ (target);
    if (control === picker) return picker.files?.[0] && open(picker.files[0]);
    if (control.name === "use-row") useRow.set(control.value, control.checked);
    else if (control.name === "has-header") choices.has_header = control.checked;
    else if (control.closest("[data-part=doubt]")) choices.decimal = control.value;
    else if (control.name !== "encoding") return;
    refresh();
  }

  function typedText() {
    return table && !(table instanceof File) && "text" in table ? table.text : "";
  }

  /** Text that still has the old table's first line is that table, with changes. @param {string} text */
  function isSameTable(text) {
    const first = typedText().trimStart().split("\n", 1)[0].trim();
    return first !== "" && text.split("\n", 100).some((line) => line.trim() === first);
  }

  /** @param {Event} event */
  function takeText(event) {
    const { inputType, data } = /** @type {InputEvent} */ (event);
    const isOneKey = typedText() !== "" && inputType !== "insertFromPaste" && (data ?? "").length <= 1;
    if (box.value.trim()) open({ text: box.value }, isOneKey || isSameTable(box.value));
    else open(null);
  }

  /** @param {ClipboardEvent} event */
  function pasteUnseen(event) {
    const text = event.clipboardData?.getData("text/plain") ?? "";
    if (text.length <= LONGEST_SHOWN) return;
    event.preventDefault();
    box.value = "";
    open({ text }, isSameTable(text));
    box.placeholder = say("own_data_long_paste");
  }

  /** @param {DragEvent} event */
  function takeDrop(event) {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    if (event.type !== "drop") return;
    picker.files = event.dataTransfer.files;
    open(event.dataTransfer.files[0]);
  }

  root.addEventListener("change", choose, { signal });
  root.addEventListener("dragover", takeDrop, { signal });
  root.addEventListener("drop", takeDrop, { signal });
  box.addEventListener("paste", pasteUnseen, { signal });
  box.addEventListener("input", takeText, { signal });
  for (const button of findAll(root, "[data-sample]"))
    button.addEventListener("click", () => open({ sample: String(button.dataset.sample) }), { signal });

  const left = remember(`table ${root.id}`, () =>
    table && !(table instanceof File) ? { table, choices, rows: [...useRow] } : undefined,
  );
  if (left) {
    box.value = "text" in left.table && left.table.text.length <= LONGEST_SHOWN ? left.table.text : "";
    choices = left.choices;
    for (const [row, isUsed] of left.rows) useRow.set(row, isUsed);
    open(left.table, true);
  }

  whileShown(() => isStale && refresh());

  return {
    open,
    refresh,
    hasTable: () => table !== null,
    /** These last for as long as the table does. @param {Choices} made */
    choose(made) {
      Object.assign(choices, made);
      refresh();
    },
  };
}

/**
 * A byte-order mark overrules `encoding`, so Excel's UTF-8 and UTF-16 files need no choice.
 * @param {File} file
 * @param {string} encoding
 * @returns {Promise<string>}
 */
function readText(file, encoding) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result));
    reader.onerror = () => reject(reader.error);
    reader.readAsText(file, encoding);
  });
}
