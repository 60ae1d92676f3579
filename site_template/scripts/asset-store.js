/**
 * Keeps Python's parts and the fonts in Cache Storage, under the hash of their content that is in their
 * names. So they outlast a redeploy, and serve every course on the origin. Nothing goes in or comes out
 * unless it has that hash. Where storage is denied, nothing is ever found or kept.
 */

const CACHE = "foghill-assets";
const HASH = /\.([0-9a-f]{32})\.\w+$/;
const SIZE_HEADER = "x-bytes";
const MOST_BYTES = 250e6;
// A browser that runs short drops all of an origin's data, and saved work with it.
const SHARE_OF_FREE_QUOTA = 1 / 4;
const OPEN_WITHIN_MS = 5000;

/** @type {Promise<Cache | undefined>} A folder needs no copy, and Firefox would make one for each page. */
let opening = new Promise((resolve) => {
  if (location.protocol === "file:") return resolve(undefined);
  caches.open(CACHE).then(resolve, () => resolve(undefined));
  setTimeout(resolve, OPEN_WITHIN_MS);
}).catch(() => undefined);

/** @type {Set<string>} What this visit has asked for, which is never dropped to make room. */
const inUse = new Set();
/** @type {Promise<unknown>} */
let lastWrite = Promise.resolve();
/** @type {Promise<unknown>[]} Two reads go on at once. With more, the first would end no sooner than the last. */
let lastReads = [lastWrite, lastWrite];
/** @type {Promise<number> | undefined} */
let capacity;

/** @param {string} url */
function keyOf(url) {
  return `${location.origin}/${CACHE}/${url.match(HASH)?.[1]}`;
}

/** @param {string} url */
async function cacheFor(url) {
  return HASH.test(url) ? opening : undefined;
}

/** @param {string} url */
async function lookUp(url) {
  inUse.add(keyOf(url));
  return (await cacheFor(url))?.match(keyOf(url)).catch(() => undefined);
}

/**
 * @param {string} url
 * @param {BufferSource} content
 */
async function hasHashOf(url, content) {
  const hash = new Uint8Array(await crypto.subtle.digest("SHA-256", content), 0, 16);
  return Array.from(hash, (byte) => byte.toString(16).padStart(2, "0")).join("") === url.match(HASH)?.[1];
}

/** @param {string} url */
export async function canStore(url) {
  return Boolean(await cacheFor(url));
}

/** @param {string} url */
export async function isStored(url) {
  return Boolean(await lookUp(url));
}

/**
 * @param {string} url
 * @returns {Promise<ArrayBuffer | undefined>} Nothing if it is absent or damaged.
 */
export function readStored(url) {
  const reading = lastReads[0].then(() => read(url));
  lastReads = [lastReads[1], reading.catch(() => {})];
  return reading;
}

/** @param {string} url */
async function read(url) {
  const content = await (await lookUp(url))?.arrayBuffer().catch(() => undefined);
  return content && (await hasHashOf(url, content)) ? content : undefined;
}

/**
 * @param {string} url
 * @param {BufferSource} content It may come from anywhere.
 * @returns {Promise<boolean>} Whether it was kept.
 */
export function store(url, content) {
  const writing = lastWrite.then(() => write(url, content)).catch(() => false);
  lastWrite = writing;
  return writing;
}

/**
 * @param {string} url
 * @param {BufferSource} content
 */
async function write(url, content) {
  const cache = await cacheFor(url);
  if (!cache || !(await hasHashOf(url, content))) return false;
  if (!(await makeRoom(cache, keyOf(url), content.byteLength))) return false;
  const key = new Request(keyOf(url), { headers: { [SIZE_HEADER]: String(content.byteLength) } });
  try {
    await cache.put(key, new Response(content));
    return true;
  } catch (error) {
    // The disk is fuller than the browser said, so all the room is given back.
    if (/** @type {Error} */ (error).name !== "QuotaExceededError") return false;
    opening = Promise.resolve(undefined);
    for (const each of await cache.keys()) await cache.delete(each);
    return false;
  }
}

/** @param {readonly Request[]} entries */
function sizeOf(entries) {
  return entries.reduce((sum, entry) => sum + (Number(entry.headers.get(SIZE_HEADER)) || 0), 0);
}

/** @param {number} held The bytes that are in the store now. */
async function measureCapacity(held) {
  const { quota = Infinity, usage = 0 } = (await navigator.storage?.estimate?.()) ?? {}; // Safari has it from 17
  return Math.min(MOST_BYTES, SHARE_OF_FREE_QUOTA * (quota - Math.max(0, usage - held)));
}

/**
 * Drops the oldest entries that are not in use, until `bytes` more will fit.
 * @param {Cache} cache
 * @param {string} key
 * @param {number} bytes
 */
async function makeRoom(cache, key, bytes) {
  const entries = (await cache.keys()).filter((entry) => entry.url !== key);
  capacity ??= measureCapacity(sizeOf(entries));
  let excess = sizeOf(entries) + bytes - (await capacity);
  for (const entry of entries) {
    if (excess <= 0 || inUse.has(entry.url)) continue;
    await cache.delete(entry);
    excess -= sizeOf([entry]);
  }
  return excess <= 0;
}
