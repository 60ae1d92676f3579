/** Your name, Copy my work, Export, the notebook, Import and Start fresh. None uses a dialog, which a frame may block. */

import { canDownload } from "../cells/files.js";
import { hasOnlyVariant, LEARNER } from "../progress/entry.js";
import { onChange, replace } from "../progress/index.js";
import { isSameLearner, learnerName, setLearnerName } from "../progress/learner.js";
import { notebookFile } from "../progress/notebook-file.js";
import { store } from "../progress/store.js";
import { summary } from "../progress/summary.js";
import { exported, readWorkFile } from "../progress/work-file.js";
import { find, findAll, say } from "../site.js";

/** @typedef {import("../progress/entry.js").Entry} Entry */

export const selector = "[data-work-tools]";

/**
 * @param {HTMLElement} root
 * @param {AbortSignal} signal
 */
export function mount(root, signal) {
  const message = find(root, ".work-message");
  /** @type {HTMLTextAreaElement} */
  const box = find(root, "textarea");
  /** @type {HTMLInputElement} */
  const picker = find(root, "input[type=file]");
  /** @param {string} action */
  const button = (action) => find(root, `[data-action=${action}]`);
  /** @type {{key: string, before: Entry | undefined, after: Entry}[]} */
  let imported = [];

  /**
   * @param {string} words
   * @param {{text?: string, offer?: string[]}} [more] Text to copy, and the actions that can follow.
   */
  function tell(words, { text = "", offer = [] } = {}) {
    message.textContent = words;
    box.value = text;
    box.hidden = !text;
    for (const each of findAll(root, ".work-offers button")) {
      each.hidden = !offer.includes(String(each.dataset.action));
    }
  }

  /**
   * @param {"export" | "notebook"} kind
   * @param {{name: string, text: string}} file
   */
  function handOver(kind, { name, text }) {
    if (window.parent === window) tell(say(`${kind}_done`, { name }));
    else tell(say(canDownload ? "export_framed" : `${kind}_blocked`, { name }), { text });
    if (canDownload) download(name, text);
  }

  async function downloadNotebook() {
    if (message.textContent === say("notebook_making")) return;
    tell(say("notebook_making"));
    try {
      handOver("notebook", await notebookFile());
    } catch {
      tell(say("notebook_failed"));
    }
  }

  /** @type {Record<string, () => void>} */
  const actions = {
    copy() {
      tell("", { text: summary() });
      box.focus();
      box.select();
      box.scrollTop = 0;
      // Unlike navigator.clipboard, this needs neither HTTPS nor the leave of a page that frames this one.
      message.textContent = say(document.execCommand("copy") ? "copy_done" : "copy_by_hand");
    },
    export: () => handOver("export", exported()),
    import: () => picker.click(),
    undo() {
      const untouched = imported.filter(({ key, after }) => store.get(key)?.at === after.at);
      for (const { key, before } of untouched) replace(key, before);
      tell(say(untouched.length < imported.length ? "import_undone_in_part" : "import_undone"));
      button("import").focus();
    },
    fresh() {
      tell(say("fresh_ask"), { offer: ["erase", "keep"] });
      button("keep").focus();
    },
    erase() {
      for (const key of store.keys()) replace(key, undefined);
      tell(say("fresh_done"));
      button("fresh").focus();
    },
    keep() {
      tell("");
      button("fresh").focus();
    },
  };

  async function importFile() {
    const [file] = picker.files ?? [];
    if (!file) return;
    const content = await readWorkFile(file);
    picker.value = "";
    if (typeof content === "string") return tell(content);
    const { entries, learner } = content;
    imported = entries
      .map(([key, after]) => ({ key, before: store.get(key), after }))
      .filter(({ before, after }) => !before || hasOnlyVariant(before) || !hasOnlyVariant(after));
    const count = imported.filter(({ after }) => !hasOnlyVariant(after)).length;
    const newer = imported.filter(({ before, after }) => (before?.at ?? 0) > (after.at ?? 0));
    if (learner && isSameLearner(learner))
      imported.push({ key: LEARNER, before: store.get(LEARNER), after: learner });
    for (const { key, after } of imported) replace(key, after);
    const slots = { name: file.name, count, newer: newer.length };
    tell(say(newer.length ? "import_replaced" : "import_done", slots), { offer: ["undo"] });
  }

  for (const [name, action] of Object.entries(actions))
    button(name).addEventListener("click", action, { signal });
  root.querySelector("[data-action=notebook]")?.addEventListener("click", downloadNotebook, { signal });
  picker.addEventListener("change", importFile, { signal });
  for (const field of findAll(root, "[data-learner-name]"))
    keepName(/** @type {HTMLInputElement} */ (field), signal);
  // A gradebook's record is not the learner's to replace.
  button("import").hidden = button("fresh").hidden = store.graded;
}

/**
 * @param {HTMLInputElement} field
 * @param {AbortSignal} signal
 */
function keepName(field, signal) {
  function show() {
    if (field.value !== learnerName()) field.value = learnerName();
  }
  field.addEventListener("input", () => setLearnerName(field.value), { signal });
  onChange(({ key }) => key === LEARNER && show(), signal);
  show();
}

/**
 * @param {string} name
 * @param {string} text
 */
function download(name, text) {
  // A browser may add .json to any other name that comes with JSON's type.
  const type = name.endsWith(".json") ? "application/json" : "application/octet-stream";
  const href = `data:${type};charset=utf-8,${encodeURIComponent(text)}`;
  Object.assign(document.createElement("a"), { href, download: name }).click();
}
