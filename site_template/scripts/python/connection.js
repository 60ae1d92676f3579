/**
 * One worker with Python in it. It is made from a data: URL, so its origin is opaque: it cannot reach the
 * page, its storage or an LMS. What it sends back is read as JSON, or else checked against a known hash.
 */
import { site } from "../site.js";
import { importNames, packagesFor, packagesProviding, scriptsOf } from "./packages.js";
import { showFetching } from "./status.js";
import { contentOf, DownloadError, distrust, keep, obtain, wantsKeeping } from "./transport.js";
import { bytesOf } from "./worker/text-bytes.js";

/**
 * @typedef {(message: any) => void} OnEmit
 * @typedef {{onEmit?: OnEmit, onArchive?: (archive: any) => void}} Listeners
 * @typedef {Listeners & {resolve: (answer: any) => void, reject: (error: Error) => void}} Pending
 */

const INSTALL = { kind: "install" };

/** The scripts that every worker starts from. */
export function startingScripts() {
  const { worker, code, start } = site.runtime;
  return /** @type {string[]} */ ([...worker, ...code, ...start]);
}

/** The scripts that complete the standard library and NumPy. Only the teachers' page needs the report. */
export function restScripts() {
  const parts = Object.entries(/** @type {Record<string, string[]>} */ (site.runtime.rest));
  return [...new Set(parts.flatMap(([name, scripts]) => (name === "page_python.report" ? [] : scripts)))];
}

/** @param {unknown} json */
function readObject(json) {
  const value = typeof json === "string" ? JSON.parse(json) : null;
  if (value?.constructor !== Object) throw new Error("Python sent a message that makes no sense");
  return value;
}

/** @param {string} url */
async function orderToOpen(url) {
  const content = await contentOf(url);
  return { kind: "open", content, returnArchive: typeof content === "string" && (await wantsKeeping(url)) };
}

/** @param {string} url */
async function workerSource(url) {
  const content = await contentOf(url);
  if (typeof content !== "string") return new TextDecoder().decode(content);
  const unzipping = new Response(bytesOf(content)).body?.pipeThrough(new DecompressionStream("gzip"));
  const source = await new Response(unzipping).arrayBuffer().catch(() => reportDamaged(url));
  keep(url, source);
  return new TextDecoder().decode(source);
}

/**
 * @param {string} url
 * @returns {never}
 */
function reportDamaged(url) {
  distrust(url);
  throw new DownloadError(`${url} is damaged`);
}

export class Connection {
  /** @type {Worker | undefined} */
  #worker;
  #channel = new MessageChannel();
  /** @type {Map<unknown, Pending>} */
  #pending = new Map();
  #lastId = 0;
  /** @type {Error | undefined} */
  #end;
  /** @type {Set<string>} */
  #installed = new Set();
  #installing = Promise.resolve();
  /** @type {Set<string>} The packages that have been asked for. */
  #packages = new Set();
  #onCrash;

  /** @param {(error: Error) => void} [onCrash] */
  constructor(onCrash) {
    this.#onCrash = onCrash;
    this.#channel.port1.onmessage = ({ data }) => this.#receive(data);
  }

  get closed() {
    return this.#end !== undefined;
  }

  /**
   * The worker unpacks and links each script while the next is on its way.
   * @param {string[]} [more] Scripts to fetch next, for an `install` that will follow.
   */
  async start(more = []) {
    const { worker, code, start, rest } = site.runtime;
    const complete = restScripts().every((url) => more.includes(url));
    const parts = Object.keys(rest).filter((part) => /^(page_python|pycore)\./.test(part));
    const wake = { kind: "start", parts, packages: importNames(), complete };
    const spawned = workerSource(worker[0]).then((source) => {
      if (this.#end) throw this.#end;
      this.#worker = new Worker(`data:text/javascript,${encodeURIComponent(source)}`, { type: "module" });
      this.#worker.onerror = (event) => {
        event.preventDefault();
        this.#crash(new Error(event.message || "The worker could not start"));
      };
      this.#worker.postMessage(null, [this.#channel.port2]);
    });
    const [script, ...wasm] = code;
    const steps = [script, { kind: "load" }, ...wasm, { kind: "link" }, ...start, wake, INSTALL];
    const fed = this.#feed(steps, spawned);
    await Promise.all([fed, ...more.map(obtain)]);
  }

  /**
   * One at a time, so that Python never sees half of a part.
   * @param {string[]} urls Parts of the runtime, or parcels of the course's files.
   */
  install(urls) {
    const installing = this.#installing.then(async () => {
      const fresh = urls.filter((url) => !this.#installed.has(url));
      if (!fresh.length) return;
      await this.#feed([...fresh, INSTALL]);
      for (const url of fresh) this.#installed.add(url);
    });
    this.#installing = installing.catch(() => {});
    return installing;
  }

  /**
   * Installs the site's packages that `code` imports, and shows how far along their download is.
   * @param {string} code
   * @param {Promise<unknown>} ready The download starts at once, and the installing after this.
   * @returns {Promise<boolean>} Whether there was any to install.
   */
  async addPackages(code, ready) {
    const packages = packagesFor(code, this.#packages);
    const fresh = scriptsOf(packages).filter((url) => !this.#installed.has(url));
    if (!fresh.length) return false;
    const done = showFetching(
      packages.filter((name) => !this.#packages.has(name)),
      fresh.map(obtain),
    );
    try {
      await ready;
      // Each large package is imported while the next is on its way.
      for (const name of packages) {
        await this.install(scriptsOf([name], ["first"]));
        for (const module of site.runtime.packages[name].preload) await this.preload(module);
      }
      // No import reads these, so each can be installed as it arrives.
      for (const url of fresh) await this.install([url]);
      for (const name of packages) this.#packages.add(name);
      return true;
    } finally {
      done();
    }
  }

  /** @param {string} module To import ahead of the code that will. */
  preload(module) {
    return this.#order({ kind: "preload", module });
  }

  /** @param {string[]} parcels The course's parcels that were installed. */
  forget(parcels) {
    for (const url of parcels) this.#installed.delete(url);
    return this.#order({ kind: "forget" });
  }

  /**
   * @param {string} target
   * @param {unknown} request
   * @param {OnEmit} [onEmit]
   * @returns {Promise<any>}
   */
  async call(target, request, onEmit) {
    const order = { kind: "call", target, request: JSON.stringify(request), emits: Boolean(onEmit) };
    let answer = await this.#order(order, { onEmit });
    // An import cannot wait for a download, so the call is made again, for as long as there is more to give.
    while ("missing" in answer) {
      const scripts = this.#scriptsFor(String(answer.missing));
      if (!scripts) break;
      await this.install(scripts);
      answer = await this.#order(order, { onEmit });
    }
    if ("result" in answer) return answer.result;
    throw new Error(String(answer.error ?? `No module named ${answer.missing}`));
  }

  /** @param {Error} reason What the calls that are still waiting are rejected with. */
  close(reason) {
    this.#end ??= reason;
    this.#channel.port1.close();
    this.#worker?.terminate();
    for (const { reject } of this.#pending.values()) reject(reason);
    this.#pending.clear();
  }

  /**
   * The part that is named after this module's package, or failing that all the rest, with the package.
   * @param {string} module
   */
  #scriptsFor(module) {
    const name = module.split(".", 2).join(".");
    const everything = [...restScripts(), ...scriptsOf(packagesProviding(module))];
    const choices = [name.includes(".") ? site.runtime.rest[name] : [], everything];
    return choices.find((/** @type {string[] | undefined} */ urls) =>
      urls?.some((url) => !this.#installed.has(url)),
    );
  }

  /**
   * Sends each step without waiting for the last one's answer, so a busy page does not leave the worker idle.
   * A missing script fails the whole at once, and not when its turn comes.
   * @param {(string | object)[]} steps Parcels to open, by their addresses, and orders.
   * @param {Promise<unknown>} after
   */
  #feed(steps, after = Promise.resolve()) {
    let sent = after;
    const answers = steps.map(async (step) => {
      const url = String(step);
      const sending = Promise.all([typeof step === "string" ? orderToOpen(url) : step, sent]).then(
        ([order]) => ({ answer: this.#order(order, { onArchive: (archive) => keep(url, archive) }) }),
      );
      sent = sending;
      const { damaged } = await (await sending).answer;
      if (damaged) reportDamaged(url);
    });
    return Promise.all(answers);
  }

  /**
   * @param {Record<string, any>} order
   * @param {Listeners} [listeners]
   * @returns {Promise<any>}
   */
  #order(order, listeners) {
    return new Promise((resolve, reject) => {
      if (this.#end) throw this.#end;
      const id = ++this.#lastId;
      this.#pending.set(id, { resolve, reject, ...listeners });
      this.#worker?.postMessage(
        { ...order, id },
        order.content instanceof ArrayBuffer ? [order.content] : [],
      );
    });
  }

  /** @param {any} message */
  #receive(message) {
    const pending = this.#pending.get(message?.id);
    if (!pending) return;
    if ("archive" in message) return pending.onArchive?.(message.archive);
    let content;
    try {
      if ("crash" in message) throw new Error(String(message.crash));
      content = readObject(message.emitted ?? message.answer);
    } catch (error) {
      return this.#crash(/** @type {Error} */ (error));
    }
    if ("emitted" in message) return pending.onEmit?.(content);
    this.#pending.delete(message.id);
    pending.resolve(content);
  }

  /** @param {Error} error */
  #crash(error) {
    if (this.#end) return;
    this.close(error);
    this.#onCrash?.(error);
  }
}
