/** Where the rows come from: chosen or dropped files, pasted text, or the example. */

import { clearForNewRows, setField } from "./form.js";
import { built, input, part, say } from "./parts.js";
import { drawn } from "./view.js";

/**
 * @typedef {object} Source
 * @property {string} id Python reads a file once, and knows it by this.
 * @property {"rows" | "test" | "reference" | "costs"} role
 * @property {"file" | "pasted" | "example"} kind
 * @property {string} name
 * @property {number} size
 * @property {Blob} content
 */

/** A text area lays out all of its text, which would freeze the page for a long paste. */
const LONGEST_SHOWN = 100_000;
const PREVIEW = 300;
const ADDED_ROLES = /** @type {const} */ (["test", "reference", "costs"]);

/** @type {Source[]} */
export const files = [];
const hint = input("paste").placeholder;
/** @type {(options?: {typing: boolean}) => void} */
let changed = () => {};
let lastId = Date.now();

/** @param {File} file @param {Source["role"]} role @param {Source["kind"]} kind @returns {Source} */
function sourceOf(file, role = "rows", kind = "file") {
  return { id: String(++lastId), role, kind, name: file.name, size: file.size, content: file };
}

/** @param {string} text @param {Source["kind"]} kind */
const ofText = (text, kind) => sourceOf(new File([text], `${kind}.csv`), "rows", kind);

/** Nothing that went with the rows before carries over. @param {Source[]} next @param {string} text Theirs, if no file's. */
export function replaceFiles(next, text = "") {
  // As a placeholder, it gives way to whatever is pasted next.
  const isEditable = next[0]?.kind === "pasted" && text.length <= LONGEST_SHOWN;
  const shown = isEditable ? text : "";
  if (input("paste").value !== shown) input("paste").value = shown;
  input("paste").placeholder = (!isEditable && text.slice(0, PREVIEW)) || hint;
  clearForNewRows();
  listFiles(next);
}

/** @param {Record<string, Source["role"]>} roles By id. */
export function setRoles(roles) {
  if (Object.keys(roles).length) listFiles(files.map((file) => ({ ...file, role: roles[file.id] ?? file.role })));
}

/** @param {Source[]} next */
function listFiles(next) {
  files.splice(0, files.length, ...next);
  const items = files.map(({ id, role, kind, name }) => {
    const title = `${role === "rows" ? "" : say(role)}${kind === "file" ? name : say(kind)}`;
    const attributes = { type: "button", class: "md-button", value: id, "aria-label": `${say("remove")}: ${title}` };
    return drawn({ tag: "li", children: [title, { tag: "button", attributes, children: [say("remove")] }] });
  });
  part("sources").replaceChildren(...items);
  part("loaded").hidden = part("settings").hidden = !files.length;
}

/** @param {File[]} chosen @param {Source["role"]} role */
function take(chosen, role) {
  if (!chosen.length) return;
  const sources = chosen.map((file) => sourceOf(file, role));
  if (role === "rows") replaceFiles(sources);
  else listFiles([...files.filter((file) => file.role !== role), sources[0]]);
  if (role === "test") setField("split", "");
  changed();
}

/** @param {typeof changed} listener Hears of every change to `files`. */
export function watchSources(listener) {
  changed = listener;
  for (const role of /** @type {const} */ (["rows", ...ADDED_ROLES])) {
    const chooser = input(role === "rows" ? "file" : `${role}-file`);
    chooser.addEventListener("change", () => {
      const chosen = [...(chooser.files ?? [])];
      chooser.value = ""; // or choosing the same file again, after mending it, would be no change
      take(chosen, role);
    });
  }
  part("sources").addEventListener("click", ({ target }) => {
    if (!(target instanceof HTMLButtonElement)) return;
    const rest = files.filter((file) => file.id !== target.value);
    if (rest.some((file) => file.role === "rows")) listFiles(rest);
    else replaceFiles([]);
    part("file").focus();
    changed();
  });
  part("example").addEventListener("click", () => {
    replaceFiles([ofText(built.example.rows, "example")], built.example.rows);
    setField("split", "split");
    changed();
  });
  watchPasting();
  watchDropping();
}

function watchPasting() {
  const area = input("paste");
  let replacesAll = false;
  area.addEventListener("beforeinput", () => {
    replacesAll = area.selectionStart === 0 && area.selectionEnd === area.value.length;
  });
  area.addEventListener("input", () => {
    const pasted = area.value ? [ofText(area.value, "pasted")] : [];
    const isAnEdit = pasted.length && files[0]?.kind === "pasted" && !replacesAll;
    if (isAnEdit) listFiles([...pasted, ...files.slice(1)]);
    else replaceFiles(pasted, area.value);
    changed({ typing: true });
  });
  area.addEventListener("paste", (event) => {
    const text = event.clipboardData?.getData("text/plain") ?? "";
    if (text.length <= LONGEST_SHOWN) return;
    event.preventDefault();
    replaceFiles([ofText(text, "pasted")], text);
    changed();
  });
}

/** The whole page takes a drop: a near miss would otherwise make the browser open the file. */
function watchDropping() {
  for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
    document.addEventListener(type, (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      part("drop").classList.toggle("over", type === "dragover");
      if (type !== "drop") return;
      const dropped = [...event.dataTransfer.files];
      const aim = ADDED_ROLES.find((role) => event.composedPath().includes(part(`${role}-choose`)));
      take(dropped, (dropped.length === 1 && aim) || "rows");
    });
  }
}
