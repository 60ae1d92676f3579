/** Takes dropped files to Python, and shows the report that comes back. */

import { base64Of } from "../cells/files.js";
import { find, findAll, say } from "../site.js";

/**
 * @typedef {{path: string, file: File}} Given
 * @typedef {{path: string, size: number, content: string | null}} Upload
 * @typedef {{megabytes: number, suffixes: string[]}} Limits
 */

const MOST_REASONS = 20;

/**
 * @param {HTMLElement} page
 * @param {import("./python.js").TeachersPython} python
 * @param {{report: object, limits: Limits}} data
 * @param {AbortSignal} signal
 */
export function offerReport(page, python, { report, limits }, signal) {
  const root = find(page, "[data-hand-ins]");
  const status = find(root, "[role=status]");
  /** @type {HTMLInputElement} */
  const picker = find(root, "input");
  /** @type {HTMLAnchorElement[]} */
  const links = findAll(root, "a[download]");
  /** @type {Upload[]} Late work can be added to what was dropped before. */
  let uploads = [];
  let turn = Promise.resolve();

  /**
   * @param {string} words
   * @param {Record<string, string>} [files]
   */
  function show(words, files = {}) {
    status.textContent = words;
    const html = files["report.html"];
    for (const link of links) {
      URL.revokeObjectURL(link.href);
      if (html) link.href = URL.createObjectURL(new Blob([files[link.download]]));
    }
    find(root, "[data-results]").hidden = !html;
    // This worker runs no learner's code, and the report's Python has escaped all that they wrote.
    const shown = html ? [find(new DOMParser().parseFromString(html, "text/html"), ".report")] : [];
    find(page, "[data-report]").replaceChildren(...shown);
  }

  /** @param {Given[]} given */
  async function add(given) {
    const isRead = (/** @type {Given} */ { path }) =>
      limits.suffixes.includes(/\.[^./]*$/.exec(path.toLowerCase())?.[0] ?? "");
    const held = uploads.filter(({ content }) => content);
    const sizes = [...held, ...given.filter(isRead).map(({ file }) => file)].map(({ size }) => size);
    if (sizes.reduce((sum, size) => sum + size, 0) > limits.megabytes * 1e6) {
      status.textContent = say("teachers_too_large", { most: limits.megabytes });
      return;
    }
    status.textContent = say("teachers_reading");
    const contents = await Promise.all(
      given.map((each) => (isRead(each) ? base64Of(each.file).catch(() => null) : null)),
    );
    for (const [index, { path, file }] of given.entries()) {
      const content = contents[index];
      // Two learners' files may have one name, size and date.
      const isHeld = uploads.some((upload) => upload.path === path && upload.content === content);
      if (!isHeld) uploads.push({ path, size: file.size, content });
    }
    const { learners, files, leftOut } = await python.call("report", {
      ...report,
      files: uploads,
    });
    if (learners) return show(say("teachers_done", { count: learners }), files);
    uploads = [];
    show([say("teachers_none"), ...leftOut.slice(0, MOST_REASONS)].join("\n"));
  }

  /** @param {() => unknown} step */
  function inTurn(step) {
    turn = turn
      .then(async () => void (await step()))
      .catch((error) => {
        console.warn("The report failed:", error);
        status.textContent = say("teachers_failed");
      });
  }

  function choose() {
    const given = [...(picker.files ?? [])].map((file) => ({ path: file.name, file }));
    picker.value = "";
    if (given.length) inTurn(() => add(given));
  }

  /** Anywhere on the page, since a browser would leave it to open a file that missed. @param {DragEvent} event */
  function drag(event) {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    root.toggleAttribute("data-dragging", event.type === "dragover");
    if (event.type !== "drop") return;
    // A drop's items last only as long as its event.
    const found = [...event.dataTransfer.items].map((item) => {
      const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
      return entry?.isDirectory ? filesUnder(entry) : file ? [{ path: file.name, file }] : [];
    });
    inTurn(async () => add((await Promise.all(found)).flat()));
  }

  function clear() {
    uploads = [];
    show("");
    picker.focus();
  }

  picker.addEventListener("change", choose, { signal });
  for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
    page.closest("main")?.addEventListener(type, drag, { signal });
  }
  find(root, "[data-print]").addEventListener("click", () => print(), { signal });
  find(root, "[data-clear]").addEventListener("click", () => inTurn(clear), { signal });
  signal.addEventListener("abort", () => show(""));
}

/**
 * @param {FileSystemEntry} entry
 * @returns {Promise<Given[]>}
 */
async function filesUnder(entry) {
  if (entry.isFile) {
    const file = await new Promise((...settle) => /** @type {FileSystemFileEntry} */ (entry).file(...settle));
    return [{ path: entry.fullPath.slice(1), file }];
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  const found = [];
  for (;;) {
    /** @type {FileSystemEntry[]} Chromium gives a hundred at a time. */
    const batch = await new Promise((...settle) => reader.readEntries(...settle));
    if (!batch.length) return (await Promise.all(found)).flat();
    found.push(...batch.filter(({ name }) => !name.startsWith(".")).map(filesUnder));
  }
}
