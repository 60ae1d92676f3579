/**
 * The worker, the same for figures and for learners. It carries out the page's orders one at a time.
 * A parcel's entries are files by absolute path, or pieces of the image: "code/NAME/OFFSET",
 * "data/ADDRESS", "memory/ADDRESS" and "header".
 */
import { openParcel } from "./parcel.js";
import { avoidWasmGcInWebKit } from "./webkit.js";

/** @type {import("./parcel.js").Entry[]} */
let arrived = [];
/** @type {typeof import("./interpreter.js")} */
let interpreter;
/** @type {Promise<any>} */
let starting;
/** @type {(code: import("./interpreter.js").Code) => void} */
let supplyCode;
/** @type {(memory: import("./image.js").Memory) => void} */
let supplyMemory;
/** @type {any} */
let python;
/** @type {any} The module page_python/worker/bridge.py. */
let bridge;

/** @param {string} prefix */
function take(prefix) {
  const taken = arrived.filter(([name]) => name.startsWith(prefix));
  arrived = arrived.filter(([name]) => !name.startsWith(prefix));
  return taken;
}

/** @param {string} prefix */
function takeJoined(prefix) {
  const pieces = take(prefix).map(([, bytes]) => bytes);
  const whole = new Uint8Array(pieces.reduce((size, piece) => size + piece.length, 0));
  let end = 0;
  for (const piece of pieces) {
    whole.set(piece, end);
    end += piece.length;
  }
  return whole;
}

/** @param {string} prefix */
function takeText(prefix) {
  return new TextDecoder().decode(takeJoined(prefix));
}

/**
 * @param {string} prefix
 * @returns {import("./image.js").Runs}
 */
function takeRuns(prefix) {
  return take(prefix).map(([name, bytes]) => [Number(name.slice(prefix.length)), bytes]);
}

/** @type {Record<string, (order: any, post: (message: object) => void) => unknown>} */
const orders = {
  async open({ content, returnArchive }, post) {
    const parcel = await openParcel(content);
    if (parcel && returnArchive) post({ archive: parcel.archive });
    arrived = arrived.concat(parcel?.entries ?? []);
    return JSON.stringify({ damaged: !parcel });
  },

  load() {
    avoidWasmGcInWebKit();
    interpreter = new Function("module", `${takeText("code/interpreter/")};return module.exports`)({});
    const code = new Promise((resolve) => {
      supplyCode = resolve;
    });
    const memory = new Promise((resolve) => {
      supplyMemory = resolve;
    });
    starting = interpreter.start(code, memory);
    starting.catch(() => {}); // reported by the order to start
  },

  link() {
    const table = JSON.parse(takeText("code/table/"));
    supplyCode({ python: takeJoined("code/python/"), numpy: takeJoined("code/numpy/"), table });
  },

  async start({ parts, packages, complete }) {
    supplyMemory({ header: takeJoined("header"), data: takeRuns("data/"), rest: takeRuns("memory/") });
    python = await starting;
    bridge = python.pyimport("page_python.worker.bridge");
    bridge.wake(parts.join(" "), packages.join(" "), complete);
    // WebKit ends a terminated worker only when it next runs JavaScript. Looking for interrupts does that,
    // and slows Python by a twentieth, so it is only for the workers that run a learner's code.
    if (complete) python.setInterruptBuffer(new Uint8Array(1));
  },

  install() {
    const extension = takeJoined("code/extension/");
    if (extension.length) {
      interpreter.linkExtension(python._module, extension);
      bridge.notice_extension();
    }
    interpreter.writeMemory(python._module, takeRuns("memory/"));
    interpreter.writeFiles(python.FS, take("/"));
    bridge.notice_files();
  },

  preload: ({ module }) => bridge.preload(module),

  forget: () => bridge.forget_course(),

  call: ({ target, request, emits }, post) =>
    bridge.call(target, request, emits ? (/** @type {string} */ emitted) => post({ emitted }) : undefined),
};

/** @type {MessagePort} The page listens to this alone, so code that calls postMessage here reaches nobody. */
let port;
let queue = Promise.resolve();

// Orders do not come by the port, through which Chromium would copy each archive twice.
self.addEventListener("message", ({ data: order, ports }) => {
  port ??= ports[0];
  if (!order) return;
  /** @param {object} message */
  const post = (message) => port.postMessage({ id: order.id, ...message });
  queue = queue.then(async () => {
    try {
      post({ answer: (await orders[order.kind](order, post)) ?? "{}" });
    } catch (error) {
      post({ crash: String(error) });
    }
  });
});
