/** Written into each page's head: it runs before the first paint, and when every other file is missing. */

import { showTextWithItsFonts } from "../head/fonts.js";
import { watchForMissingFiles } from "../head/missing-files.js";
import { preloadPython } from "../head/python-preload.js";

const html = document.documentElement;
const embed = new URLSearchParams(location.search).get("embed");

html.classList.add("js");
if (embed !== null) html.dataset.embed = embed;
const topFonts = showTextWithItsFonts();
watchForMissingFiles();
preloadPython(topFonts);
