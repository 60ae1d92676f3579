// node tools/styles.mjs OUT: bundles styles/main.css to main.HASH.css, and the fonts that the first paint
// need not wait for to fonts.HASH.css. All that it writes to OUT is published under assets/.
import { writeFile } from "node:fs/promises";
import { build } from "esbuild";
import { target } from "./browsers.mjs";

await writeFile("first.css", '@import "./styles/main.css";@import "./fonts/first.css";');
await build({
  entryPoints: { main: "first.css", fonts: "fonts/later.css" },
  outdir: process.argv[2],
  entryNames: "[name].[hash]",
  assetNames: "[name].[hash]",
  loader: { ".woff2": "file", ".svg": "dataurl" },
  bundle: true,
  minify: true,
  target,
  logLevel: "error",
}).catch(() => process.exit(1));
