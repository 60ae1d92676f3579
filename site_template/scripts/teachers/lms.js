/** The SCORM packages and the embed code. A package is put together here, from files that the site has anyway. */

import { base64Of } from "../cells/files.js";
import { copyCode, embedCode, isUnpublished } from "../embed/code.js";
import { canFetch } from "../navigation/fetching.js";
import { find, findAll, say, site } from "../site.js";

/** @typedef {{recipe: string, slug: string, title: string, names: Record<string, string>}} Offer */

/**
 * @param {HTMLElement} root
 * @param {import("./python.js").TeachersPython} python
 * @param {Offer[]} offers
 * @param {AbortSignal} signal
 */
export function offerLms(root, python, offers, signal) {
  /** @type {HTMLSelectElement} */
  const choice = find(root, "select");
  /** @type {HTMLTextAreaElement} */
  const box = find(root, "textarea");
  const status = find(root, "[data-package-status]");
  const copyStatus = find(root, "[data-copy-status]");
  const buttons = findAll(root, "[data-scorm]");

  function showCode() {
    const { slug, title } = offers[choice.selectedIndex];
    box.value = embedCode(slug || "index", [title, site.course.title].filter(Boolean).join(" · "));
    copyStatus.textContent = "";
  }

  /**
   * @param {Offer} offer
   * @param {string} version
   * @returns {Promise<string>} What to tell the teacher.
   */
  async function download(offer, version) {
    if (!canFetch) return say("teachers_package_unhosted");
    const { shared, texts, versions } = await (await fetched(offer.recipe, "no-cache")).json();
    if (!versions[version]) return say("teachers_package_too_long", { version });
    const files = Object.entries(shared).map(async ([name, path]) => [
      name,
      await base64Of(await (await fetched(path, "default")).blob()),
    ]);
    const request = {
      texts: { ...texts, ...versions[version] },
      fetched: Object.fromEntries(await Promise.all(files)),
    };
    const { zip } = await python.call("package", request);
    const href = URL.createObjectURL(await (await fetch(`data:application/zip;base64,${zip}`)).blob());
    signal.addEventListener("abort", () => URL.revokeObjectURL(href));
    Object.assign(document.createElement("a"), { href, download: offer.names[version] }).click();
    return say("teachers_package_done", { name: offer.names[version] });
  }

  /** @param {HTMLElement} pressed */
  async function press(pressed) {
    if (pressed.getAttribute("aria-disabled") === "true") return;
    for (const button of buttons) button.setAttribute("aria-disabled", "true");
    status.textContent = say("teachers_package_making");
    status.textContent = await download(offers[choice.selectedIndex], String(pressed.dataset.scorm)).catch(
      () => say("teachers_package_failed"),
    );
    for (const button of buttons) button.removeAttribute("aria-disabled");
  }

  for (const button of buttons) button.addEventListener("click", () => press(button), { signal });
  choice.addEventListener("change", showCode, { signal });
  find(root, "[data-copy]").addEventListener("click", () => copyCode(box, copyStatus), { signal });
  find(root, ".embed-warning").hidden = !isUnpublished();
  showCode();
}

/**
 * @param {string} path
 * @param {RequestCache} cache
 */
async function fetched(path, cache) {
  const response = await fetch(encodeURI(path), { cache });
  if (!response.ok) throw new Error(`${path}: ${response.status}`);
  return response;
}
