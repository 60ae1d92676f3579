/** Tells the reader how Python is doing. The figures' state shows through html[data-python] and parts/python.html. */
import { find, say } from "../site.js";

const state = document.documentElement.dataset;

/** @returns {(share: number) => void} Shows how far along the download is. */
export function showLoading() {
  state.python = "loading";
  const bar = /** @type {HTMLProgressElement} */ (find(document, ".python-loading progress"));
  bar.value = 0;
  return (share) => {
    bar.value = share;
  };
}

/**
 * Shows that a cell is waiting for packages.
 * @param {string[]} names
 * @param {Promise<unknown>[]} downloads
 * @returns {() => void} Takes the notice away.
 */
export function showFetching(names, downloads) {
  const notice = Object.assign(document.createElement("div"), { className: "python-fetching" });
  // One step more than there are downloads, because the last has still to be unpacked.
  const bar = Object.assign(document.createElement("progress"), { value: 0, max: downloads.length + 1 });
  const label = document.createElement("label");
  label.append(say("python_fetching", { packages: names.join(", ") }), bar);
  notice.setAttribute("role", "status");
  notice.append(label);
  document.body.append(notice);
  for (const download of downloads) download.then(() => bar.value++).catch(() => {});
  return () => notice.remove();
}

export function showReady() {
  state.python = "ready";
  dispatchEvent(new Event("foghill:ready"));
}

export function showNothing() {
  delete state.python;
}

/**
 * @param {"download" | "browser" | "crash"} cause
 * @param {() => void} retry
 */
export function showFailure(cause, retry) {
  const notice = find(document, ".python-failed");
  state.python = "failed";
  notice.hidden = false;
  find(notice, "[role=alert]").textContent = say(`python_failed_${cause}`);
  find(notice, "[name=retry]").onclick = retry;
}
