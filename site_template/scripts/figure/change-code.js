/** Change the code: an editor for the figure's own source, and the mark on a figure that runs it. */

import { codeField } from "../cells/code-field.js";
import { onRunKey } from "../dom.js";
import { workOn } from "../progress/index.js";
import { find, say } from "../site.js";
import { setText } from "./readouts.js";

/**
 * @param {HTMLElement} root
 * @param {{run: (source: string | undefined) => void, warmUp: () => void}} figure No source means the original.
 * @param {AbortSignal} signal
 * @returns {(line?: number) => void} Marks the line that failed.
 */
export function mountChangeCode(root, figure, signal) {
  // A course's own template may do without.
  const opener = root.querySelector("[data-change]");
  if (!opener) return () => {};
  const original = find(root, ".figure-extras pre").textContent.trimEnd();
  const [editor, bar] = [find(root, ".figure-editor"), find(root, ".figure-changed")];
  const [runSource, runSaved, restore, undo] = ["run-source", "run-saved", "restore", "undo-restore"].map(
    (name) => find(bar, `[data-${name}]`),
  );
  const work = workOn(`figure:${root.id}`, say("figure_work_title", { name: root.id }));
  /** @type {ReturnType<typeof codeField> | undefined} */
  let field;
  /** @type {string | undefined} The learner's source, once they have run it. */
  let running;
  /** @type {string | undefined} */
  let beforeRestore;

  function showState() {
    const saved = work.saved()?.code;
    const isChanged = running !== undefined;
    const hasWork = isChanged || saved !== undefined;
    root.toggleAttribute("data-changed", isChanged);
    // The bar is above the editor, so it must not appear at the first keystroke and move the code.
    bar.hidden = !hasWork && editor.hidden && !beforeRestore;
    runSource.hidden = editor.hidden;
    runSaved.hidden = saved === undefined || saved === running || !editor.hidden;
    restore.hidden = Boolean(beforeRestore);
    restore.setAttribute("aria-disabled", String(!hasWork));
    undo.hidden = !beforeRestore;
    const state = isChanged ? "changed" : hasWork ? "change_saved" : "original";
    setText(find(bar, "span"), say(`figure_${state}`));
    field?.set(saved ?? original);
  }

  /** @param {string | undefined} code */
  function save(code) {
    beforeRestore = undefined;
    work.save({ code: code === original ? undefined : code });
    showState();
  }

  function run() {
    running = work.saved()?.code;
    figure.run(running);
    showState();
    if (!editor.hidden) find(root, ".figure-stage").scrollIntoView({ block: "nearest" });
  }

  function toggleEditor() {
    editor.hidden = !editor.hidden;
    opener?.setAttribute("aria-expanded", String(!editor.hidden));
    if (!field) {
      /** @type {HTMLTemplateElement} */
      const template = find(editor, "template");
      template.replaceWith(template.content);
      field = codeField(editor, () => save(field?.get()), signal);
    }
    showState();
    if (editor.hidden) return;
    figure.warmUp();
    /** @type {HTMLTextAreaElement} */
    const textarea = find(editor, "textarea");
    textarea.setSelectionRange(0, 0);
    // On a phone, the focus would raise a keyboard over the code that they have yet to read.
    if (!matchMedia("(pointer: coarse)").matches) textarea.focus({ preventScroll: true });
    editor.scrollIntoView({ block: "nearest" });
  }

  function restoreOriginal() {
    const code = work.saved()?.code;
    if (code === undefined && running === undefined) return;
    save(undefined);
    beforeRestore = code;
    run();
    (code ? undo : restore).focus({ preventScroll: true });
  }

  /** @param {() => void} action The pressed button hides, so the focus goes to its neighbour. */
  const thenFocusRestore = (action) => () => {
    action();
    restore.focus({ preventScroll: true });
  };

  opener.addEventListener("click", toggleEditor, { signal });
  runSource.addEventListener("click", run, { signal });
  runSaved.addEventListener("click", thenFocusRestore(run), { signal });
  restore.addEventListener("click", restoreOriginal, { signal });
  undo.addEventListener(
    "click",
    thenFocusRestore(() => save(beforeRestore)),
    { signal },
  );
  onRunKey(editor, run, signal);
  // Work from another tab or an import is shown, and never run.
  work.watch((entry) => (entry?.code === undefined && running !== undefined ? run() : showState()), signal);
  showState();
  return (line) => field?.get() === running && field?.markLine(line);
}
