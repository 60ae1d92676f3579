import { loadLaterFonts } from "../later-fonts.js";
import { startNavigation } from "../navigation/index.js";
import { mountPage } from "../navigation/swap.js";

mountPage();
startNavigation();
// Last, so that Python is read from the store before they have the page laid out again.
loadLaterFonts();
