// node tools/scripts.mjs OUT: bundles each of scripts/entries/*.js to a classic script, NAME.HASH.js.
import { build } from "esbuild";
import { target } from "./browsers.mjs";

await build({
  entryPoints: ["scripts/entries/*.js"],
  outdir: process.argv[2],
  entryNames: "[name].[hash]",
  bundle: true,
  minify: true,
  loader: { ".css": "text" },
  format: "iife",
  target,
  logLevel: "error",
}).catch(() => process.exit(1));
