/** On the series page, gets Python ready for the lesson that the reader is about to choose. */
import { canFetch } from "../navigation/fetching.js";
import { pageData } from "../site.js";
import { startingScripts } from "./connection.js";
import { startAhead } from "./figure-python.js";
import { request } from "./transport.js";

export const selector = "#page";

function savesData() {
  const { connection } = /** @type {any} */ (navigator);
  return connection?.saveData || matchMedia("(prefers-reduced-data: reduce)").matches;
}

export function mount() {
  const { ahead } = pageData();
  // Where a link is a real load and nothing is stored, the lesson would have to begin again.
  if (!ahead || !canFetch || savesData()) return;
  const begin = () => {
    if (ahead.figures) startAhead();
    request([...startingScripts(), ...ahead.parts]);
  };
  if (document.readyState === "complete") begin();
  else addEventListener("load", begin);
}
