/**
 * Shows a cell's outputs, which page_python/practice/output.py lists. The learner's code controls the worker
 * that sends them, so each is only ever text or an image, or else goes through html-output.js.
 */

import { element } from "../dom.js";
import { remember } from "../navigation/places.js";
import { pageData, say, site } from "../site.js";
import { canDownload, saveFile } from "./files.js";
import { showHtml, showMarkdown } from "./html-output.js";

const MAX_CHARACTERS = 60_000;
const MAX_PLACES = 4;
const MAX_OUTPUTS = 500;
const MAX_TABLE_CELLS = 30_000;
const PICTURE_TYPES = ["image/png", "image/jpeg", "image/gif", "image/svg+xml"];

/** @param {unknown} value */
export const text = (value) => String(value).slice(0, MAX_CHARACTERS);

/**
 * The words for a message that Python names by its key. What they put between backticks is code.
 * @param {any} message
 */
export function sentence(message) {
  if (!Object.hasOwn(site.words, message?.key)) return [];
  const known = {
    packages: ["numpy", "pycore", ...(pageData().packages ?? [])].join(", "),
    files: Object.keys(site.data).join(", ") || say("cell_no_files"),
  };
  return text(say(message.key, { ...message.slots, ...known }))
    .split("`")
    .map((part, index) => (index % 2 ? element("code", "", part) : part));
}

/**
 * @param {unknown} value
 * @returns {any[]}
 */
const list = (value) => (Array.isArray(value) ? value : []);

/**
 * A box that scrolls sideways, which the keyboard must be able to reach.
 * @param {string} className
 * @param {...Node} children
 */
const scroller = (className, ...children) =>
  Object.assign(element("div", className, ...children), { tabIndex: 0 });

/**
 * @param {(box: HTMLElement, source: string) => Promise<void>} fill
 * @param {unknown} source
 */
function markup(fill, source) {
  const box = scroller("cell-markup");
  fill(box, String(source)).catch(() => box.append(say("cell_not_shown")));
  return box;
}

/** @type {Record<string, (output: any) => HTMLElement | undefined>} */
const VIEWS = {
  text: (output) => Object.assign(element("pre", "cell-printed", text(output.text)), { tabIndex: 0 }),
  value: (output) => Object.assign(element("pre", "cell-value", text(output.text)), { tabIndex: 0 }),
  note: ({ message }) => element("p", "cell-note", ...sentence(message)),
  html: ({ html }) => markup(showHtml, html),
  markdown: (output) => markup(showMarkdown, output.text),

  picture({ type, data, alt, width, height, themed }) {
    if (!PICTURE_TYPES.includes(type)) return;
    const picture = element("img", themed ? "" : "on-white");
    picture.alt = element(
      "p",
      "",
      ...list(alt).flatMap((each) => [...sentence(each), " "]),
    ).textContent.trim();
    if (width) picture.width = width;
    if (height) picture.height = height;
    picture.src = `data:${type};base64,${data}`;
    return picture;
  },

  table({ head, body, note }) {
    let room = MAX_TABLE_CELLS;
    /** @param {any} cell */
    const cellOf = (cell) =>
      // A blank corner heads nothing, and a screen reader should not say that it does.
      Object.assign(element(cell.header && cell.text ? "th" : "td", "", text(cell.text)), {
        colSpan: cell.across ?? 1,
        rowSpan: cell.down ?? 1,
      });
    /** @param {unknown} rows */
    const rowsOf = (rows) =>
      list(rows).flatMap((row) => {
        room -= list(row).length + 1;
        return room < 0 ? [] : [element("tr", "", ...list(row).map(cellOf))];
      });
    const table = element(
      "table",
      "",
      element("thead", "", ...rowsOf(head)),
      element("tbody", "", ...rowsOf(body)),
    );
    const caption = room < 0 ? say("cell_capped") : text(note ?? "");
    if (caption) table.createCaption().append(caption);
    return scroller("cell-table", table);
  },

  file({ name, data }) {
    if (!canDownload) return element("p", "cell-note", say("download_blocked", { name: text(name) }));
    const button = element("button", "", say("cell_save_file", { name: text(name) }));
    button.addEventListener("click", () => saveFile({ name: String(name), data }));
    return element("p", "", button);
  },

  error({ places, summary, hint }) {
    const where = list(places)
      .slice(-MAX_PLACES)
      .map((place) => {
        const line = say(place.here ? "cell_line" : "cell_line_elsewhere", { line: Number(place.line) });
        return element("p", "cell-place", `${line} `, element("code", "", text(place.code)));
      });
    const advice = hint ? [element("p", "", ...sentence(hint))] : [];
    return element("div", "cell-error", ...where, element("pre", "", text(summary)), ...advice);
  },
};

/**
 * @param {Text} printed
 * @param {any} output
 */
function continueText(printed, output) {
  if (output.erase > 0) {
    // Python counts characters, and JavaScript their halves.
    const erased = [...printed.data.slice(-2 * output.erase)].slice(-output.erase).join("");
    printed.deleteData(printed.length - erased.length, erased.length);
  }
  printed.appendData(String(output.text).slice(0, Math.max(0, 2 * MAX_CHARACTERS - printed.length)));
}

/** @param {HTMLElement} root */
export function outputIn(root) {
  let scrolling = 0;
  /** @type {WeakMap<Element, any>} */
  const outputOf = new WeakMap();

  /** What the cell showed when the site was built. */
  const built = [...root.children];
  // A page that was fetched and swapped in has not had its shadow roots attached.
  for (const template of root.querySelectorAll("template")) {
    template.parentElement?.attachShadow({ mode: "open" }).append(template.content);
    template.remove();
  }

  /** @param {any} output */
  function show(output) {
    dropStale();
    const printed = root.querySelector(":scope > .cell-printed:last-child")?.firstChild;
    if (output.kind === "clear") clear();
    else if (output.kind === "text" && printed instanceof Text) continueText(printed, output);
    else if (Object.hasOwn(VIEWS, output.kind) && root.childElementCount < MAX_OUTPUTS) {
      const view = VIEWS[output.kind](output);
      if (view) outputOf.set(root.appendChild(view), output);
    }
    if (output.kind !== "text") return;
    const growing = root.lastElementChild;
    cancelAnimationFrame(scrolling);
    scrolling = requestAnimationFrame(() => growing?.scrollTo(0, growing.scrollHeight));
  }

  /** @param {string} key */
  const note = (key) => show({ kind: "note", message: { key } });

  /** @param {...Element} views */
  function clear(...views) {
    root.removeAttribute("data-stale");
    root.replaceChildren(...views);
  }

  const reset = () => clear(...built);

  /** The built outputs stay until there is a live one, so that the page does not jump while Python starts. */
  function begin() {
    if (built[0]?.isConnected) root.toggleAttribute("data-stale", true);
    else clear();
  }

  function dropStale() {
    if (root.hasAttribute("data-stale")) clear();
  }

  /**
   * Puts a question of `input()` to the learner.
   * @param {unknown} prompt
   * @param {AbortSignal} signal
   * @returns {Promise<string>}
   */
  function ask(prompt, signal) {
    const field = Object.assign(element("input", ""), { autocomplete: "off", autocapitalize: "off" });
    const send = element("button", "", say("cell_send"));
    const label = element("label", "", element("span", "", text(prompt).trim() || say("cell_answer")), field);
    // Not a form, which a sandboxed frame would not submit.
    const question = element("div", "cell-question", label, send);
    dropStale();
    root.append(question);
    field.focus();
    signal.addEventListener("abort", () => question.remove());
    return new Promise((resolve) => {
      send.addEventListener("click", () => {
        root.focus({ preventScroll: true });
        question.remove();
        resolve(field.value);
      });
      field.addEventListener(
        "keydown",
        (event) => event.key === "Enter" && !event.isComposing && send.click(),
      );
    });
  }

  /** What is shown, so that it can be shown again after a real load. */
  function shown() {
    const outputs = [...root.children].flatMap((view) => {
      const output = outputOf.get(view);
      if (!output || output.kind === "file") return [];
      return output.kind === "text" ? { kind: "text", text: view.textContent } : output;
    });
    return outputs.length ? outputs : undefined;
  }

  const cell = root.closest("[data-cell]")?.getAttribute("data-cell");
  const remembered = cell ? list(remember(`output of ${cell}`, shown)) : [];
  if (remembered.length) clear();
  remembered.forEach(show);

  /** Code that the learner has changed did not make these. */
  const dropBuilt = () => built[0]?.isConnected && clear();

  return { show, note, ask, begin, dropStale, dropBuilt, reset };
}
