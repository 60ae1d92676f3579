/** The playground: takes the reader's table and choices to Python, and starts and stops their runs. */

import { canDownload, saveFile } from "../cells/files.js";
import { savedCode } from "../cells/saved-code.js";
import { onRunKey } from "../dom.js";
import { problemLines } from "../figure/learner-code.js";
import { Sandbox } from "../figure/sandbox.js";
import { whileShown } from "../navigation/live-page.js";
import { remember } from "../navigation/places.js";
import { showAccount } from "../own-data/account.js";
import { mountTableSource } from "../own-data/source.js";
import { watchWidth } from "../own-data/width.js";
import { showForm, showRowFields, typedRow, valueIn } from "../playground/form.js";
import { checkedCheckpoint, TRAINER, train } from "../playground/training.js";
import { showStatus, showView } from "../playground/view.js";
import { workOn } from "../progress/index.js";
import { callFigures, holdReady } from "../python/figure-python.js";
import { find, findAll, say, site } from "../site.js";

export const selector = "[data-playground]";

const SIDE_BY_SIDE_FROM = 620; // as in playground.css
const WORDS = /^(playground_|own_data_(problem_|unnamed))/;

/**
 * @param {HTMLElement} root
 * @param {AbortSignal} signal
 */
export function mount(root, signal) {
  /** @param {string} name */
  const part = (name) => find(root, `[data-part=${name}]`);
  const id = `${root.id} ${Math.random()}`;
  const samples = findAll(root, "[data-sample]");
  const sandbox = new Sandbox(signal, TRAINER, checkedCheckpoint);
  const work = workOn(`playground:${root.id}`, say("playground_code"));
  const editor = savedCode(part("model"), work, showWhoseCode, signal);
  const width = watchWidth(find(root, ".own-data-gauge"), redraw);
  /** @type {import("../own-data/source.js").Choices} Those that outlast a change of table. */
  const settings = remember(`settings ${root.id}`, rememberedSettings) ?? {};
  let [stop, replace] = [new AbortController(), new AbortController()];
  let presses = 0;
  let onScreen = Promise.resolve();

  /** @returns {import("../own-data/source.js").Choices} */
  function rememberedSettings() {
    return settings;
  }

  /** A run waits here while the reader is on another page. @param {string} name @param {object} [request] */
  async function call(name, request) {
    await onScreen;
    return callFigures(`page_python.playground.report:${name}`, { id, width: width(), ...request });
  }

  /** @param {"reading" | "unready" | "ready" | "training" | "trained"} state */
  function enter(state) {
    root.dataset.state = state;
    find(root, "[data-stop]").ariaDisabled = String(state !== "training");
  }

  /** @param {import("../own-data/source.js").Table | null} table */
  async function ask(table) {
    replace.abort();
    enter("reading");
    const sample = samples.find((button) => button.dataset.sample === table?.sample);
    for (const button of samples) button.ariaPressed = String(button === sample);
    if (!table) return () => showSetUp({});
    const choices = { target: sample?.dataset.target, ...settings, ...table.choices };
    const words = Object.fromEntries(Object.entries(site.words).filter(([key]) => WORDS.test(key)));
    const report = await call("set_up", { ...table, choices, words });
    return () => showSetUp(report);
  }

  /** @param {any} report What `set_up` gives. */
  function showSetUp(report) {
    replace.abort();
    showAccount(root, report);
    showForm(root, report.form);
    /** @type {HTMLInputElement} */ (find(root, "[name=has-header]")).checked = report.has_header ?? true;
    part("summary").textContent = report.summary ?? "";
    if (report.fields) showRowFields(part("row"), report.fields);
    showView(root, report.view);
    showCodeProblem();
    if (!report.view) showStatus(root, report.problem ?? say("playground_no_table"), Boolean(report.problem));
    // The status is far below the place where a table is opened.
    if (report.problem && !report.form) part("target-note").textContent = report.problem;
    enter(report.view ? "ready" : "unready");
  }

  async function start() {
    const press = ++presses;
    sandbox.warmUp();
    await source.refresh();
    if (press !== presses || root.dataset.state !== "ready") return;
    [stop, replace] = [new AbortController(), new AbortController()];
    const replaced = replace.signal;
    enter("training");
    try {
      const show = showView.bind(null, root);
      const running = train({ code: editor.get(), sandbox, call, show, stopped: stop.signal, replaced });
      find(root, "[data-run]").scrollIntoView({ block: "start" });
      const problem = await running;
      if (replaced.aborted) return;
      showCodeProblem(problem?.detail);
      if (!part("results").hidden) await predict();
      if (!replaced.aborted) enter("trained");
    } catch (error) {
      if (!replaced.aborted) fail(error);
    }
  }

  /** Train sets everything up afresh, so it also mends whatever Python has lost. @param {unknown} error */
  function fail(error) {
    console.warn(error);
    showStatus(root, say("playground_lost"), true);
    enter("unready");
  }

  /** @param {any} [detail] */
  function showCodeProblem(detail) {
    part("code-problem").replaceChildren(...problemLines(detail));
    if (detail) part("code").setAttribute("open", "");
    editor.markLine(detail?.place?.here ? detail.place.line : undefined);
  }

  function showWhoseCode() {
    part("own-code").hidden = editor.get() === editor.starter;
  }

  /** Shows Python's answer, unless the table or the run has changed meanwhile.
   * @param {string} name @param {object} request @param {(answer: any) => void} show */
  async function askAboutRun(name, request, show) {
    const [state, run] = [root.dataset.state, replace];
    const isCurrent = () => root.dataset.state === state && run === replace;
    await call(name, request).then(
      (answer) => isCurrent() && show(answer),
      (error) => isCurrent() && fail(error),
    );
  }

  function redraw() {
    if (["ready", "trained"].includes(root.dataset.state ?? ""))
      askAboutRun("show", {}, (view) => showView(root, view));
  }

  function predict() {
    return askAboutRun("predict", { row: typedRow(part("row")) }, ({ prediction = "—", note = "" }) => {
      find(root, "[name=prediction]").textContent = prediction;
      part("row-note").textContent = note;
    });
  }

  /** @param {Event} event */
  function choose({ target }) {
    const control = /** @type {HTMLInputElement} */ (target);
    const { value: predicted } = /** @type {HTMLSelectElement} */ (find(root, "[name=target]"));
    if (control.closest("[data-part=settings]")) {
      settings[control.name] = valueIn(control);
      source.refresh();
    } else if (control.name === "target_kind") source.choose({ [`target_kind ${predicted}`]: control.value });
    else if (control.closest("[data-part=columns]") && control.name !== "has-header")
      source.choose({ [control.name]: valueIn(control) });
  }

  /** @param {boolean} isUsed */
  function useEvery(isUsed) {
    /** @type {HTMLInputElement[]} */
    const ticks = findAll(root, ".playground-columns [type=checkbox]");
    source.choose(Object.fromEntries(ticks.map(({ name }) => [name, isUsed])));
  }

  function download() {
    const name = "playground.ipynb";
    if (canDownload) askAboutRun("download", {}, ({ data }) => saveFile({ name, data }));
    else part("download-note").textContent = say("download_blocked", { name });
  }

  const buttons = {
    run: start,
    stop: () => stop.abort(),
    "use=all": () => useEvery(true),
    "use=none": () => useEvery(false),
    download,
  };
  for (const [name, act] of Object.entries(buttons))
    find(root, `[data-${name}]`).addEventListener("click", act, { signal });
  root.addEventListener("change", choose, { signal });
  part("row").addEventListener("input", predict, { signal });
  onRunKey(part("code"), start, signal);
  for (const type of ["pointerover", "focusin"])
    root.addEventListener(type, () => sandbox.warmUp(), { signal, once: true });
  signal.addEventListener("abort", () => replace.abort());
  work.watch(showWhoseCode, signal);
  showWhoseCode();
  for (const [name, value] of Object.entries(settings))
    Object.assign(find(root, `[name=${name}]`), typeof value === "boolean" ? { checked: value } : { value });

  let comeBack = () => {};
  whileShown((shown) => {
    comeBack();
    shown.addEventListener("abort", () => {
      onScreen = new Promise((resolve) => {
        comeBack = resolve;
      });
    });
  });
  const source = mountTableSource(
    root,
    {
      ask,
      showWorking: () => showStatus(root, say("playground_reading")),
      showProblem: (key, slots) => showSetUp({ problem: say(`playground_problem_${key}`, slots) }),
    },
    signal,
  );
  const first = JSON.parse(find(root, "[data-first-report]").textContent);
  if (!source.hasTable() && first) {
    showSetUp({ ...first, view: width() < SIDE_BY_SIDE_FROM ? first.narrow_view : first.view });
    source.open({ sample: String(samples[0].dataset.sample) });
  }
  holdReady(source.refresh());
}
