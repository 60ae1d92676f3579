/** The HTML that a teacher pastes into another site. */

import { say, site } from "../site.js";

const LESSON_HEIGHT = 800;

const folder = () => new URL(site.course.url || ".", location.href);

export function isUnpublished() {
  return ["", "localhost", "127.0.0.1", "[::1]"].includes(folder().hostname);
}

/**
 * @param {string} slug
 * @param {string} title
 * @param {{part?: string, height?: number, withScript?: boolean}} [options]
 */
export function embedCode(slug, title, { part, height = LESSON_HEIGHT, withScript } = {}) {
  const query = part ? `?embed=${encodeURIComponent(part)}` : "?embed";
  const frame = tag("iframe", {
    src: new URL(`${encodeURIComponent(slug)}.html${query}`, folder()).href,
    title,
    width: "100%",
    height: String(height),
    style: "border: 0",
    allow: "fullscreen",
  });
  return withScript ? `${tag("script", { src: new URL("embed.js", folder()).href })}\n${frame}` : frame;
}

/**
 * @param {HTMLTextAreaElement} box
 * @param {HTMLElement} status
 */
export function copyCode(box, status) {
  box.select();
  status.textContent = say(document.execCommand("copy") ? "embed_copied" : "embed_copy_by_hand");
}

/**
 * @param {string} name
 * @param {Record<string, string>} attributes
 */
function tag(name, attributes) {
  const element = document.createElement(name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
  return element.outerHTML;
}
