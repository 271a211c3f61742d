/** The parts of templates/shared/check.html, by the end of their ids, and what the build wrote into it. */

/** @param {string} name An option's name serves too: miss_cost is #check-miss-cost. */
export const part = (name) =>
  /** @type {HTMLElement} */ (document.getElementById(`check-${name.replaceAll("_", "-")}`));

/** @param {string} name */
export const input = (name) => /** @type {HTMLInputElement} */ (part(name));

/**
 * @type {{
 *   root: string,
 *   runtime: import("./worker.js").Runtime | null,
 *   example: {rows: string, options: Record<string, string[]>, reply: import("./python.js").Reply},
 * }}
 */
export const built = JSON.parse(part("built").textContent ?? "");

/** @type {Record<string, string>} */
const words = JSON.parse(part("words").textContent ?? "");

/** @param {string} key */
export const say = (key) => words[key];
