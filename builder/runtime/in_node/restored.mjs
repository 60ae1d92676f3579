/** Starts Python from the image, as a worker does, with the standard library and NumPy in their places. */
import { readdirSync, readFileSync } from "node:fs";
import {
  restore,
  SITE_PACKAGES,
  STDLIB,
  writeMemory,
} from "../../../site_template/scripts/python/worker/image.js";
import { job, mount, options } from "./host.mjs";

/**
 * @param {string} folder
 * @returns {import("../../../site_template/scripts/python/worker/image.js").Runs}
 */
function runs(folder) {
  return readdirSync(folder).map((name) => [Number(name), readFileSync(`${folder}/${name}`)]);
}

const image = `${job.parts}/image`;
export const python = await restore(
  options,
  WebAssembly.compile(readFileSync(`${image}/code/numpy`)),
  JSON.parse(readFileSync(`${image}/code/table`, "utf8")),
  Promise.resolve({
    header: readFileSync(`${image}/header`),
    data: runs(`${image}/data`),
    rest: runs(`${image}/memory`),
  }),
);
for (const part of ["stdlib", "unicodedata.lookup"]) {
  writeMemory(/** @type {any} */ (python)._module, runs(`${job.parts}/${part}/memory`));
}
python.pyimport("page_python.worker.character_names").reveal();
python.FS.rmdir(SITE_PACKAGES);
python.FS.rmdir(`${STDLIB}/lib-dynload`);
mount(python, { [STDLIB]: `${job.parts}/stdlib${STDLIB}`, [SITE_PACKAGES]: job.numpy, ...job.folders });
