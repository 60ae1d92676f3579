import { numberOf, pageCells } from "../cells/page-cells.js";
import { find, say } from "../site.js";

export const selector = "[data-run-all]";

/**
 * @param {HTMLElement} root
 * @param {AbortSignal} signal
 */
export function mount(root, signal) {
  const button = find(root, "button");
  const state = find(root, ".cell-state");
  /** @type {import("../cells/page-cells.js").PageCell | undefined} */
  let running;

  /** Stops at the first cell that fails, and brings it into view. */
  async function runAll() {
    const cells = pageCells();
    const count = Math.max(...cells.map(numberOf));
    for (running of cells) {
      const number = numberOf(running);
      state.textContent = say("cell_all_progress", { number, count });
      const { failed: raised, ended } = await running.run();
      const failed = raised && !running.raises;
      if (failed) running.element.scrollIntoView({ block: "nearest" });
      if (failed || ended) return say("cell_all_halted", { number });
    }
    return say("cell_all_done");
  }

  async function press() {
    if (running) return running.stop();
    button.textContent = say("cell_stop_all");
    state.textContent = await runAll();
    button.textContent = say("cell_run_all");
    running = undefined;
  }

  button.addEventListener("click", press, { signal });
}
