/** Starts Python from the image, as a worker does, with the standard library and NumPy in their places. */
import { readdirSync, readFileSync } from "node:fs";
import {
  linkExtension,
  restore,
  SITE_PACKAGES,
  STDLIB,
  writeMemory,
} from "../../../site_template/scripts/python/worker/image.js";
import { dist, job, mount, options } from "./host.mjs";

/**
 * @param {string} folder
 * @returns {import("../../../site_template/scripts/python/worker/image.js").Runs}
 */
function runs(folder) {
  return readdirSync(folder).map((name) => [Number(name), readFileSync(`${folder}/${name}`)]);
}

const image = `${job.parts}/image`;
export const python = await restore(
  { ...options, indexURL: `${job.parts}/node`, stdLibURL: `${dist}/python_stdlib.zip` },
  WebAssembly.compile(readFileSync(`${image}/code/numpy`)),
  JSON.parse(readFileSync(`${image}/code/table`, "utf8")),
  Promise.resolve({
    header: readFileSync(`${image}/header`),
    data: runs(`${image}/data`),
    rest: runs(`${image}/memory`),
  }),
);
const module = /** @type {any} */ (python)._module;
for (const part of ["stdlib", "unicodedata.lookup", "interpreter.extension", "help"])
  writeMemory(module, runs(`${job.parts}/${part}/memory`));
linkExtension(module, readFileSync(`${job.parts}/interpreter.extension/code/extension`));
python.pyimport("page_python.worker.bridge").notice_extension();
python.pyimport("page_python.worker.character_names").reveal();
python.FS.rmdir(SITE_PACKAGES);
python.FS.rmdir(`${STDLIB}/lib-dynload`);
mount(python, { [STDLIB]: `${job.parts}/stdlib${STDLIB}`, [SITE_PACKAGES]: job.numpy, ...job.folders });
