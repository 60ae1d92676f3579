// Restores the image as a worker does, and writes pycore and what it imports beyond the image to OUT.
import { readdirSync, readFileSync } from "node:fs";
import { restore, SITE_PACKAGES, STDLIB } from "../../../site_template/scripts/python/worker/image.js";
import { job, mount, options } from "./host.mjs";

/**
 * @param {string} folder
 * @returns {import("../../../site_template/scripts/python/worker/image.js").Runs}
 */
function runs(folder) {
  return readdirSync(folder).map((name) => [Number(name), readFileSync(`${folder}/${name}`)]);
}

const image = `${job.parts}/image`;
const python = await restore(
  options,
  WebAssembly.compile(readFileSync(`${image}/code/numpy`)),
  JSON.parse(readFileSync(`${image}/code/table`, "utf8")),
  Promise.resolve({
    header: readFileSync(`${image}/header`),
    data: runs(`${image}/data`),
    rest: runs(`${image}/memory`),
  }),
);
python.FS.rmdir(SITE_PACKAGES);
python.FS.rmdir(`${STDLIB}/lib-dynload`);
mount(python, { [STDLIB]: `${job.parts}/stdlib${STDLIB}`, [SITE_PACKAGES]: job.numpy });
python.pyimport("compiling_pycore").write_parts();
