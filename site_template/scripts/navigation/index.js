/** Follows links between the site's pages without a new load. Where it cannot, they are ordinary links. */

import { fetchFigureFiles } from "../python/figure-python.js";
import { FOLDER } from "../site.js";
import { isPlainClick } from "./clicks.js";
import { canFetch, fetchPage, forgetPrefetch, prefetch } from "./fetching.js";
import { addressOf, currentPage, keptPage, livePages } from "./live-page.js";
import { patchProse } from "./patch.js";
import { arrive, leave, notePlace, reopenDisclosures, restorePlace, trackPlaces } from "./places.js";
import { canSwapIn, sourceOf, swapIn } from "./swap.js";

/** @type {URL | null} Only the page that was asked for last is shown. */
let wanted = null;

export function startNavigation() {
  trackPlaces();
  // On the window, so that every widget can claim a click first.
  addEventListener("click", followLink);
  addEventListener("popstate", followHistory);
  if (!canFetch) return;
  addEventListener("pointerover", prefetchLink);
  addEventListener("focusin", prefetchLink);
  // By then Python's download has finished, and a touch gives no warning of a click.
  addEventListener("foghill:ready", () => prefetchLink({ target: document.querySelector("a[rel=next]") }));
  addEventListener("foghill:rebuilt", (event) => {
    event.preventDefault();
    refreshPage();
  });
}

/** Shows the newest version of this page, at the same scroll position. */
function refreshPage() {
  forgetPrefetch();
  return load(new URL(location.href), reload, (next) => {
    const height = scrollY;
    if (!patchProse(next)) swapIn(next);
    for (const page of livePages()) if (page !== currentPage()) page.drop();
    scrollTo(0, height);
  });
}

/** @param {MouseEvent} event */
function followLink(event) {
  const isOnLink = event.target instanceof Element && event.target.closest("a[href]");
  if (!isOnLink || event.defaultPrevented || !isPlainClick(event)) return;
  leave();
  const url = pageLinkedBy(event);
  if (!url || !canFetch) return;
  if (addressOf(url) === currentPage().address && url.href.includes("#")) return want(null);
  // A query, such as ?embed, changes how a page starts.
  if (url.search && url.search !== location.search) return;
  event.preventDefault();
  load(
    url,
    () => location.assign(url),
    (next) => {
      leave();
      const kept = keptPage(url);
      swapIn(kept?.source === sourceOf(next) ? kept : next, () => {
        history[url.href === location.href ? "replaceState" : "pushState"](null, "", url);
        arrive();
      });
      focusTitle();
      scrollAsOnLoad();
    },
  );
}

/** @param {PopStateEvent} event */
function followHistory(event) {
  // A jump to an anchor comes here too, with no state, and the browser has scrolled already.
  if (event.state && !wanted) notePlace();
  arrive();
  const kept = keptPage(location);
  if (kept === currentPage()) {
    want(null);
    if (event.state) restorePlace();
    return;
  }
  if (kept) {
    want(null);
    swapIn(kept);
    focusTitle();
    kept.restoreFocus();
    if (!restorePlace()) scrollAsOnLoad();
    return;
  }
  load(new URL(location.href), reload, (next) => {
    swapIn(next);
    focusTitle();
    reopenDisclosures();
    if (!restorePlace()) scrollAsOnLoad();
  });
}

/**
 * @param {URL} url
 * @param {() => void} loadForReal
 * @param {(next: Document) => void} show
 */
async function load(url, loadForReal, show) {
  want(url);
  const next = await fetchPage(url);
  const swaps = next && canSwapIn(next);
  if (swaps && wanted === url) await fetchFigureFiles(next);
  if (wanted !== url) return;
  want(null);
  if (swaps) show(next);
  else loadForReal();
}

/** @param {URL | null} url */
function want(url) {
  wanted = url;
  document.documentElement.toggleAttribute("data-navigating", url !== null);
}

function reload() {
  location.reload();
}

/** A screen reader then says which page this is, and Tab goes on from its top. */
function focusTitle() {
  document.getElementById("page-title")?.focus({ preventScroll: true });
}

function scrollAsOnLoad() {
  scrollTo(0, 0);
  if (!location.hash) return;
  // Only the browser's own jump sets :target, opens what hides the anchor, and moves the focus there.
  location.replace(location.hash);
  arrive(); // Firefox drops the entry's state without a popstate
}

/** @param {{target: EventTarget | null}} event */
function prefetchLink(event) {
  const url = pageLinkedBy(event);
  if (url && url.pathname !== location.pathname) prefetch(url);
}

/**
 * The address of the link that `event` happened on, if it opens one of this site's pages in this tab.
 * @param {{target: EventTarget | null}} event
 */
function pageLinkedBy({ target }) {
  const link = target instanceof Element && target.closest("a[href]:not([download], [role=button])");
  if (!(link instanceof HTMLAnchorElement) || !["", "_self"].includes(link.target)) return null;
  if (!link.href.startsWith(FOLDER)) return null;
  const url = new URL(link.href);
  const isPage = url.pathname === location.pathname || url.pathname.endsWith(".html");
  return isPage && new URL(".", url).href === FOLDER ? url : null;
}
