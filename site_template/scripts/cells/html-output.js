/**
 * Shows HTML from a learner's code. DOMPurify takes out whatever can run, and this whatever can be fetched.
 * Its styles apply only inside a shadow root, and the box around that root clips all that they can draw.
 */

// @ts-expect-error: the bundler gives the file as text.
import BASE_STYLE from "../../templates/blocks/output.css";
import { loadScript, published, site } from "../site.js";

/** @type {import("dompurify").Config & {RETURN_DOM_FRAGMENT: true}} */
const OPTIONS = {
  RETURN_DOM_FRAGMENT: true,
  ALLOW_DATA_ATTR: false,
  // A dialog or a popover is drawn above the page, where no box clips it.
  FORBID_TAGS: [
    "style",
    "form",
    "button",
    "dialog",
    "select",
    "textarea",
    "template",
    "area",
    "video",
    "audio",
  ],
  FORBID_ATTR: ["popover", "popovertarget", "srcset", "background", "poster", "autofocus", "role"],
};
/** Any address but one within the markup. An escape could spell one. */
const FETCHES = /url\((?!["']?(?:#|data:))|image-set\(|src\(|\\/i;

/** @type {import("dompurify").DOMPurify | undefined} */
let purifier;

/** @param {CSSStyleDeclaration} style */
function dropFetching(style) {
  // Through var(), a shorthand's value is not any one property's.
  if (!FETCHES.test(style.cssText)) return;
  for (const name of [...style]) {
    if (FETCHES.test(style.getPropertyValue(name))) style.removeProperty(name);
  }
  if (FETCHES.test(style.cssText)) style.cssText = "";
}

/**
 * Keeps the rules for elements, and the conditions around them.
 * @param {CSSStyleSheet | CSSGroupingRule} parent
 */
function tidyRules(parent) {
  const rules = [...(parent.cssRules ?? [])];
  for (const [index, rule] of [...rules.entries()].reverse()) {
    if (rule instanceof CSSStyleRule) dropFetching(rule.style);
    if (rule instanceof CSSStyleRule || rule instanceof CSSConditionRule) tidyRules(rule);
    else parent.deleteRule(index);
  }
}

/** @param {string} css */
function sheetOf(css) {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(css); // which ignores @import
  tidyRules(sheet);
  return sheet;
}

/** @param {Element} element */
function tidyAttributes(element) {
  const isLink = element.localName === "a";
  for (const { name, value } of [...element.attributes]) {
    const isAddress = /(^|:)(src|href)$/.test(name);
    const allowed = isLink ? /^https?:/i : name === "src" ? /^data:image\// : /^(data:image\/|#)/;
    if (name === "style") dropFetching(/** @type {HTMLElement} */ (element).style);
    else if (isAddress ? !allowed.test(value) : FETCHES.test(value)) element.removeAttribute(name);
  }
  if (isLink) {
    element.setAttribute("target", "_blank");
    element.setAttribute("rel", "noopener noreferrer");
  }
}

/**
 * @param {HTMLElement} box
 * @param {string} html
 */
export async function showHtml(box, html) {
  await loadScript(site.scripts.sanitiser);
  if (!purifier) {
    purifier = /** @type {import("dompurify").DOMPurify} */ (published.DOMPurify(window));
    purifier.addHook("afterSanitizeAttributes", tidyAttributes);
    // Of the fields, only those that open and close a part, as in scikit-learn's diagrams.
    purifier.addHook("afterSanitizeElements", (node) => {
      if (node instanceof HTMLInputElement && node.type !== "checkbox") node.remove();
    });
  }
  const content = purifier.sanitize(html, OPTIONS);
  // Read apart, since DOMPurify drops a whole sheet for a tag in one of its comments. They never become markup.
  const styles = [...new DOMParser().parseFromString(html, "text/html").querySelectorAll("style")];
  // Colours that it chose itself were chosen for a white page.
  const setsColours = /(?:color|background)\s*[:=]/i.test(html);
  box.classList.toggle("on-white", setsColours);
  const host = box.appendChild(document.createElement("div"));
  const root = host.attachShadow({ mode: "open" });
  root.adoptedStyleSheets = [BASE_STYLE, ...styles.map((style) => style.textContent)].map(sheetOf);
  root.appendChild(document.createElement("div")).append(content ?? "");
}

/**
 * @param {HTMLElement} box
 * @param {string} markdown
 */
export async function showMarkdown(box, markdown) {
  await Promise.all([loadScript(site.scripts.typesetter), loadScript(site.scripts.sanitiser)]);
  await showHtml(box, published.typeset(markdown));
}
