/** Small helpers for making elements and hearing keys. */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {...(string | Node)} children Text stays text.
 */
export function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

/**
 * Hears Ctrl or ⌘ with Enter, ahead of any editor inside `root`.
 * @param {HTMLElement} root
 * @param {() => unknown} run
 * @param {AbortSignal} signal
 */
export function onRunKey(root, run, signal) {
  /** @param {KeyboardEvent} event */
  function onKey(event) {
    if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    event.stopPropagation();
    run();
  }
  root.addEventListener("keydown", onKey, { signal, capture: true });
}
