/** An exercise's hints, one at a time, and its solution once those are open and an answer has been checked. */

import { isPractising } from "../progress/checks.js";
import { onChange } from "../progress/index.js";
import { find, findAll } from "../site.js";

/**
 * @param {HTMLElement} root
 * @param {import("../progress/index.js").Work} work
 * @param {AbortSignal} signal
 */
export function offerHelp(root, work, signal) {
  const hints = findAll(root, "[data-hint]");
  const solution = root.querySelector("[data-solution]");

  function show() {
    const saved = work.saved() ?? {};
    const { hints: seen = 0, checks = [], practice } = saved;
    for (const [index, hint] of hints.entries()) hint.toggleAttribute("data-seen", index < seen);
    const practising = isPractising(saved);
    const tried = practising ? checks.at(-1)?.variant === practice : saved.firstRight !== undefined;
    const earned = practising ? saved.result === "right" : saved.solved || saved.revealed;
    solution?.toggleAttribute("data-offered", Boolean(earned || (tried && seen >= hints.length)));
  }

  function restore() {
    const saved = work.saved() ?? {};
    for (const [index, hint] of hints.entries()) hint.toggleAttribute("open", index < (saved.hints ?? 0));
    if (!saved.revealed || isPractising(saved)) solution?.removeAttribute("open");
    show();
  }

  // Not "toggle", which also fires when printing or find-in-page opens one.
  for (const [index, hint] of hints.entries()) {
    const opened = () => work.save({ hints: Math.max(index + 1, work.saved()?.hints ?? 0) });
    find(hint, "summary").addEventListener("click", opened, { signal });
  }
  solution?.querySelector("summary")?.addEventListener("click", work.reveal, { signal });
  onChange(({ by }) => by === work && show(), signal);
  work.watch(restore, signal);
  restore();
}
