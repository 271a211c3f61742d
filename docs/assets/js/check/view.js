/** Shows a reply. It comes as a tree and is never parsed, so whatever came from a file stays text. */

import { part } from "./parts.js";

/** @typedef {string | {tag: string, attributes?: Record<string, string>, children: Tree[]}} Tree */

const PARTS = ["problem", "answers", "notice", "status", "report"];

/** @param {import("./python.js").Reply} reply */
export function show({ parts }) {
  for (const name of PARTS) part(name).replaceChildren(...(parts[name] ?? []).map((tree) => drawn(tree)));
  part("actions").hidden = !parts.status;
}

/** @param {Tree} tree @returns {Element | string} */
export function drawn(tree, namespace = "http://www.w3.org/1999/xhtml") {
  if (typeof tree === "string") return tree;
  const own = tree.tag === "svg" ? "http://www.w3.org/2000/svg" : namespace;
  const element = document.createElementNS(own, tree.tag);
  for (const [name, value] of Object.entries(tree.attributes ?? {})) element.setAttribute(name, value);
  element.append(...tree.children.map((child) => drawn(child, own)));
  return element;
}

/** @param {{name: string, type: string, text: string}} file */
export function download({ name, type, text }) {
  const link = document.createElement("a");
  link.download = name;
  link.href = URL.createObjectURL(new Blob([text], { type }));
  link.click();
  // Some browsers read it only once the reader has chosen a folder.
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
