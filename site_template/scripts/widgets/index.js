import * as figurePython from "../python/figure-python.js";
import * as headStart from "../python/head-start.js";
import * as bookmark from "./bookmark.js";
import * as cell from "./cell.js";
import * as contents from "./contents.js";
import * as embedControl from "./embed-control.js";
import * as embedded from "./embedded.js";
import * as exercise from "./exercise.js";
import * as figure from "./figure.js";
import * as glossary from "./glossary.js";
import * as lessonProgress from "./lesson-progress.js";
import * as numbers from "./numbers.js";
import * as ownData from "./own-data.js";
import * as playground from "./playground.js";
import * as present from "./present.js";
import * as quiz from "./quiz.js";
import * as runAll from "./run-all.js";
import * as scratch from "./scratch.js";
import * as search from "./search.js";
import * as sliders from "./sliders.js";
import * as tabs from "./tabs.js";
import * as teachers from "./teachers.js";
import * as trace from "./trace.js";
import * as unsavedWork from "./unsaved-work.js";
import * as variants from "./variants.js";
import * as work from "./work.js";
import * as workTools from "./work-tools.js";

/**
 * @typedef {object} Widget
 * @property {string} selector
 * @property {(root: HTMLElement, signal: AbortSignal) => unknown} mount Runs once. The signal fires when the
 *   page is dropped, which may be long after it is left: see `whileShown` in navigation/live-page.js.
 */

/** @type {Widget[]} Mounted in this order. */
export const widgets = [
  // These two go first: one takes parts out of the page, and the other copies parts before they are used.
  embedded,
  present,
  figurePython,
  headStart,
  figure,
  ownData,
  playground,
  sliders,
  tabs,
  trace,
  variants,
  quiz,
  numbers,
  cell,
  runAll,
  scratch,
  exercise,
  lessonProgress,
  work,
  workTools,
  bookmark,
  contents,
  glossary,
  search,
  embedControl,
  teachers,
  unsavedWork,
];
