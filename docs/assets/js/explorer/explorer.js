// The threshold explorer's controls. The form holds the state, and the page's address mirrors it.

import { decimals, isNearAnEnd, LINEAR, LOG_ODDS } from "./axis.js";
import { makeDraggable } from "./dragging.js";
import { chooseThreshold, loadRun, shortened } from "./scores.js";
import { find, View } from "./view.js";

const PAUSE = 300; // ms without a change, before the address and a screen reader hear of it

const root = find(document.body, ".explorer");
const form = /** @type {HTMLFormElement} */ (find(root, "form"));
const field = (/** @type {string} */ name) => /** @type {HTMLInputElement} */ (find(form, `[name=${name}]`));
const chosen = (/** @type {string} */ name) => String(new FormData(form).get(name) ?? "");

/** Checks that radio button, if there is one. @param {string} name @param {string | null} value */
function choose(name, value) {
  for (const input of form.querySelectorAll("input")) {
    if (input.name === name && input.value === value) input.checked = true;
  }
}

/** @type {View | undefined} */
let view;
/** @type {{share: string, model: string, run: import("./scores.js").Run} | undefined} */
let loaded;
let threshold = NaN;
let pending = 0;
let readerChoseAxis = false;

// What the page was built with. Its own threshold is that of one model, at the costs that it opens with.
const opening = { share: chosen("share"), model: chosen("model"), missCost: field("cost").valueAsNumber };
const objective = String(root.dataset.objective);
const goal = { missCost: opening.missCost, falseAlarmCost: Number(root.dataset.falseAlarmCost), beta: Number(root.dataset.beta) };

/** Loads the chosen run if it is not the one on show, and draws everything. */
async function redraw() {
  const [share, model] = [chosen("share"), chosen("model")];
  if (loaded?.share !== share || loaded.model !== model) {
    const run = await loadRun(share, model).catch(() => undefined);
    if (share !== chosen("share") || model !== chosen("model")) return; // a later choice has overtaken it
    find(root, ".explorer-failure").hidden = run !== undefined;
    if (run) loaded = { share, model, run };
    if (!loaded) return;
    choose("share", loaded.share);
    choose("model", loaded.model);
  }
  const isAsBuilt = loaded.share === opening.share && loaded.model === opening.model;
  if (chosen("rule") === "own" && !(isAsBuilt && (objective !== "cost" || goal.missCost === opening.missCost))) {
    choose("rule", "f1");
    choose("rule", objective);
  }
  const rule = chosen("rule");
  if (rule === "own") threshold = shortened(loaded.run, Number(root.dataset.threshold));
  else if (rule) threshold = chooseThreshold(loaded.run, rule, goal);
  if (!readerChoseAxis) field("stretch").checked = isNearAnEnd(threshold);
  const curve = ["f1", "youden", "cost"].find((name) => rule.startsWith(name)) ?? objective;
  view = new View(root, loaded.run, curve, goal, field("stretch").checked ? LOG_ODDS : LINEAR);
  show();
}

function returnToOpening() {
  choose("share", opening.share);
  choose("model", opening.model);
  field("cost").valueAsNumber = goal.missCost = opening.missCost;
}

function show() {
  const flagsNothing = threshold === Infinity;
  view?.show(threshold);
  field("slider").step = `1e-${decimals(threshold)}`;
  field("slider").valueAsNumber = Math.min(threshold, 1);
  field("slider").ariaValueText = flagsNothing ? String(root.dataset.nothing) : String(threshold);
  field("threshold").placeholder = flagsNothing ? String(root.dataset.nothing) : "";
  // Text that is being typed, such as "0.30", is left as it is.
  if (field("threshold").valueAsNumber !== threshold) field("threshold").value = flagsNothing ? "" : String(threshold);
  showRefusal(field("threshold"), false);
  find(root, ".explorer-peek").hidden = chosen("rule") !== "f1-on-test";
}

/** A threshold set by hand follows no rule. @param {number} value */
function setThreshold(value) {
  threshold = value;
  const rule = form.querySelector("[name=rule]:checked");
  if (rule instanceof HTMLInputElement) rule.checked = false;
  show();
}

function announce() {
  clearTimeout(pending);
  pending = setTimeout(() => {
    const { ariaLabel, ariaValueText } = field("slider");
    find(root, "[role=status]").textContent = `${ariaLabel} ${ariaValueText}. ${view?.describe(threshold)}`;
    const state = new URLSearchParams({ share: chosen("share"), model: chosen("model"), cost: String(goal.missCost) });
    if (chosen("rule")) state.set("rule", chosen("rule"));
    else state.set("threshold", String(threshold));
    history.replaceState(history.state, "", `?${state}#${root.id}`);
  }, PAUSE);
}

/** Takes from the address whatever the controls would accept. */
function readAddress() {
  const state = new URLSearchParams(location.search);
  for (const name of ["share", "model", "rule"]) choose(name, state.get(name));
  for (const name of ["cost", "threshold"]) {
    field(name).value = state.get(name) ?? "";
    takeNumber(field(name));
  }
  field("cost").valueAsNumber = goal.missCost;
}

/** Whether it was a number that can be used. @param {HTMLInputElement} input */
function takeNumber(input) {
  if (input.value === "" || !input.validity.valid) return false;
  if (input.name === "cost") goal.missCost = input.valueAsNumber;
  else setThreshold(input.valueAsNumber);
  return true;
}

/** Says what the field takes, and which number is in use meanwhile.
 * @param {HTMLInputElement} input @param {boolean} refused */
function showRefusal(input, refused) {
  const note = find(root, `#explorer-${input.name}-note`);
  const inUse = input.name === "cost" ? String(goal.missCost) : String(field("slider").ariaValueText);
  note.textContent = refused ? String(note.dataset.refusal).replace("{value}", inUse) : "";
  input.ariaInvalid = String(refused);
}

form.addEventListener("submit", (event) => event.preventDefault());
form.addEventListener("input", async ({ target }) => {
  const input = /** @type {HTMLInputElement} */ (target);
  const isChoice = input.type === "radio" || input.type === "checkbox";
  const taken = isChoice || takeNumber(input);
  // Nothing, or a cost of 0, may be the start of a number.
  if (input.type === "number") showRefusal(input, !taken && Boolean(input.valueAsNumber));
  if (!taken) return;
  if (input.name === "stretch") readerChoseAxis = true;
  if (input.name === "rule" && input.value === "own") returnToOpening();
  if (isChoice || input.name === "cost") await redraw();
  announce();
});
for (const input of [field("cost"), field("threshold")]) {
  for (const type of ["change", "blur"]) {
    input.addEventListener(type, () => showRefusal(input, !input.validity.valid || !(input.value || input.placeholder)));
  }
}

makeDraggable(
  find(root, ".explorer-plot"),
  (position) => {
    field("slider").focus({ preventScroll: true }); // the arrow keys go on from here
    const exact = view?.axis.threshold(position) ?? position;
    setThreshold(Number(exact.toFixed(Math.max(3, decimals(exact)))));
    announce();
  },
  () => {
    const before = { threshold, rule: chosen("rule") };
    return () => {
      threshold = before.threshold;
      choose("rule", before.rule);
      show();
      announce();
    };
  },
);

readAddress();
await redraw();
if (view) replaceStillFigure();

/** The explorer is the taller, and a browser that anchors scrolling to the figure loses the place with it. */
function replaceStillFigure() {
  const still = find(document.body, ".explorer-static");
  const wanted = root.matches(":target") || still.querySelector(":target");
  const whatFollows = () => root.nextElementSibling?.getBoundingClientRect().top ?? 0;
  const before = whatFollows();
  root.hidden = false;
  still.classList.add("replaced");
  if (wanted) root.scrollIntoView();
  else if (before < innerHeight / 2) scrollBy(0, whatFollows() - before);
}
