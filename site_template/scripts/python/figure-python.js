/** The worker that draws figures. It starts once in a visit, and is handed each lesson's files in turn. */
import { currentPage, whileShown } from "../navigation/live-page.js";
import { pageData } from "../site.js";
import { Connection, startingScripts } from "./connection.js";
import { packagesProviding, scriptsOf } from "./packages.js";
import { showFailure, showLoading, showNothing, showReady } from "./status.js";
import { DownloadError, obtain, request } from "./transport.js";

export const selector = "#page";

const WARM_UP = { afterMs: 1000, betweenMs: 50 };

/** @type {Connection | undefined} */
let connection;
/** @type {string[]} The course's parcels that the worker holds. */
let heldFiles = [];
/** One lesson's setting up ends before the next one's begins. */
let turn = Promise.resolve();
/** @type {Lesson | undefined} */
let lesson;

/**
 * What a page's figures need beyond the start.
 * @param {import("../site.js").PageData["python"]} python
 */
function scriptsFor(python) {
  if (!python) return [];
  return [...python.parts, ...scriptsOf(python.imports.figures.flatMap(packagesProviding)), ...python.files];
}

/** The page that is on screen, from when it is shown until it is left. */
class Lesson {
  #python = pageData().python;
  /** @type {Promise<unknown>[]} */
  holds = [];
  /** @type {"idle" | "loading" | "up" | "failed" | "left"} */
  #state = "idle";
  #waiting;
  #calls = 0;

  /** @param {((connection: Connection) => void)[]} waiting These go ahead after Retry, or Back. */
  constructor(waiting) {
    this.#waiting = waiting;
  }

  get needsPython() {
    return Boolean(this.#python?.figures) || this.#waiting.length > 0;
  }

  /** @returns {Promise<Connection>} */
  connected() {
    this.#calls++;
    if (this.#state === "up" && connection) return Promise.resolve(connection);
    this.begin();
    return new Promise((resolve) => this.#waiting.push(resolve));
  }

  begin() {
    if (this.#state !== "idle") return;
    this.#state = "loading";
    const scripts = scriptsFor(this.#python);
    const all = [...startingScripts(), ...scripts];
    const showProgress = showLoading();
    let arrived = 0;
    for (const url of all) {
      // One step more than there are scripts, because Python has still to start after the last.
      obtain(url).then(
        () => showProgress(++arrived / (all.length + 1)),
        () => {},
      );
    }
    turn = turn.then(() => this.#setUp(scripts)).catch((error) => this.fail(error));
  }

  /** @param {string[]} scripts */
  async #setUp(scripts) {
    if (this.#state === "left") return;
    const ours = await running(scripts);
    const forgetting = heldFiles.length && ours.forget(heldFiles);
    heldFiles = this.#python?.files ?? [];
    await Promise.all([forgetting, ours.install(scripts)]);
    if (this.#state !== "loading") return;
    this.#state = "up";
    for (const resolve of this.#waiting.splice(0)) resolve(ours);
    this.#announce();
  }

  async #announce() {
    while (this.holds.length) await Promise.allSettled(this.holds.splice(0));
    if (this.#state !== "up") return;
    showReady();
    if (this.#python?.figures) this.#warmUp().catch(() => {});
  }

  /** The pauses leave the browser time to optimise. The reader's own use of a figure does as well. */
  async #warmUp() {
    const callsWhenReady = this.#calls;
    for (let count = 0, more = true; more; count++) {
      await new Promise((resolve) => setTimeout(resolve, count ? WARM_UP.betweenMs : WARM_UP.afterMs));
      if (this.#state !== "up" || this.#calls !== callsWhenReady) return;
      more = await connection?.call("pycore.drawing.warm_up:use", { page: currentPage().id, count });
    }
  }

  /** @param {Error} error */
  fail(error) {
    if (this.#state !== "loading" && this.#state !== "up") return;
    const cause = error instanceof DownloadError ? "download" : this.#state === "up" ? "crash" : "browser";
    this.#state = "failed";
    console.warn("Python is not running:", error);
    showFailure(cause, () => {
      if (this.#state !== "failed") return;
      this.#state = "idle";
      this.begin();
    });
  }

  leave() {
    this.#state = "left";
  }
}

/** @param {string[]} scripts What will be installed next. */
async function running(scripts) {
  if (connection && !connection.closed) return connection;
  const fresh = new Connection((error) => lesson?.fail(error));
  try {
    await fresh.start(scripts);
  } catch (error) {
    fresh.close(/** @type {Error} */ (error));
    throw error;
  }
  connection = fresh;
  return fresh;
}

/** Starts the worker before any page needs it. If that fails, the first that does starts another. */
export function startAhead() {
  turn = turn.then(async () => {
    await running([])
      .then((ours) => ours.preload("pycore.drawing.live"))
      .catch(() => {});
  });
}

function current() {
  lesson ??= new Lesson([]);
  return lesson;
}

export function mount() {
  /** @type {((connection: Connection) => void)[]} */
  const waiting = [];
  whileShown((shown) => {
    const showing = new Lesson(waiting);
    lesson = showing;
    shown.addEventListener("abort", () => {
      showing.leave();
      lesson = undefined;
      showNothing();
    });
    if (showing.needsPython) showing.begin();
  });
}

/**
 * Calls `fn(request)` in the worker, once it is up with this page's files.
 * @param {string} target Such as "pycore.drawing.live:respond".
 * @param {unknown} request
 * @returns {Promise<any>}
 */
export async function callFigures(target, request) {
  const asking = current();
  for (;;) {
    try {
      return await (await asking.connected()).call(target, request);
    } catch (error) {
      // A part that the call needs did not arrive. It is made again after Retry.
      if (!(error instanceof DownloadError)) throw error;
      asking.fail(error);
    }
  }
}

/**
 * Keeps the page at "loading" until `promise` settles. Call it while mounting.
 * @param {Promise<unknown>} promise
 */
export function holdReady(promise) {
  current().holds.push(promise);
}

/**
 * Saves a round trip for a page that is about to be shown. Its data waits until the reader has chosen it.
 * @param {Document} page
 */
export function fetchFigureCode(page) {
  if (!connection || page.documentElement.dataset.python !== "loading") return;
  const code = pageData(page).python?.files.find((url) => url.startsWith("assets/code."));
  if (code) request([code]);
}

/**
 * Puts all that a page's figures need on its way, so that it travels while the page is laid out.
 * @param {Document} page
 */
export async function fetchFigureFiles(page) {
  if (connection && page.documentElement.dataset.python === "loading") {
    await request(scriptsFor(pageData(page).python));
  }
}
