/** The reader's own table: takes a file or a paste to Python, and shows the report that comes back. */

import { whileShown } from "../navigation/live-page.js";
import { remember } from "../navigation/places.js";
import { showProblem, showReport, showWorking } from "../own-data/report.js";
import { callFigures } from "../python/figure-python.js";
import { find, findAll, say } from "../site.js";

export const selector = "[data-own-data]";

const MOST_MEGABYTES = 20;
const MOST_BYTES = MOST_MEGABYTES * 2 ** 20;
/** Laying out more text than this in a textarea would freeze the page. */
const LONGEST_SHOWN = 50_000;
const PATIENCE_MS = 300;

/**
 * @param {HTMLElement} root
 * @param {AbortSignal} signal
 */
export function mount(root, signal) {
  /** @type {HTMLInputElement} */
  const picker = find(root, "[type=file]");
  /** @type {HTMLTextAreaElement} */
  const box = find(root, "textarea");
  /** @type {HTMLSelectElement} */
  const encoding = find(root, "[name=encoding]");
  const encodingQuestion = find(root, "[data-part=encoding]");
  const gauge = find(root, ".own-data-gauge");
  const emptyPlaceholder = box.placeholder;

  /** @type {File | {text: string} | {sample: string} | null} */
  let table = null;
  /** @type {Record<string, string | number | boolean>} */
  let choices = {};
  /** Whether to use each doubtful row that the reader has ticked or unticked, by its text. */
  const useRow = new Map();
  let isBusy = false;
  let isStale = false;
  let drawnWidth = 0;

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
  async function refresh() {
    isStale = true;
    if (isBusy) return;
    isBusy = true;
    const slow = setTimeout(() => showWorking(root), PATIENCE_MS);
    while (isStale && root.isConnected) {
      isStale = false;
      const show = await ask();
      if (!isStale) show();
    }
    isBusy = false;
    clearTimeout(slow);
  }

  /** @returns {Promise<() => void>} */
  async function ask() {
    const source = table;
    if (!source) return () => showReport(root, {});
    const size = source instanceof File ? source.size : "text" in source ? source.text.length : 0;
    if (size > MOST_BYTES) return () => showProblem(root, "too_large", { most: MOST_MEGABYTES });
    try {
      const content = source instanceof File ? { text: await textOf(source) } : source;
      drawnWidth = gauge.clientWidth;
      const request = {
        ...content,
        ...choices,
        use_row: [...useRow],
        width: drawnWidth,
        unnamed: say("own_data_unnamed"),
      };
      const report = await callFigures("page_python.tables.report:respond", request);
      return () => showReport(root, report);
    } catch {
      return () => showProblem(root, "failed");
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
    if (control.name === "x" || control.name === "y") {
      for (const name of ["x", "y"]) {
        choices[name] = Number(/** @type {HTMLSelectElement} */ (find(root, `[name=${name}]`)).value);
      }
    } else if (control.name === "use-row") useRow.set(control.value, control.checked);
    else if (control.type === "checkbox") choices.has_header = control.checked;
    else if (control.type === "radio") choices.decimal = control.value;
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
  const sample = /** @type {HTMLElement | null} */ (root.querySelector("[data-sample]"));
  sample?.addEventListener("click", () => open({ sample: String(sample.dataset.sample) }), { signal });

  const name = `table ${findAll(document, selector).indexOf(root)}`;
  const left = remember(name, () =>
    table && !(table instanceof File) ? { table, choices, rows: [...useRow] } : undefined,
  );
  if (left) {
    box.value = "text" in left.table && left.table.text.length <= LONGEST_SHOWN ? left.table.text : "";
    choices = left.choices;
    for (const [row, isUsed] of left.rows) useRow.set(row, isUsed);
    open(left.table, true);
  }

  // The picture is drawn to fit, so that its text keeps its size.
  let settling = 0;
  const resizing = new ResizeObserver(() => {
    clearTimeout(settling);
    settling = window.setTimeout(() => {
      if (table && Math.abs(gauge.clientWidth - drawnWidth) > 20) refresh();
    }, PATIENCE_MS);
  });
  whileShown((shown) => {
    if (isStale) refresh();
    resizing.observe(gauge);
    shown.addEventListener("abort", () => {
      resizing.disconnect();
      clearTimeout(settling);
    });
  });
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
