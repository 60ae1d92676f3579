// node tools/styles.mjs OUT: bundles styles/main.css to main.HASH.css, the fonts that the first paint waits for
// to fonts-top.HASH.css, and the others to fonts.HASH.css. All that it writes to OUT is published under assets/.
import { build } from "esbuild";
import { target } from "./browsers.mjs";

await build({
  entryPoints: { main: "styles/main.css", "fonts-top": "fonts/first.css", fonts: "fonts/later.css" },
  outdir: process.argv[2],
  entryNames: "[name].[hash]",
  assetNames: "[name].[hash]",
  loader: { ".woff2": "file", ".svg": "dataurl" },
  bundle: true,
  minify: true,
  target,
  logLevel: "error",
}).catch(() => process.exit(1));
