// Bundles the worker to OUT, and apart from it the JavaScript of Pyodide.
import { build } from "esbuild";
import { target } from "../../../site_template/tools/browsers.mjs";
import { trimPyodide } from "./trim-pyodide.mjs";

const shared = {
  outdir: process.argv[2],
  bundle: true,
  minify: true,
  target,
  logLevel: /** @type {const} */ ("error"),
};

await Promise.all([
  build({ ...shared, entryPoints: ["site_template/scripts/python/worker/main.js"], format: "esm" }),
  build({
    ...shared,
    entryPoints: ["site_template/scripts/python/worker/interpreter.js"],
    format: "cjs",
    plugins: [trimPyodide],
    external: ["node:*", "ws"],
    define: { "import.meta.url": '"https://pack.invalid/"' },
  }),
]).catch(() => process.exit(1));
