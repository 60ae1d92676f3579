/** What the builder tells the page's scripts about the course and about this page. */

/**
 * @typedef {object} Question
 * @property {string} id
 * @property {string} kind
 * @property {string} title
 * @property {string} [fingerprint] A hash of what decides its verdict.
 * @property {Record<string, boolean> | null} [options] A quiz's: whether each is right, by its key.
 *
 * @typedef {{slug: string, title: string, questions: Question[]}} Lesson
 * @typedef {object} Site
 * @property {{id: string, title: string, grading: "participation" | "correct", url: string}} course
 * @property {Lesson[]} lessons The numbered lessons, in order.
 * @property {Record<string, string>} words
 * @property {Record<string, string>} scripts The address of each entry's bundle.
 * @property {any} runtime
 * @property {Record<string, string>} data The parcel that carries each of the course's data files.
 *
 * @typedef {{figures: string[], modules: string[]}} Imports What the course's own modules import from
 *   packages, for the figures and for the cells.
 *
 * @typedef {object} PageData
 * @property {string} slug
 * @property {string} [title]
 * @property {boolean} [listed]
 * @property {Record<string, string>} [words] Those that other pages have no use for.
 * @property {string} [notebook] The script that has the lesson as a notebook, if it has code.
 * @property {string[]} [packages] What its cells can import from the site's packages.
 * @property {{figures: boolean, parts: string[]}} [ahead] On the series page, what the first lesson will need.
 * @property {{figures: boolean, files: string[], parts: string[], imports: Imports, setup: string} | null} python
 */

/**
 * Where data scripts and bundles loaded on demand leave what they carry.
 * @type {Record<string, any>}
 */
export const published = /** @type {any} */ (window).foghill;

/** @type {Site} */
export const site = published.site;

/** The address under which the whole site stands. */
export const FOLDER = new URL(".", location.href).href;

/**
 * @param {Document} [page]
 * @returns {PageData}
 */
export function pageData(page = document) {
  return JSON.parse(find(page, "#page-data").textContent);
}

/**
 * @param {string} key
 * @param {Record<string, string | number>} [slots]
 */
export function say(key, slots = {}) {
  return site.words[key].replace(/\{(\w+)\}/g, (slot, name) => String(slots[name] ?? slot));
}

/**
 * An element that the template is known to have.
 * @template {Element} [T=HTMLElement]
 * @param {ParentNode} root
 * @param {string} selector
 * @returns {T}
 */
export function find(root, selector) {
  const element = root.querySelector(selector);
  if (!element) throw new Error(`The template has no ${selector}`);
  return /** @type {T} */ (element);
}

/**
 * @template {Element} [T=HTMLElement]
 * @param {ParentNode} root
 * @param {string} selector
 * @returns {T[]}
 */
export function findAll(root, selector) {
  return /** @type {T[]} */ ([...root.querySelectorAll(selector)]);
}

/** @type {Map<string, Promise<void>>} */
const scripts = new Map();

/**
 * Runs a classic script once. One that failed is tried again at the next call.
 * @param {string} url
 * @returns {Promise<void>}
 */
export function loadScript(url) {
  const loading =
    scripts.get(url) ??
    new Promise((resolve, reject) => {
      const script = document.createElement("script");
      script.src = url;
      script.onload = () => resolve();
      script.onerror = () => {
        scripts.delete(url);
        reject(new Error(`Could not load ${url}`));
      };
      document.head.append(script);
    });
  scripts.set(url, loading);
  return loading;
}
