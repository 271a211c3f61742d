// The confusion counts of recorded scores at any threshold, and their metrics.

/** @typedef {{tp: number, fp: number, fn: number, tn: number}} Counts */
/** @typedef {{missCost: number, falseAlarmCost: number, beta: number}} Goal */

const ROUNDING = 1e-12;
const ratio = (/** @type {number} */ part, /** @type {number} */ whole) => (whole ? part / whole : 0);

/** By the objectives' names. Of one with a target, it is the rate that the target binds.
 * @type {Record<string, (counts: Counts, goal: Goal) => number>} */
export const METRICS = {
  precision: ({ tp, fp }) => ratio(tp, tp + fp),
  recall: ({ tp, fn }) => ratio(tp, tp + fn),
  specificity: ({ fp, tn }) => ratio(tn, fp + tn),
  budget: ({ tp, fp, fn, tn }) => ratio(tp + fp, tp + fp + fn + tn),
  f1: ({ tp, fp, fn }) => ratio(2 * tp, 2 * tp + fp + fn),
  fbeta: ({ tp, fp, fn }, { beta }) => ratio((1 + beta ** 2) * tp, (1 + beta ** 2) * tp + fp + beta ** 2 * fn),
  youden: ({ tp, fp, fn, tn }) => ratio(tp, tp + fn) - ratio(fp, fp + tn),
  mcc: ({ tp, fp, fn, tn }) => ratio(tp * tn - fp * fn, Math.sqrt((tp + fp) * (tp + fn) * (tn + fp) * (tn + fn))),
  cost: ({ fp, fn }, { missCost, falseAlarmCost }) => falseAlarmCost * fp + missCost * fn,
};

export class ClassScores {
  /** The weight of each score and all above it. */
  #tails;

  /** @param {number[]} scores Ascending. @param {number[]} [weights] A score stands for that many rows. */
  constructor(scores, weights) {
    this.scores = scores;
    this.#tails = new Float64Array(scores.length + 1);
    for (let row = scores.length - 1; row >= 0; row--) this.#tails[row] = this.#tails[row + 1] + (weights?.[row] ?? 1);
    this.total = this.#tails[0];
  }

  /** @param {number} threshold */
  flagged(threshold) {
    let [low, high] = [0, this.scores.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.scores[middle] < threshold) low = middle + 1;
      else high = middle;
    }
    return this.#tails[low];
  }
}

export class Sweep {
  /** @param {ClassScores} positive @param {ClassScores} negative */
  constructor(positive, negative) {
    this.positive = positive;
    this.negative = negative;
  }

  /** @param {number} threshold @returns {Counts} */
  at(threshold) {
    const [tp, fp] = [this.positive.flagged(threshold), this.negative.flagged(threshold)];
    return { tp, fp, fn: this.positive.total - tp, tn: this.negative.total - fp };
  }

  /** The lowest of the thresholds with the most merit. Infinity flags nothing.
   * @param {(counts: Counts) => number} merit */
  best(merit) {
    const thresholds = [...this.positive.scores, Infinity];
    const merits = thresholds.map((threshold) => merit(this.at(threshold)));
    const most = merits.reduce((a, b) => Math.max(a, b));
    return thresholds[merits.findIndex((each) => each >= most - ROUNDING * Math.abs(most))];
  }
}
