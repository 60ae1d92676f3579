/** The teachers' page's own worker. Ending it is how the page forgets a class's work. */

import { Connection } from "../python/connection.js";
import { site } from "../site.js";

export class TeachersPython {
  /** @type {Connection | undefined} */
  #connection;
  #ready = Promise.resolve();

  /** A worker that failed is replaced. */
  start() {
    if (this.#connection && !this.#connection.closed) return this.#connection;
    const connection = new Connection();
    const part = site.runtime.rest["page_python.report"];
    this.#ready = connection.start(part).then(() => connection.install(part));
    this.#ready.catch((error) => connection.close(error));
    this.#connection = connection;
    return connection;
  }

  /**
   * @param {string} name A function of page_python/report/teachers_page.py.
   * @param {unknown} request
   */
  async call(name, request) {
    const connection = this.start();
    await this.#ready;
    return connection.call(`page_python.report.teachers_page:${name}`, request);
  }

  stop() {
    this.#connection?.close(new DOMException("The page was left", "AbortError"));
  }
}
