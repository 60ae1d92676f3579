/** The packages that the site carries, and which of them some code needs. */
import { pageData, site } from "../site.js";

/**
 * @typedef {object} Package As builder/runtime/pack_packages.py describes it.
 * @property {string[]} imports The top-level names by which it is imported.
 * @property {string[]} needs The packages to install for it, with itself last.
 * @property {string[]} first The scripts that its import needs.
 * @property {string[]} last Its other scripts.
 * @property {Record<string, string>} implies The modules that it imports for code that matches a pattern.
 * @property {string[]} preload The modules to import ahead of the code that will.
 */

// `import a, b.c`, `from a.b import c`, and a name given to `__import__` or `import_module`.
const IMPORTS =
  /(?:^|[;:])[ \t]*(?:import[ \t]+([\w.,\t ]+)|from[ \t]+(\w+))|import(?:__|_module)\(\s*["'](\w+)/gm;

/** @returns {Record<string, Package>} */
const carried = () => site.runtime.packages;

/** Every top-level name that the site's packages answer to. */
export function importNames() {
  return Object.values(carried()).flatMap(({ imports }) => imports);
}

/** @param {string} module */
export function packagesProviding(module) {
  return Object.keys(carried()).filter((name) => carried()[name].imports.includes(module));
}

/**
 * The packages that `code` or the course's modules for this page import, and those that they will import for it.
 * @param {string} code
 * @param {Iterable<string>} present Packages that earlier code imported, which this code can use.
 */
export function packagesFor(code, present) {
  const lists = [...code.replaceAll("\\\n", " ").matchAll(IMPORTS)].map((found) => found.slice(1).join(""));
  const modules = lists.flatMap((list) => list.split(",").map((name) => name.trim().split(/\W/)[0]));
  const imported = [...(pageData().python?.imports.modules ?? []), ...modules].flatMap(packagesProviding);
  const implied = withDependencies([...present, ...imported])
    .flatMap((name) => Object.entries(carried()[name].implies))
    .flatMap(([module, pattern]) => (new RegExp(pattern).test(code) ? packagesProviding(module) : []));
  return [...new Set([...imported, ...implied])];
}

/** @param {string[]} names */
function withDependencies(names) {
  return [...new Set(names.flatMap((name) => carried()[name].needs))];
}

/**
 * @param {string[]} names
 * @param {("first" | "last")[]} [which]
 */
export function scriptsOf(names, which = ["first", "last"]) {
  return which.flatMap((each) => withDependencies(names).flatMap((name) => carried()[name][each]));
}
