/** A cell's code: a plain textarea at first, and the editor once the cell is near the screen. */

import { find, findAll, loadScript, published, site } from "../site.js";
import { assist } from "./assist.js";

/** @typedef {import("../entries/editor.js").Editor} Editor */

/**
 * @param {HTMLElement} cell
 * @param {() => void} onEdit Hears of what the learner types, not of `set`.
 * @param {AbortSignal} signal
 */
export function codeField(cell, onEdit, signal) {
  const holder = find(cell, ".cell-code");
  /** @type {HTMLTextAreaElement} */
  let textarea = find(holder, "textarea");
  const starter = textarea.defaultValue;
  let code = starter;
  /** @type {Editor | undefined} */
  let editor;

  function drawPlainly() {
    for (const line of findAll(holder, ".pce-line")) line.remove();
    for (const text of code.split("\n")) {
      const line = Object.assign(document.createElement("div"), { className: "pce-line" });
      line.append(`${text}\n`);
      find(holder, ".pce-wrapper").append(line);
    }
  }

  function edited() {
    if (textarea.value === code) return;
    code = textarea.value;
    if (!editor) drawPlainly();
    markLine();
    onEdit();
  }

  /** @param {number} [number] The line that failed; none clears the mark. */
  function markLine(number) {
    for (const [index, line] of findAll(holder, ".pce-line").entries()) {
      line.toggleAttribute("data-failed", index + 1 === number);
    }
  }

  async function upgrade() {
    // Without the editor the textarea still works, and the next focus tries again.
    await loadScript(site.scripts.editor).catch(() => {});
    if (editor || signal.aborted || !published.makeEditor) return;
    const plain = textarea;
    // Replacing a field under a finger would close the on-screen keyboard.
    const focused = plain === document.activeElement;
    if (focused && matchMedia("(pointer: coarse)").matches) return;
    editor = /** @type {Editor} */ (published.makeEditor(code, edited));
    textarea = editor.textarea;
    for (const { name, value } of plain.attributes) textarea.setAttribute(name, value);
    holder.replaceChildren(editor.element);
    assist(holder, editor, signal);
    textarea.setSelectionRange(plain.selectionStart, plain.selectionEnd);
    if (focused) textarea.focus({ preventScroll: true });
  }

  /** @param {HTMLElement} key */
  function press({ dataset }) {
    const less = dataset.indent === "less";
    if (editor) return dataset.type ? editor.type(dataset.type) : editor.indent(less);
    const caret = textarea.selectionStart;
    const start = dataset.type ? caret : code.slice(0, caret).lastIndexOf("\n") + 1;
    const end = dataset.type ? textarea.selectionEnd : start + (less ? indentAt(start) : 0);
    const text = dataset.type ?? (less ? "" : "    ");
    textarea.setRangeText(text, start, end, caret === start ? "end" : "preserve");
    textarea.focus();
    edited();
  }

  /** @param {number} start */
  const indentAt = (start) => code.slice(start, start + 4).search(/[^ ]|$/);

  const nearby = new IntersectionObserver((seen) => seen.some((each) => each.isIntersecting) && upgrade(), {
    rootMargin: "100% 0px",
  });
  nearby.observe(holder);
  signal.addEventListener("abort", () => nearby.disconnect());
  for (const type of ["focusin", "focusout"]) holder.addEventListener(type, upgrade, { signal });
  textarea.addEventListener("input", edited, { signal });
  for (const key of findAll(cell, ".cell-keys > button")) {
    // The textarea keeps the focus, and so the phone keeps its keyboard up.
    key.addEventListener("mousedown", (event) => event.preventDefault(), { signal });
    key.addEventListener("click", () => press(key), { signal });
  }
  queueMicrotask(edited); // the learner may have typed before this script ran

  return {
    starter,
    markLine,
    get: () => code,
    /** @param {string} value */
    set(value) {
      // A textarea turns each line end into \n, which must not count as an edit.
      const text = value.replace(/\r\n?/g, "\n");
      if (text === code) return;
      code = text;
      if (editor) editor.set(code);
      else {
        textarea.value = code;
        drawPlainly();
      }
      markLine();
    },
  };
}
