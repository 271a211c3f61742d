"""How often `compare` names a winner, on made-up scores whose truth is known.

    python -m tests.benchmarks.comparison [SAMPLES]

Every figure is seeded. A model's scores are normal in each class, and share part of their noise with the
other models'. "Unlike" models differ in the spread of the positives, and are level by the metric at hand.
"""

import math
import sys
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache

import numpy as np
from scipy.optimize import brentq
from scipy.special import expit, ndtr

from bench.decision import sweep
from bench.decision.comparison import Cases, Verdict, all_pairs, brier, pr_auc, roc_auc, verdict
from bench.decision.inputs import Floats
from bench.messages import RefusalError
from bench.predictions.comparison.findings import SCORE_METRICS, find_contest, sign_of
from bench.predictions.goal import Goal
from bench.predictions.loading.models.pairing import Paired
from bench.predictions.loading.predictions import Context, Predictions, ScoredRows

SHARE = 0.05
SEPARATION = 2.0
GOALS = {
    "f1": Goal(),
    "cost": Goal("cost", miss_cost=10),
    "recall": Goal("recall", target=0.8),
    "precision": Goal("precision", target=0.5),
    "budget": Goal("budget", target=0.05),
}
METRICS = (*SCORE_METRICS, *GOALS)


@dataclass(frozen=True)
class Setting:
    """`lead` is added to the first model's separation, and `spread` is that of the last one's positives."""

    positives: int = 100
    models: int = 2
    lead: float = 0
    spread: float = 1
    correlation: float = 0.7
    weighted: bool = False
    prevalence: float | None = None
    groups: int | None = None
    split: bool = False


LEVEL = {
    "10 positives": Setting(10),
    "30 positives": Setting(30),
    "100 positives": Setting(),
    "1,000 positives": Setting(1000),
    "Unlike, 30 positives": Setting(30, spread=1.6),
    "Unlike, 100 positives": Setting(spread=1.6),
    "Nearly the same scores": Setting(correlation=0.99),
    "Five models": Setting(models=5),
    "Uneven weights": Setting(weighted=True),
    "Prevalence 1%": Setting(prevalence=0.01),
    "15 uneven groups": Setting(groups=15),
    "100 uneven groups": Setting(groups=100),
    "Test rows": Setting(split=True),
}
ROWS_AS_THEY_COME = ("Uneven weights", "Prevalence 1%", "15 uneven groups", "100 uneven groups")
AHEAD = {
    **{f"{size:,} positives": Setting(size, lead=0.3) for size in (30, 100, 300)},
    **{name: replace(LEVEL[name], lead=0.3) for name in ROWS_AS_THEY_COME},
}
FOR_OBJECTIVES = (
    "30 positives",
    "100 positives",
    "Unlike, 100 positives",
    *ROWS_AS_THEY_COME[:3],
    "Test rows",
)


def verdicts(setting: Setting, metric: str, samples: int, seed: int = 0) -> Iterator[Verdict]:
    """The better model, if there is one, is called "0". A sample that is refused gives no verdict."""
    random = np.random.default_rng([seed, METRICS.index(metric), setting.positives])
    for _ in range(samples):
        labels, scores, context = draw(setting, metric, random)
        if metric in SCORE_METRICS and not setting.split:
            yield _by_scores(labels, scores, context, setting, metric)
            continue
        tests = draw(setting, metric, random) if setting.split else None
        models = {
            name: Predictions(
                "",
                "",
                "1",
                ScoredRows(labels, own),
                tests and ScoredRows(tests[0], tests[1][name]),
                0,
                [],
                [],
                context,
            )
            for name, own in scores.items()
        }
        goal = replace(GOALS.get(metric, Goal()), prevalence=setting.prevalence)
        try:
            yield find_contest(Paired(models), goal, metric if metric in SCORE_METRICS else None).verdict
        except RefusalError:  # no threshold reaches the precision
            continue


def draw(
    setting: Setting, metric: str, random: np.random.Generator
) -> tuple[np.ndarray, dict[str, Floats], Context]:
    rows = round(setting.positives / SHARE)
    labels = random.permutation(rows) < setting.positives
    groups = weights = None
    if setting.groups:
        sizes = random.lognormal(0, 0.7, setting.groups)
        groups = random.choice(setting.groups, rows, p=sizes / sizes.sum())
    if setting.weighted:
        weights = random.lognormal(0, 1, rows)

    def noise() -> Floats:
        """Half of it belongs to the group's rows of that class."""
        own = random.normal(size=rows)
        return (
            own
            if groups is None
            else (own + random.normal(size=(rows, 2))[groups, labels * 1]) / math.sqrt(2)
        )

    shared, scores = math.sqrt(setting.correlation) * noise(), {}
    for model in range(setting.models):
        spread = setting.spread if model == setting.models - 1 else 1
        centre = _level_with_the_usual(metric, spread) + setting.lead * (model == 0)
        errors = shared + math.sqrt(1 - setting.correlation) * noise()
        scores[str(model)] = _chance(np.where(labels, centre + spread * errors, errors))
    return labels, scores, Context(weights, groups)


def _chance(latent: Floats) -> Floats:
    """Calibrated for the usual model."""
    return np.asarray(expit(SEPARATION * latent - SEPARATION**2 / 2 + math.log(SHARE / (1 - SHARE))))


@cache
def _level_with_the_usual(metric: str, spread: float) -> float:
    """The separation at which a model with that spread is exactly as good."""
    if spread == 1:
        return SEPARATION
    return float(
        brentq(lambda centre: _truth(metric, centre, spread) - _truth(metric, SEPARATION, 1), 0.5, 5)
    )


def _truth(metric: str, centre: float, spread: float) -> float:
    """The metric on endless rows, at the best threshold."""
    cuts = np.linspace(14, -8, 40_001)
    tp, fp = SHARE * ndtr((centre - cuts) / spread), (1 - SHARE) * ndtr(-cuts)
    recall, precision, chances = tp / SHARE, tp / (tp + fp), _chance(cuts)
    goal = GOALS.get(metric, Goal())
    target = goal.target or 0
    values = {
        "pr_auc": np.trapezoid(precision, recall),
        "roc_auc": np.trapezoid(recall, fp / (1 - SHARE)),
        "brier": np.trapezoid((1 - chances) ** 2, tp) + np.trapezoid(chances**2, fp),
        "f1": (2 * tp / (tp + fp + SHARE)).max(),
        "cost": ((goal.used("miss_cost") or 0) * (SHARE - tp) + fp).min(),
        "recall": np.interp(target, recall, precision),
        "precision": recall[precision >= target].max(),
        "budget": np.interp(target, tp + fp, recall),
    }
    return float(values[metric])


def _by_scores(
    labels: np.ndarray, scores: dict[str, Floats], context: Context, setting: Setting, metric: str
) -> Verdict:
    """The verdict of `find_contest`, without its slow thresholds or its refusal to judge by few groups."""
    cases, measures = Cases(labels, context.weight, context.group, setting.prevalence), {}
    for name, own in scores.items():
        curve = sweep(labels, own, sample_weight=context.weight, prevalence=setting.prevalence)
        ranking = pr_auc if metric == "pr_auc" else roc_auc
        measures[name] = brier(cases, own) if metric == "brier" else ranking(cases, curve, own)
    leader = max(measures, key=lambda name: sign_of(metric) * measures[name].value)
    return verdict(leader, all_pairs(cases, measures), setting.positives)


def winners(setting: Setting, metric: str, samples: int) -> float:
    """The share of verdicts that name the better model, or any where none is better."""
    named = [each.winner for each in verdicts(setting, metric, samples)]
    return sum(each == "0" if setting.lead else each is not None for each in named) / len(named)


def at_the_size_asked_for(metric: str, samples: int) -> tuple[int, float]:
    """The median of `positives_needed`, over all samples of 30 that give one, and the power at that size."""
    small = AHEAD["30 positives"]
    asked = int(
        np.median(
            [each.positives_needed for each in verdicts(small, metric, samples) if each.positives_needed]
        )
    )
    return asked, winners(replace(small, positives=asked), metric, samples)


def main(samples: int = 1000) -> None:
    """Choosing thresholds is slow, so the objectives get a fifth of the samples, and fewer settings."""

    def table(title: str, settings: Mapping[str, Setting], metrics: Sequence[str], size: int) -> None:
        print(f"\n| {title}, {size:,} samples | {' | '.join(metrics)} |\n|---|{'--:|' * len(metrics)}")
        for name, setting in settings.items():
            shares = (f"{winners(setting, metric, size):.1%}" for metric in metrics)
            print(f"| {name} | {' | '.join(shares)} |", flush=True)

    table("Level", {name: each for name, each in LEVEL.items() if not each.split}, SCORE_METRICS, samples)
    table("One ahead", AHEAD, SCORE_METRICS, samples)
    for metric in SCORE_METRICS:
        asked, power = at_the_size_asked_for(metric, samples)
        print(f"{metric}: {asked} positives asked for, with a power of {power:.1%}")
    table("Level", {name: LEVEL[name] for name in FOR_OBJECTIVES}, list(GOALS), samples // 5)
    table("One ahead", {n: AHEAD[n] for n in FOR_OBJECTIVES[1:] if n in AHEAD}, list(GOALS), samples // 5)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
