/** Links in an embedded page: they keep it embedded, show the place that they lead to, and leave a way back. */

import { isPlainClick } from "../navigation/clicks.js";
import { addressOf, whileShown } from "../navigation/live-page.js";
import { remember } from "../navigation/places.js";
import { FOLDER, findAll, pageData, say } from "../site.js";
import { readMemory, writeMemory } from "./frame-memory.js";
import { askToScrollToTop, bringIntoView } from "./host.js";

/**
 * @param {HTMLElement} root
 * @param {HTMLElement} shown The whole page, or the one part of it that is embedded.
 * @param {AbortSignal} signal
 */
export function mountLinks(root, shown, signal) {
  const blocks = findAll(root, "article > *");
  const wayBack = Object.assign(document.createElement("p"), { className: "embed-home column" });
  /** @type {number | undefined} The block whose link the reader left by. */
  let exit = remember("embed exit", () => exit);

  /** @param {HTMLAnchorElement} link */
  function keepEmbedded(link) {
    if (link.target || link.download || !link.matches("a[href]:not(.figure-link, .embed-home a)")) return;
    if (!link.href.startsWith(FOLDER)) {
      // Most sites refuse to be framed.
      if (link.protocol.startsWith("http")) link.target = "_blank";
    } else if (link.pathname.endsWith(".html")) {
      const isInView = link.pathname === location.pathname && shown.contains(targetOf(link));
      if (!isInView) link.search = "?embed";
    }
  }

  /** Widgets add links of their own after this one is mounted. @param {MouseEvent} event */
  function follow(event) {
    const link = event.target instanceof Element && event.target.closest("a[href]");
    if (!(link instanceof HTMLAnchorElement) || !isPlainClick(event) || link.download) return;
    keepEmbedded(link);
    if (event.defaultPrevented) return;
    if (link.target === "_blank" && origin === "null") return openFromSandbox(link, event);
    if (link.target || !link.href.startsWith(FOLDER)) return;
    if (addressOf(link) === addressOf(location) && link.hash) {
      const target = targetOf(link);
      return target && bringIntoView(target, "start");
    }
    exit = blocks.findIndex((block) => block.contains(link));
    if (isHome()) {
      const anchor = shown === root ? blocks.slice(0, exit + 1).findLast((block) => block.id)?.id : "";
      writeMemory({
        home: { address: addressOf(location), anchor: anchor ?? "", title: pageData().title ?? "" },
      });
    }
    writeMemory({ following: true });
    if (!link.hash) askToScrollToTop();
  }

  /** A frame's first page leaves its host where it is. */
  function arrive() {
    const { following } = readMemory();
    const target = following ? targetOf(location) : null;
    offerWayBack(blocks.find((block) => block.contains(target)));
    if (following) {
      writeMemory({ following: undefined });
      if (!target) bringIntoView(root, "start");
      else bringIntoView(wayBack.nextElementSibling === target ? wayBack : target, "start");
    } else if (exit !== undefined) {
      bringIntoView(blocks[exit] ?? root.querySelector("h1") ?? root, "nearest");
    }
  }

  /** @param {HTMLElement} [block] Where the reader lands, if not at the top. */
  function offerWayBack(block) {
    const { home, following } = readMemory();
    if (!home || isHome()) return wayBack.remove();
    const link = Object.assign(document.createElement("a"), {
      text: say("embed_home", { lesson: home.title }),
    });
    // The host can set the frame's name, so nothing in it may lead out of the site.
    link.href = `./${String(home.address).split("/").pop()}`;
    link.hash = home.anchor;
    wayBack.replaceChildren(link);
    if (block) block.before(wayBack);
    else if (following || !wayBack.isConnected) root.querySelector("main")?.prepend(wayBack);
  }

  for (const link of findAll(root, "a")) if (link instanceof HTMLAnchorElement) keepEmbedded(link);
  root.addEventListener("click", follow, { signal });
  whileShown(arrive);
}

function isHome() {
  const { home } = readMemory();
  return !home || home.address === addressOf(location);
}

/** @param {{hash: string}} url */
function targetOf({ hash }) {
  return document.getElementById(decodeURIComponent(hash.slice(1)));
}

/**
 * A sandbox may refuse a new tab, and says so only in the console.
 * @param {HTMLAnchorElement} link
 * @param {MouseEvent} event
 */
function openFromSandbox(link, event) {
  event.preventDefault();
  const tab = open(link.href);
  if (tab || link.nextElementSibling?.matches(".embed-address")) return;
  const note = Object.assign(document.createElement("span"), { className: "embed-address", role: "alert" });
  note.textContent = say("embed_no_tab", { address: link.href });
  link.after(note);
}
