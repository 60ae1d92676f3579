/** Fetches what builder/runtime/transport.py writes: classic scripts that hand their text to the page. */
import { canStore, isStored, readStored, store } from "../asset-store.js";

// Enough to keep a line full, and few enough that the code arrives well before the image.
const AT_ONCE = 3;

export class DownloadError extends Error {}

/** @type {WeakMap<object, string>} */
const delivered = new WeakMap();
Object.assign(window, {
  foghillDeliver: (/** @type {string} */ text) => delivered.set(document.currentScript ?? {}, text),
});

/**
 * The text of each script, so that a second worker starts with no network, or null for one that is stored.
 * @type {Map<string, Promise<string | null>>}
 */
const texts = new Map();
/** @type {Set<string>} The scripts that are being stored, or have been turned down. */
const offered = new Set();
/** @type {Set<string>} */
const failed = new Set();
/** @type {(() => void)[]} */
const waiting = [];
let inFlight = 0;
let lastLookup = Promise.resolve(false);

function advance() {
  while (inFlight < AT_ONCE && waiting.length) {
    inFlight++;
    waiting.shift()?.();
  }
}

/**
 * @param {string} url
 * @returns {Promise<string>}
 */
function download(url) {
  return new Promise((resolve, reject) => {
    const script = document.createElement("script");
    // A script that was cut off loads without delivering. The browser may have cached it as it is.
    script.src = failed.has(url) ? `${url}?retry=${Date.now()}` : url;
    script.fetchPriority = "low";
    script.onload = script.onerror = () => {
      const text = delivered.get(script);
      script.remove();
      inFlight--;
      advance();
      if (text !== undefined) return resolve(text);
      distrust(url);
      reject(new DownloadError(`${url} is missing or incomplete`));
    };
    waiting.push(() => document.head.append(script));
    advance();
  });
}

/** @param {string} url */
async function downloadUnlessStored(url) {
  // Each waits for those before it, so that downloads begin in the order in which they were asked for.
  const lookup = isStored(url);
  lastLookup = lastLookup.then(() => lookup);
  return (await lastLookup) ? null : download(url);
}

/**
 * Downloads a script, unless it is at hand or stored.
 * @param {string} url
 */
export function obtain(url) {
  const text = texts.get(url) ?? downloadUnlessStored(url);
  texts.set(url, text);
  return text;
}

/**
 * Settles once the downloads have begun. One that fails is made again by whatever needs it.
 * @param {string[]} urls
 */
export async function request(urls) {
  for (const url of urls) obtain(url).catch(() => {});
  await lastLookup;
}

/**
 * @param {string} url
 * @returns {Promise<string | ArrayBuffer>} The script's text, or a fresh copy of what was stored for it.
 */
export async function contentOf(url) {
  const obtaining = obtain(url);
  const content = (await obtaining) ?? (await readStored(url));
  if (content !== undefined) return content;
  // It is damaged, or has been cleared since. Another worker may have found that already.
  if (texts.get(url) === obtaining) {
    offered.delete(url);
    texts.set(url, download(url));
  }
  return contentOf(url);
}

/**
 * @param {string} url A script of the course's own, which is never stored.
 * @returns {Promise<string>}
 */
export function textOf(url) {
  return /** @type {Promise<string>} */ (obtain(url));
}

/**
 * Whether `keep` would have a use for this script's content.
 * @param {string} url
 */
export async function wantsKeeping(url) {
  return !offered.has(url) && canStore(url);
}

/**
 * Stores what a script's text unpacks to, and lets the text go.
 * @param {string} url
 * @param {BufferSource} unpacked
 */
export async function keep(url, unpacked) {
  if (offered.has(url)) return;
  offered.add(url);
  if (await store(url, unpacked)) texts.set(url, Promise.resolve(null));
}

/**
 * Has the next request for this script go past every cache.
 * @param {string} url
 */
export function distrust(url) {
  texts.delete(url);
  failed.add(url);
}
