// One run's recorded scores, and the threshold that each rule chooses on them.

import { ClassScores, METRICS, Sweep } from "./counts.js";

/** @typedef {{validation: Sweep, test: Sweep}} Run */

export const DEFAULT_THRESHOLD = 0.5;

/** @param {string} share @param {string} model @returns {Promise<Run>} */
export async function loadRun(share, model) {
  const response = await fetch(new URL(`../../scores/${model}-${share}.json`, import.meta.url));
  const { validation, test } = await response.json();
  return { validation: swept(validation), test: swept(test) };
}

/** @param {Record<string, number[]>} part */
function swept({ positives, positive_weights, negatives, negative_weights }) {
  return new Sweep(new ClassScores(positives, positive_weights), new ClassScores(negatives, negative_weights));
}

/** @param {Run} run @param {string} rule @param {import("./counts.js").Goal} goal */
export function chooseThreshold(run, rule, goal) {
  if (rule === "default") return DEFAULT_THRESHOLD;
  const [sweep, metric] = rule === "f1-on-test" ? [run.test, METRICS.f1] : [run.validation, METRICS[rule]];
  const sign = rule === "cost" ? -1 : 1;
  return shortened(run, sweep.best((counts) => sign * metric(counts, goal)));
}

/** The fewest decimals, from three, that flag the same rows. @param {Run} run @param {number} threshold */
export function shortened(run, threshold) {
  const classes = Object.values(run).flatMap(({ positive, negative }) => [positive, negative]);
  for (let scale = 1e3; scale <= 1e15; scale *= 10) {
    const short = Math.floor(threshold * scale) / scale;
    if (classes.every((each) => each.flagged(short) === each.flagged(threshold))) return short;
  }
  return threshold;
}
