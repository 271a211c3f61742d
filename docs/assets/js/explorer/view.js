// Draws a run and a threshold into the markup of templates/shared/explorer.html.

import { METRICS } from "./counts.js";
import { DEFAULT_THRESHOLD } from "./scores.js";

/** @import { Axis } from "./axis.js" */
/** @import { ClassScores, Counts, Goal } from "./counts.js" */
/** @import { Run } from "./scores.js" */

const PARTS = /** @type {const} */ (["validation", "test"]);
const BINS = 50;
const CURVE_POINTS = 500;
// Weights and costs need not be whole.
const amount = new Intl.NumberFormat("en", { maximumFractionDigits: 2 });

/** An element that the template is known to hold. @param {Element} parent @param {string} selector */
export function find(parent, selector) {
  return /** @type {HTMLElement} */ (parent.querySelector(selector));
}

export class View {
  /** Draws what stays put while the threshold moves.
   * @param {HTMLElement} root @param {Run} run @param {string} curve @param {Goal} goal @param {Axis} axis */
  constructor(root, run, curve, goal, axis) {
    this.root = root;
    this.run = run;
    this.goal = goal;
    this.axis = axis;
    this.measure = (/** @type {Counts} */ counts) => METRICS[curve](counts, goal);
    // Threshold 0 flags every row, and that cost alone would flatten the rest of the curve.
    const grid = Array.from({ length: CURVE_POINTS }, (_, step) => (step + 1) / CURVE_POINTS);
    const values = PARTS.map((part) => grid.map((place) => this.measure(run[part].at(axis.threshold(place)))));
    const target = curve === root.dataset.objective ? Number(root.dataset.target) : 0;
    this.ceiling = Math.max(...values.flat(), target) || 1;
    find(root, "[data-ceiling]").textContent = curve === "cost" ? amount.format(this.ceiling) : this.ceiling.toFixed(2);
    PARTS.forEach((part, index) => {
      const points = grid.map((place, step) => `${place},${this.#depth(values[index][step])}`);
      find(root, `path.${part}`).setAttribute("d", `M${points.join("L")}`);
    });
    find(root, "path.target").setAttribute("d", target ? `M0,${this.#depth(target)}H1` : "");
    for (const title of root.querySelectorAll("[data-curve]")) {
      title.toggleAttribute("hidden", title.getAttribute("data-curve") !== curve);
    }
    root.querySelectorAll(".explorer-axis span").forEach((tick, at) => tick.replaceChildren(String(axis.ticks[at])));
    this.#drawBars();
  }

  /** @param {number} threshold */
  show(threshold) {
    this.root.style.setProperty("--at", this.axis.place(threshold).toFixed(5));
    for (const part of PARTS) {
      const counts = this.run[part].at(threshold);
      for (const name of /** @type {const} */ (["tp", "fp", "fn", "tn"])) {
        find(this.root, `[data-part=${part}] [data-count=${name}]`).textContent = amount.format(counts[name]);
      }
      find(this.root, `b.${part}`).style.top = `${100 * this.#depth(this.measure(counts))}%`;
      this.#fillRow(part, counts);
    }
    const baseline = this.run.test.at(DEFAULT_THRESHOLD);
    this.#fillRow("baseline", baseline);
    for (const [when, counts] of Object.entries({ before: baseline, after: this.run.test.at(threshold) })) {
      for (const [name, text] of Object.entries(this.#figures(counts))) {
        this.root.querySelector(`[data-${when}=${name}]`)?.replaceChildren(text);
      }
    }
  }

  /** What the picture shows, as a sentence for each part. @param {number} threshold */
  describe(threshold) {
    return PARTS.map((part) => {
      const counts = this.run[part].at(threshold);
      const name = find(this.root, `[data-part=${part}]`).getAttribute("aria-label");
      /** @type {Record<string, unknown>} */
      const values = { part: name, ...this.#figures(counts) };
      return this.root.dataset.summary?.replace(/\{(\w+)\}/g, (_, key) => String(values[key]));
    }).join(" ");
  }

  /** @param {Counts} counts */
  #figures(counts) {
    return { fn: amount.format(counts.fn), fp: amount.format(counts.fp), ...this.#metrics(counts) };
  }

  /** @param {Counts} counts */
  #metrics(counts) {
    const [precision, recall, f1, cost] = ["precision", "recall", "f1", "cost"].map((name) => METRICS[name](counts, this.goal));
    return {
      precision: counts.tp + counts.fp ? precision.toFixed(3) : String(this.root.dataset.undefined),
      recall: recall.toFixed(3),
      f1: f1.toFixed(3),
      cost: amount.format(cost),
    };
  }

  /** @param {string} row @param {Counts} counts */
  #fillRow(row, counts) {
    for (const [metric, text] of Object.entries(this.#metrics(counts))) {
      find(this.root, `[data-row=${row}] [data-metric=${metric}]`).textContent = text;
    }
  }

  /** How far below the top of the curves a value lies, from 0 to 1. @param {number} value */
  #depth(value) {
    return 1 - Math.min(Math.max(value / this.ceiling, 0), 1);
  }

  /** One log scale for both classes and parts, so that the bars compare. */
  #drawBars() {
    const histograms = PARTS.flatMap((part) => [
      { part, side: "positive", sign: -1, heights: histogram(this.run[part].positive, this.axis) },
      { part, side: "negative", sign: 1, heights: histogram(this.run[part].negative, this.axis) },
    ]);
    const tallest = (/** @type {number} */ side) =>
      Math.max(...histograms.filter(({ sign }) => sign === side).flatMap(({ heights }) => heights));
    for (const { part, side, sign, heights } of histograms) {
      const bars = heights.map((height, bin) => `M${(bin + 0.06) / BINS},0v${sign * height}h${0.88 / BINS}V0z`);
      find(this.root, `[data-part=${part}] path.${side}`).setAttribute("d", bars.join(""));
      const box = `0 ${-tallest(-1)} 1 ${tallest(-1) + tallest(1)}`;
      find(this.root, `[data-part=${part}] svg`).setAttribute("viewBox", box);
    }
  }
}

/** The logarithm of one more than each bin's count. @param {ClassScores} rows @param {Axis} axis */
function histogram(rows, axis) {
  const from = (/** @type {number} */ bin) => (bin < BINS ? rows.flagged(axis.threshold(bin / BINS)) : 0);
  return Array.from({ length: BINS }, (_, bin) => Math.log1p(from(bin) - from(bin + 1)));
}
