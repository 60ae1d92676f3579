/** Under the line being typed: names to complete it with, and help on the function that it calls. */

import { element } from "../dom.js";
import { whileShown } from "../navigation/live-page.js";
import { findAll, say } from "../site.js";
import { lanes, submit } from "./interpreter.js";

const PAUSE_MS = 80;
const PATIENCE_MS = 10_000;

/**
 * @typedef {{names: string[], typed: string, signature?: string, help?: string}} Assistance
 *   From page_python/practice/completion.py.
 */

let count = 0;

/**
 * @param {HTMLElement} holder The element around the editor.
 * @param {import("../entries/editor.js").Editor} editor
 * @param {AbortSignal} signal
 */
export function assist(holder, editor, signal) {
  const { textarea } = editor;
  const lane = holder.closest("[data-exercise]") ? lanes.exercises : lanes.cells;
  const list = element("ul", "");
  const about = element("p", "");
  const box = element("div", "cell-assist", about, list);
  list.id = `assist:${++count}`;
  list.setAttribute("role", "listbox");
  list.setAttribute("aria-label", say("cell_completions"));
  about.setAttribute("aria-live", "polite");
  box.hidden = true;
  holder.append(box);
  /** @type {Assistance} */
  let offer = { names: [], typed: "" };
  /** Enter starts a new line, unless the learner has gone into the list. */
  let chosen = -1;
  let timer = 0;
  let asked = 0;
  let lesson = signal;
  whileShown((shown) => (lesson = shown));

  function close() {
    clearTimeout(timer);
    asked++;
    show({ names: [], typed: "" });
  }

  /** @param {Assistance} result */
  function show(result) {
    offer = result;
    const { names, signature, help = "" } = result;
    list.replaceChildren(...names.map((name) => element("li", "", String(name))));
    for (const [index, item] of findAll(list, "li").entries()) {
      item.id = `${list.id}:${index}`;
      item.setAttribute("role", "option");
    }
    about.replaceChildren(...(signature ? [element("code", "", String(signature)), String(help)] : []));
    list.hidden = !names.length;
    box.hidden = !names.length && !signature;
    choose(-1);
    if (box.hidden) return;
    const line = findAll(holder, ".pce-line")[
      textarea.value.slice(0, textarea.selectionStart).split("\n").length - 1
    ];
    box.style.top = `${line.getBoundingClientRect().bottom - holder.getBoundingClientRect().top}px`;
  }

  /** @param {number} index */
  function choose(index) {
    chosen = index;
    for (const [each, item] of findAll(list, "li").entries())
      item.setAttribute("aria-selected", String(each === Math.max(index, 0)));
    if (index < 0) textarea.removeAttribute("aria-activedescendant");
    else textarea.setAttribute("aria-activedescendant", `${list.id}:${index}`);
  }

  async function ask() {
    if (lane.busy || textarea.selectionStart !== textarea.selectionEnd) return;
    const turn = ++asked;
    const caret = textarea.selectionStart;
    const before = textarea.value.slice(0, caret);
    /** @type {HTMLTextAreaElement[]} */
    const cells =
      lane === lanes.cells ? findAll(document, "[data-cell]:not([data-exercise] *) textarea") : [];
    const others = [
      ...cells.filter((each) => each !== textarea).map(({ value }) => value),
      textarea.value.slice(caret),
    ];
    const result = await submit({
      lane,
      code: "",
      work: async (python) =>
        turn === asked ? python.call("assist", { before, others: others.join("\n") }) : {},
      inBackground: true,
      stop: AbortSignal.timeout(PATIENCE_MS),
      lesson,
    }).catch(() => ({}));
    if (turn === asked && Array.isArray(result.names)) show(result);
  }

  /** @param {number} index */
  function accept(index) {
    editor.type(offer.names[index].slice(offer.typed.length));
    close();
  }

  /** @param {KeyboardEvent} event */
  function onKey(event) {
    const { key } = event;
    const total = offer.names.length;
    const isPlain = !(event.shiftKey || event.ctrlKey || event.metaKey || event.altKey);
    if (key === " " && event.ctrlKey) ask();
    else if (total && isPlain && (key === "ArrowDown" || key === "ArrowUp"))
      choose((Math.max(chosen, 0) + (key === "ArrowDown" ? 1 : total - 1)) % total);
    else if (total && isPlain && (key === "Tab" || (key === "Enter" && chosen >= 0)))
      accept(Math.max(chosen, 0));
    else if (key === "Escape" && !box.hidden) close();
    else return key.length > 1 && key !== "Shift" && close();
    event.preventDefault();
    event.stopPropagation();
  }

  /** @param {Event} event */
  function onInput(event) {
    show({ ...offer, names: [] });
    clearTimeout(timer);
    asked++;
    // Pasted code is not being typed.
    const typed =
      event instanceof InputEvent && (event.data ?? "").length <= 2 && !/Paste|history/.test(event.inputType);
    if (typed) timer = window.setTimeout(ask, PAUSE_MS);
    else close();
  }

  holder.addEventListener("keydown", onKey, { signal, capture: true });
  textarea.addEventListener("input", onInput, { signal });
  for (const type of ["blur", "pointerdown"]) textarea.addEventListener(type, close, { signal });
  // The textarea keeps the focus, and so a phone keeps its keyboard up.
  box.addEventListener("mousedown", (event) => event.preventDefault(), { signal });
  list.addEventListener(
    "click",
    ({ target }) => target instanceof HTMLLIElement && accept([...list.children].indexOf(target)),
    { signal },
  );
}
