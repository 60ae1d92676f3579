/**
 * WebAssembly's garbage collection crashes the tab on iOS 18 (WebKit bug 293113). Pyodide uses it in two
 * small modules, and falls back on JavaScript where they do not compile. A worker cannot tell an iPad from
 * a Mac, so they are refused in all of WebKit.
 */

// A function that each of the two exports.
const USES_GC = /Jsv_GetError_import|trampoline_call/;
const LARGEST_BYTES = 4096;

/** @param {any} bytes */
function refuseGc(bytes) {
  if (bytes.byteLength < LARGEST_BYTES && USES_GC.test(new TextDecoder().decode(bytes))) {
    throw new WebAssembly.CompileError("Garbage collection is not safe in WebKit");
  }
  return bytes;
}

/** Call this before any of Pyodide's JavaScript runs. */
export function avoidWasmGcInWebKit() {
  // Every browser on iOS is WebKit. Chromium says "AppleWebKit" too, but only it says "Chrome/".
  if (!/AppleWebKit/.test(navigator.userAgent) || /Chrome\//.test(navigator.userAgent)) return;
  const { compile, Module } = WebAssembly;
  WebAssembly.compile = async (bytes) => compile(refuseGc(bytes));
  WebAssembly.Module = new Proxy(Module, { construct: (_, [bytes]) => new Module(refuseGc(bytes)) });
}
