/** This lesson as an .ipynb file: what builder/write/notebook/ wrote, with the learner's code in it. */

import { textOf } from "../python/transport.js";
import { pageData } from "../site.js";
import { keyOf } from "./entry.js";
import { store } from "./store.js";

const SVG = /(data:image\/svg\+xml,[\w%/=:,;.~-]+)/;

/**
 * @typedef {object} Recipe
 * @property {{cells: {cell_type: string, source: any}[]}} notebook
 * @property {[number, string][]} keys The index of each cell of the page, and the key of its saved code.
 * @property {{when: string, script: string}[]} bundles Files to carry, if the code holds the text `when`.
 */

/** @returns {Promise<{name: string, text: string}>} */
export async function notebookFile() {
  const { slug, notebook: script } = pageData();
  /** @type {Recipe} */
  const { notebook, keys, bundles } = JSON.parse(await textOf(String(script)));
  const { cells } = notebook;
  let allCode = "";
  for (const [index, key] of keys) {
    const starter = cells[index].source.pop();
    const code = store.get(keyOf(slug, key))?.code ?? starter;
    cells[index].source.push(code);
    allCode += code;
  }
  const needed = bundles.filter(({ when }) => allCode.includes(when));
  const carried = await Promise.all(needed.map((bundle) => textOf(bundle.script)));
  if (carried.length) cells[1].source.splice(1, 0, ...carried.map((text) => `${text}\n`));
  for (const cell of cells.filter((each) => each.cell_type === "markdown")) {
    const pieces = String(cell.source).split(SVG);
    cell.source = (await Promise.all(pieces.map((piece, at) => (at % 2 ? asPng(piece) : piece)))).join("");
  }
  return { name: `${slug}.ipynb`, text: JSON.stringify(notebook, null, 1) };
}

/**
 * Colab shows no SVG in a text cell.
 * @param {string} address
 */
async function asPng(address) {
  const image = Object.assign(new Image(), { src: address });
  try {
    await image.decode();
    const canvas = Object.assign(document.createElement("canvas"), {
      width: image.width,
      height: image.height,
    });
    canvas.getContext("2d")?.drawImage(image, 0, 0, image.width, image.height);
    return image.width ? canvas.toDataURL() : address;
  } catch {
    return address; // an author's SVG may be damaged, or hold HTML, which some browsers will not give back
  }
}
