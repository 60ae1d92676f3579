/** Edits Emscripten's JavaScript as it is bundled, so that it does the same with less to fetch and to parse. */
import { readFileSync } from "node:fs";

const BINDING = /\b(_\w+)=Module\["\1"\]=wasmExports\["\w+"\](?:\.value>>>0)?;/g;
// In its declaration, and twice in its binding.
const MENTIONS_OF_AN_UNUSED_EXPORT = 3;
// A package can hold JavaScript, which is evaluated where it can name any export.
const BIND_ON_DEMAND = `function bindExportsIn(code) {
  for (const [variable, name] of code.matchAll(/\\b_(\\w+)/g)) {
    const found = wasmExports[name] ?? wasmImports[name]; // the extension's exports join the imports
    if (found) globalThis[variable] = Module[variable] ??= found.value === undefined ? found : found.value >>> 0;
  }
  return code;
}`;

/**
 * @param {string} source
 * @param {RegExp} pattern
 * @param {(...match: string[]) => string} replacement
 */
function edit(source, pattern, replacement) {
  const edited = source.replace(pattern, replacement);
  if (edited === source) throw new Error(`Pyodide's JavaScript no longer has ${pattern}`);
  return edited;
}

/**
 * Two fifths of the script give a variable to each of some 4,800 C symbols, of which it uses about 200.
 * @param {string} source
 * @param {string} users Other code that reads exports from the module.
 */
function withoutUnusedExports(source, users) {
  const mentions = new Map();
  for (const [word] of `${source}\n${users}`.matchAll(/\w+/g))
    mentions.set(word, (mentions.get(word) ?? 0) + 1);
  const unused = new Set();
  const unbound = edit(source, BINDING, (binding, variable) => {
    if (mentions.get(variable) > MENTIONS_OF_AN_UNUSED_EXPORT) return binding;
    unused.add(variable);
    return "";
  });
  const undeclared = edit(unbound, /\b(_\w+),/g, (whole, variable) => (unused.has(variable) ? "" : whole));
  const guarded = edit(
    undeclared,
    /\beval\((func|UTF8ToString\(ptr\))\)/g,
    (_, code) => `eval(bindExportsIn(${code}))`,
  );
  return edit(guarded, /(?=function assignWasmExports)/, () => BIND_ON_DEMAND);
}

/**
 * Linking wraps 280 JavaScript functions, each in a module that depends only on its signature.
 * @param {string} source
 */
function withSharedWrappers(source) {
  const compiling =
    /new WebAssembly\.Module\(bytes\)(?=;var instance=new WebAssembly\.Instance\(module,\{e:)/;
  return edit(source, compiling, (compile) => `(convertJsFunctionToWasm[sig]??=${compile})`);
}

/**
 * Pyodide runs four lines of Python to fetch four objects, and so has the engine compile all of `ast`.
 * @param {string} source
 */
function withoutRunningSource(source) {
  const imported = (/** @type {string} */ name) => `API._pyodide.__builtins__.get("__import__")("${name}")`;
  const withDict = edit(
    source,
    /API\._pyodide\._base\.eval_code\("\{\}"\)/,
    () => `${imported("builtins")}.dict()`,
  );
  const running = /API\.runPythonInternal\("import (\w+); \1(\.__dict__|)"\)/g;
  return edit(withDict, running, (_, name, attribute) => imported(name) + attribute);
}

/**
 * Engines compile a function in parentheses at once. Any other they skim first, and parse again to call it.
 * @param {string} source
 */
function parsedOnce(source) {
  return edit(source, /^(async function .*)export default \w+;/s, (_, body) => `export default (${body});`);
}

/** @param {string} path That of Emscripten's script. */
function trimmedWithUsers(path) {
  const paths = [path, path.replace(".asm.mjs", ".mjs"), "site_template/scripts/python/worker/image.js"];
  const [source, ...others] = paths.map((each) => readFileSync(each, "utf8"));
  const users = others.join("\n");
  return [withoutUnusedExports(source, users), users];
}

/**
 * Every word of the scripts that could be the name of a C symbol.
 * @param {string} path That of Emscripten's script.
 */
export function symbolsUsed(path) {
  const words = trimmedWithUsers(path).join("\n").match(/\w+/g) ?? [];
  return words.flatMap((word) => [word, word.replace(/^_/, "")]);
}

/** @type {import("esbuild").Plugin} */
export const trimPyodide = {
  name: "trim-pyodide",
  setup(bundler) {
    bundler.onLoad({ filter: /pyodide\.asm\.mjs$/ }, ({ path }) => ({
      contents: parsedOnce(withoutRunningSource(withSharedWrappers(trimmedWithUsers(path)[0]))),
    }));
  },
};
