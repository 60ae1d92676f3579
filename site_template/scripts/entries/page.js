import { loadFonts } from "../font-sheets.js";
import { startNavigation } from "../navigation/index.js";
import { mountPage } from "../navigation/swap.js";

function start() {
  mountPage();
  startNavigation();
  // Last, so that Python is read from the store before they have the page laid out again.
  loadFonts();
}

// Widgets measure the page.
if (document.documentElement.classList.contains("awaiting-layout")) {
  addEventListener("foghill:first-fonts", start, { once: true });
} else {
  start();
}
