/** What the steps that run Pyodide under Node share. */
import { readFileSync } from "node:fs";
import { dirname } from "node:path";
import { fileURLToPath } from "node:url";

export const out = process.argv[2];
export const job = JSON.parse(process.argv[3]);
export const dist = dirname(fileURLToPath(import.meta.resolve("pyodide")));

const { info } = JSON.parse(readFileSync(`${dist}/pyodide-lock.json`, "utf8"));

/** With no packages in its lock, Pyodide itself downloads nothing. */
export const options = {
  indexURL: dist,
  packageBaseUrl: `${dist}/`,
  lockFileContents: { info, packages: {} },
};

// Node would print the line at fault too, and Pyodide is one line of a megabyte.
process.on("uncaughtException", (error) => {
  console.error(error.stack ?? error);
  process.exit(1);
});

/**
 * Shows folders of this machine to Python, and lets it import the modules in in_pyodide/.
 * @param {import("pyodide").PyodideAPI} python
 * @param {Record<string, string>} folders
 */
export function mount(python, folders) {
  for (const [inside, outside] of Object.entries({ "/job": ".", "/out": out, ...folders })) {
    python.mountNodeFS(inside, outside);
  }
  python.runPython("import sys; sys.path.append('/job/builder/runtime/in_pyodide')");
}
