// Where a threshold lies on the plot, from 0 to 1, and how finely it moves.

/** @typedef {{place: (threshold: number) => number, threshold: (place: number) => number, ticks: number[]}} Axis */

const FINEST = 1e-6;
const NEAR_AN_END = 0.02;
const logOdds = (/** @type {number} */ p) => Math.log(p / (1 - p));
const within = (/** @type {number} */ value, margin = 0) => Math.min(Math.max(value, margin), 1 - margin);
const SPAN = -2 * logOdds(FINEST);

/** @type {Axis} */
export const LINEAR = { place: (threshold) => within(threshold), threshold: (place) => place, ticks: [0, 0.25, 0.5, 0.75, 1] };

/** @type {Axis} */
export const LOG_ODDS = {
  place: (threshold) => 0.5 + logOdds(within(threshold, FINEST)) / SPAN,
  threshold: (place) => (place % 1 ? 1 / (1 + Math.exp((0.5 - place) * SPAN)) : place),
  ticks: [0, 0.001, 0.5, 0.999, 1],
};

/** Whether a linear axis leaves no room to move around it. @param {number} threshold */
export function isNearAnEnd(threshold) {
  return threshold > 0 && threshold < 1 && threshold !== within(threshold, NEAR_AN_END);
}

/** The decimals that give two digits of its distance from 0 or 1: 0.31, 0.0031, 0.9969. @param {number} threshold */
export function decimals(threshold) {
  const distance = Math.min(threshold, 1 - threshold);
  return distance > 0 ? 1 - Math.floor(Math.log10(Math.max(distance, FINEST)) + 1e-9) : 3;
}
