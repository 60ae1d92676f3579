/** The learner's own files, in and out. They go between the page and its worker, and nowhere else. */

const MAX_MEGABYTES = 50;

/** @typedef {{name: string, data: string}} OwnFile `data` is base64. */

/**
 * @param {Blob} file
 * @returns {Promise<string>}
 */
export function base64Of(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(",")[1] ?? "");
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(new Blob([file]));
  });
}

/**
 * Keeps `file` in `kept`, in place of any of the same name. Gives the message that says how it went.
 * @param {File} file
 * @param {Map<string, OwnFile>} kept
 */
export async function keepFile(file, kept) {
  const slots = { name: file.name, megabytes: MAX_MEGABYTES };
  if (file.size > MAX_MEGABYTES * 1e6) return { key: "cell_file_too_large", slots };
  try {
    kept.set(file.name, { name: file.name, data: await base64Of(file) });
    return { key: "cell_file_added", slots };
  } catch {
    return { key: "cell_file_unread", slots };
  }
}

/**
 * Hears of the files that are chosen with `button`, or dropped on `target`.
 * @param {HTMLElement} button
 * @param {HTMLElement} target
 * @param {(files: File[]) => void} onFiles
 * @param {AbortSignal} signal
 */
export function acceptFiles(button, target, onFiles, signal) {
  const chooser = Object.assign(document.createElement("input"), { type: "file", multiple: true });
  chooser.addEventListener("change", () => {
    onFiles([...(chooser.files ?? [])]);
    chooser.value = ""; // so that the same file can be chosen again once it has changed
  });
  button.addEventListener("click", () => chooser.click(), { signal });

  /** @param {DragEvent} event */
  function onDrag(event) {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    if (event.type === "drop") onFiles([...event.dataTransfer.files]);
  }
  target.addEventListener("dragover", onDrag, { signal });
  target.addEventListener("drop", onDrag, { signal });
}

/** A sandboxed frame refuses a download, and says so only in the console. */
export const canDownload =
  window.parent === window || window.origin !== "null" || location.protocol === "file:";

/** @param {OwnFile} file */
export function saveFile({ name, data }) {
  const bytes = Uint8Array.from(atob(data), (character) => character.charCodeAt(0));
  // With no type of its own, it is never opened as a page of this site.
  const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name.replace(/^.*\//, "") }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
