/**
 * The settings. The template says what each field is, and Python what its value means:
 *
 *   name          the option that it sets
 *   data-choices  "columns" or "classes": it lists the file's
 *   data-unset    what its empty choice says, until Python has found a column for it
 *   data-more     it takes several, so choosing one brings another list
 *   data-lasts    it outlasts a change of files; any other is emptied
 *   data-when     on its wrapper, when it applies: "audit|check cost" is an audit, or a check by cost
 */

import { input, part, say } from "./parts.js";

/** @import { Reply } from "./python.js" */

const form = /** @type {HTMLFormElement} */ (part("settings"));
const fields = () => /** @type {HTMLInputElement[]} */ ([...form.querySelectorAll("[name]")]);
const lists = (selector = "") => /** @type {HTMLSelectElement[]} */ ([...form.querySelectorAll(`select${selector}`)]);

/** @type {string[]} What the last reply said of the rows. */
let traits = [];

/** The words that `data-when` may use, as far as they hold now. */
function currentFacts() {
  const task = input("task").value || (traits.includes("compare") ? "compare" : "check");
  const holding = {
    tuning: task !== "audit", // a threshold is chosen, for an objective
    classes: traits.includes("classes"),
    binary: !traits.includes("classes"),
    priced: /cost/i.test(input("require").value),
    flat_miss_cost: !input("miss_cost_column").value,
    flat_false_alarm_cost: !input("false_alarm_cost_column").value,
  };
  return [task, input("objective").value, ...Object.entries(holding).flatMap(([fact, holds]) => (holds ? [fact] : []))];
}

/** Shows the fields that apply, and gives what they hold. @returns {Record<string, string[]>} */
export function readOptions() {
  const facts = currentFacts();
  for (const wrapper of part("tool").querySelectorAll("[data-when]")) {
    const cases = String(wrapper.getAttribute("data-when")).split("|");
    wrapper.toggleAttribute("hidden", !cases.some((each) => each.split(" ").every((fact) => facts.includes(fact))));
  }
  /** @type {Record<string, string[]>} */
  const options = {};
  for (const field of fields()) {
    // What is no number has no value, and must not pass for a field left empty.
    const value = field.validity.badInput ? "nan" : field.value;
    if (value && !field.closest("[data-when][hidden]")) (options[field.name] ??= []).push(value);
  }
  return options;
}

/**
 * Sets a field, even to a choice that it has yet to be offered. One that takes several gains the value.
 * @param {string} name The end of its id. @param {string} value
 */
export function setField(name, value) {
  const field = /** @type {HTMLInputElement | HTMLSelectElement} */ (part(name).parentElement?.lastElementChild);
  if (field instanceof HTMLSelectElement && ![...field.options].some((option) => option.value === value)) {
    field.add(new Option(value, value));
  }
  field.value = value;
  if (value) reveal(field);
  offerOneMore();
  return field;
}

/** Nothing that was said of one file may carry over to the next. */
export function clearForNewRows() {
  for (const field of fields()) if (!("lasts" in field.dataset)) field.value = "";
  offer({ parts: {}, choices: { columns: [], classes: [] }, traits: [] });
}

/** Lists the file's columns and classes, and marks the fields that would settle a refusal. @param {Reply} reply */
export function offer({ choices, found = {}, invalid = [], traits: latest }) {
  traits = latest ?? traits;
  for (const list of lists("[data-choices]")) {
    const [{ value }, offered] = [list, choices?.[String(list.dataset.choices)]];
    const present = [...list.options].slice(1).map((option) => option.value);
    // Replacing the options would close a list that the reader has just opened.
    if (!offered || JSON.stringify(present) === JSON.stringify(offered)) continue;
    // A choice that the file lacks stays in view, since the refusal is about it.
    const all = value && !offered.includes(value) ? [...offered, value] : offered;
    list.replaceChildren(list.options[0], ...all.map((choice) => new Option(choice, choice)));
    list.value = value;
  }
  for (const list of lists("[data-unset]")) {
    const taken = !list.value && found[list.name];
    list.options[0].text = taken ? `${say("automatic")}${taken}` : String(list.dataset.unset);
  }
  for (const field of fields()) field.ariaInvalid = null;
  for (const name of invalid) {
    const field = fields().find((each) => each.name === name && !each.closest("[data-when][hidden]"));
    if (field) reveal(field).ariaInvalid = "true";
  }
  offerOneMore();
}

/** @template {Element} T @param {T} field */
function reveal(field) {
  field.closest("details")?.setAttribute("open", "");
  return field;
}

/** A field that takes several ends in just one empty list. */
export function offerOneMore() {
  for (const first of lists("[data-more][id]")) {
    const own = [.../** @type {Element} */ (first.parentElement).querySelectorAll("select")];
    const values = [...own.map((list) => list.value).filter(Boolean), ""];
    for (const spare of own.splice(values.length)) spare.remove();
    while (own.length < values.length) own.push(another(first));
    own.forEach((list, place) => (list.value = values[place]));
  }
}

/** @param {HTMLSelectElement} first */
function another(first) {
  const list = /** @type {HTMLSelectElement} */ (first.cloneNode(true));
  list.removeAttribute("id");
  list.ariaLabel = first.labels[0].textContent;
  first.parentElement?.append(list);
  return list;
}

/** Every field's name and value, hidden or not, as `setField` takes them. @returns {[string, string][]} */
export function savedFields() {
  const name = (/** @type {Element} */ field) => String(field.parentElement?.id).replace(/^check-|-field$/g, "");
  return fields().map((field) => [name(field), field.value]);
}
