/** Replaces one page with another in the same document, so that Python keeps running. */

import { mountAll } from "../mounting.js";
import { find, findAll, pageData, site } from "../site.js";
import { currentPage, LivePage } from "./live-page.js";

const OWN_HEAD = 'head > :is(title, meta[name="description"], meta[property], link[rel="canonical"])';
const AUTHORS_SCRIPT = '#page script:is(:not([type]), [type="module"], [type$="javascript"])';

const ownAssets = assetsOf(document);
/** Taken before any widget changes the page. */
const firstSource = sourceOf(document);

/** @param {string} [source] */
export function mountPage(source = firstSource) {
  Object.assign(site.words, pageData().words);
  const page = new LivePage(find(document, "#page"), source);
  mountAll(page.element, page.signal);
}

/**
 * A page needs a real load if it names other code than is running, as after a redeploy, or if it or this
 * one has a script of the author's: a swap would neither start that nor stop it. Nor would it change the language.
 * @param {Document} next
 */
export function canSwapIn(next) {
  return (
    assetsOf(next) === ownAssets &&
    next.querySelector("#page") !== null &&
    next.documentElement.lang === document.documentElement.lang &&
    ![document, next].some((page) => page.querySelector(AUTHORS_SCRIPT))
  );
}

/**
 * @param {Document | LivePage} next A page that was fetched, or one that was kept.
 * @param {() => void} [changeAddress] Runs when the old page has stopped, and before the new one starts.
 */
export function swapIn(next, changeAddress) {
  const left = currentPage();
  left.hide();
  changeAddress?.();
  left.head = findAll(document, OWN_HEAD);
  for (const tag of left.head) tag.remove();
  if (next instanceof LivePage) {
    document.head.append(...next.head);
    left.element.replaceWith(next.element);
    return next.showAgain();
  }
  const source = sourceOf(next);
  // A parser with scripts off has made real elements of these.
  for (const fallback of findAll(next, "noscript")) fallback.remove();
  document.head.append(...findAll(next, OWN_HEAD));
  left.element.replaceWith(find(next, "#page"));
  mountPage(source);
}

/**
 * What the author can change of a page, for telling whether a kept one is out of date.
 * @param {Document} page
 */
export function sourceOf(page) {
  // A page that is loaded parses these differently from one that is fetched.
  const parsedOtherwise = /<noscript>.*?<\/noscript>|<template shadowrootmode.*?<\/template>/gs;
  return find(page, "#page").innerHTML.replace(parsedOtherwise, "");
}

/** @param {Document} page */
function assetsOf(page) {
  const tags = findAll(
    page,
    ':is(head, body) > script[defer], head > link[rel="stylesheet"]:not([data-top-fonts], [data-later-fonts])',
  );
  return tags.map((tag) => tag.getAttribute("src") ?? tag.getAttribute("href")).join();
}
