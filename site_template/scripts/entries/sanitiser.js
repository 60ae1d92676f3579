/** Loaded only when a learner's code has markup to show. `published.DOMPurify(window)` makes a separate instance. */
import DOMPurify from "dompurify";
import { published } from "../site.js";

published.DOMPurify = DOMPurify;
