/** The search dialog. The engine and the course's text load when it is first opened. */

import { element } from "../dom.js";
import { isPlainClick } from "../navigation/clicks.js";
import { whileShown } from "../navigation/live-page.js";
import { find, findAll, loadScript, published, say, site } from "../site.js";

/** @import { Marked, Result, Search } from "../search/engine.js" */

export const selector = "[data-search]";

/** @type {{address: string, search: Promise<Search>} | undefined} Kept from page to page, like the query. */
let loaded;
let lastQuery = "";

/** @param {HTMLElement} root */
export function mount(root) {
  /** @type {HTMLDialogElement} */
  const dialog = find(root, "dialog");
  /** @type {HTMLInputElement} */
  const field = find(root, "input");
  const [status, list] = [find(root, ".search-status"), find(root, ".search-results")];

  function open() {
    field.value = lastQuery;
    dialog.showModal();
    field.select();
    update();
  }

  async function update() {
    lastQuery = field.value;
    if (!list.childElementCount) status.textContent = say("search_loading");
    const search = await load(root.dataset.search ?? "").catch(() => null);
    const query = field.value.trim();
    const { count, best } = search?.(query) ?? { count: 0, best: [] };
    list.replaceChildren(...best.map(resultItem));
    list.scrollTop = 0;
    status.textContent = search ? summary(query, count, best.length) : say("search_failed");
  }

  /** @param {KeyboardEvent} event */
  function steer(event) {
    if (event.isComposing) return;
    const stops = [field, ...findAll(list, "a")];
    const here = stops.indexOf(/** @type {HTMLElement} */ (event.target));
    if (event.key === "ArrowDown") stops[here + 1]?.focus();
    else if (event.key === "ArrowUp") stops[here - 1]?.focus();
    else if (event.key === "Enter" && here === 0) stops[1]?.click();
    // A search field would spend the first Escape on clearing itself.
    else if (event.key === "Escape") dialog.close();
    else return;
    event.preventDefault();
  }

  /** @param {KeyboardEvent} event */
  function openByKey(event) {
    if (event.key?.toLowerCase() !== "k" || !(event.ctrlKey || event.metaKey) || event.shiftKey) return;
    // On a Mac, Control+K in a text field deletes the rest of the line.
    const isEditing = event.ctrlKey && event.target instanceof HTMLTextAreaElement;
    if (isEditing || !root.offsetParent) return;
    event.preventDefault();
    if (!dialog.open) open();
  }

  find(root, ".search-open").addEventListener("click", open);
  find(root, ".search-close").addEventListener("click", () => dialog.close());
  field.addEventListener("input", update);
  dialog.addEventListener("keydown", steer);
  dialog.addEventListener("click", (event) => {
    const target = /** @type {Element} */ (event.target);
    if (target === dialog || (target.closest("a") && isPlainClick(event))) dialog.close();
  });
  whileShown((signal) => addEventListener("keydown", openByKey, { signal }));
}

/** @param {string} address */
function load(address) {
  if (loaded?.address !== address) {
    const scripts = Promise.all([site.scripts.search, address].map(loadScript));
    loaded = { address, search: scripts.then(() => published.prepareSearch(published.search)) };
    scripts.catch(() => {
      loaded = undefined;
    });
  }
  return loaded.search;
}

/**
 * @param {string} query
 * @param {number} count
 * @param {number} shown
 */
function summary(query, count, shown) {
  if (!query) return "";
  if (!count) return say("search_none", { query });
  return say(count > shown ? "search_count_best" : "search_count", { count, shown });
}

/** @param {Result} result */
function resultItem({ href, page, heading, excerpt }) {
  const link = Object.assign(document.createElement("a"), { href });
  if (page) link.append(element("span", "label", page));
  link.append(element("strong", "", ...withMarks(heading)), element("span", "", ...withMarks(excerpt)));
  return element("li", "", link);
}

/** @param {Marked} pieces */
function withMarks(pieces) {
  return pieces.map(({ text, matched }) => (matched ? element("mark", "", text) : text));
}
