/** Shows what the learner's worker sends. Their code controls that worker, so all of it is only ever text. */

import { remember } from "../navigation/places.js";
import { pageData, say, site } from "../site.js";

const MAX_CHARACTERS = 60_000;
const MAX_PLACES = 4;

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {...(string | Node)} children
 */
export function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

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

/** @param {any} error */
function describe(error) {
  const places = Array.isArray(error.places) ? error.places.slice(-MAX_PLACES) : [];
  const where = places.map((/** @type {any} */ place) => {
    const line = say(place.here ? "cell_line" : "cell_line_elsewhere", { line: Number(place.line) });
    return element("p", "cell-place", `${line} `, element("code", "", text(place.code)));
  });
  return element("div", "cell-error", ...where, element("pre", "", text(error.summary)));
}

/** @param {HTMLElement} root */
export function outputIn(root) {
  let room = MAX_CHARACTERS;
  let scrolling = 0;
  /** @type {{printed: string, result?: any}} What is shown, so that it can be shown again after a real load. */
  let shown = { printed: "" };

  /** @param {string} key */
  function note(key) {
    root.append(element("p", "cell-note", say(key)));
    follow();
  }

  function follow() {
    cancelAnimationFrame(scrolling);
    scrolling = requestAnimationFrame(() => root.scrollTo(0, root.scrollHeight));
  }

  /** @param {unknown} printed */
  function print(printed) {
    const piece = text(printed).slice(0, room);
    if (!piece) return;
    room -= piece.length;
    shown.printed += piece;
    const last = root.querySelector(".cell-printed:last-child")?.firstChild;
    if (last instanceof Text) last.appendData(piece);
    else root.append(element("pre", "cell-printed", piece));
    follow();
  }

  /** @param {any} result */
  function finish(result) {
    shown.result = { ...result, printed: undefined };
    if (result.printed) print(result.printed);
    if (result.value) root.append(element("pre", "", text(result.value)));
    if (result.picture) {
      const picture = element("img", "");
      picture.alt = [result.alt].flat().flatMap(sentence).join(" ");
      picture.src = `data:image/svg+xml,${encodeURIComponent(result.picture)}`;
      root.append(picture);
    }
    if (result.in_earlier_cell) note("cell_earlier_failed");
    if (result.error) root.append(describe(result.error));
    const hint = sentence(result.error?.hint ?? result.hint);
    if (hint.length) root.append(element("p", "", ...hint));
    follow();
  }

  function clear() {
    room = MAX_CHARACTERS;
    shown = { printed: "" };
    root.replaceChildren();
  }

  const cell = root.closest("[data-cell]")?.getAttribute("data-cell");
  const before = cell ? remember(`output of ${cell}`, () => (shown.result ? shown : undefined)) : undefined;
  if (before) finish({ ...before.result, printed: before.printed });

  return { print, note, finish, clear };
}
