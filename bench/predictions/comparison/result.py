"""The result of a comparison."""

from dataclasses import asdict, dataclass
from typing import Any

from bench.decision import Interval, average_precision_interval
from bench.decision.comparison import Difference
from bench.messages import Message, Voice, harmless
from bench.predictions.comparison.findings import SCORE_METRICS, Contest, find_contest
from bench.predictions.comparison.report import advice, cautions, notes, sections
from bench.predictions.curves import Point, trade_offs
from bench.predictions.document import Figure
from bench.predictions.document.looks import MODEL_LOOKS
from bench.predictions.goal import Goal
from bench.predictions.loading import Paired
from bench.predictions.result import Draft, Result
from bench.predictions.sections import real_rows, row_settings


@dataclass(frozen=True)
class ModelResult:
    """One model on the shared rows, or on the test rows if there are any.

    `brier` is None unless the scores are probabilities. The counts, and `total_cost` under the objective
    `cost`, are at the model's own `threshold`. So is the objective's metric: `observed` on these rows, and
    `expected` on new ones.
    """

    pr_auc: float
    pr_auc_interval: tuple[float, float]
    roc_auc: float
    brier: float | None
    threshold: float
    tp: float
    fp: float
    fn: float
    tn: float
    total_cost: float | None
    observed: float
    expected: Interval


@dataclass(frozen=True, repr=False)
class Comparison(Result):
    """Whether one model is better than the others.

    `winner` is a model's name, or None when these rows cannot tell. The `contenders` are then the best by
    `metric` and those that it does not beat, and about `positives_needed` would tell, unless the gap is next
    to nothing or the rows are dated. `differences` holds every pair's, by metric. `unmatched` names the rows
    that each model lacks.
    """

    winner: str | None
    verdict: str
    metric: str
    contenders: list[str]
    positives_needed: int | None
    rows: int
    positives: int
    models: dict[str, ModelResult]
    differences: dict[str, list[Difference]]
    unmatched: dict[str, list[str]]


def compare_models(paired: Paired, goal: Goal, metric: str | None, say: Voice) -> Comparison:
    contest = find_contest(paired, goal, metric)
    found, curve, decision = contest.verdict, contest.first.judged, list(advice(contest))
    draft = Draft(
        say,
        Message("cmp_title"),
        decision,
        sections(contest),
        [_figure(contest, say)],
        list(cautions(contest)),
        notes(contest),
        _settings(contest),
    )
    level = {found.leader, *(name for each in found.open_pairs for name in (each.first, each.second))}
    return Comparison(
        draft,
        winner=found.winner,
        verdict=say.say(decision[0]),
        metric=contest.metric,
        contenders=[name for name in contest.ranked(contest.metric) if name in level],
        positives_needed=found.positives_needed,
        rows=real_rows(curve),
        positives=curve.positive_rows,
        models={name: _result(contest, name) for name in contest.models},
        differences=dict(contest.differences),
        unmatched=dict(contest.paired.unmatched),
    )


def _result(contest: Contest, name: str) -> ModelResult:
    findings = contest.models[name]
    curve = findings.judged
    ranking, spent = average_precision_interval(curve), findings.money(curve)
    return ModelResult(
        pr_auc=ranking.value,
        pr_auc_interval=(ranking.low, ranking.high),
        roc_auc=curve.roc_auc,
        brier=contest.values["brier"].get(name),
        threshold=findings.threshold,
        **asdict(curve.at(findings.threshold)),
        total_cost=spent.at_threshold if spent else None,
        observed=findings.outlook.observed,
        expected=findings.outlook.expected,
    )


def _settings(contest: Contest) -> dict[str, Any]:
    """None for an option that played no part."""
    given, goal = contest.first.predictions, contest.goal
    return {
        "label": given.label_column,
        **dict.fromkeys(("score", "model", "id")),
        "positive": given.positive,
        **{name: value or None for name, value in contest.paired.settings.items()},
        **row_settings(given.columns),
        "metric": contest.metric if contest.metric in SCORE_METRICS else None,
        **goal.settings,
    }


def _figure(contest: Contest, say: Voice) -> Figure:
    curves = [
        (harmless(name), look, findings.judged, [Point(harmless(name), findings.threshold, look)])
        for (name, findings), look in zip(contest.models.items(), MODEL_LOOKS, strict=False)
    ]
    return Figure(say("doc_curves"), trade_offs(curves, say), say("cmp_caption"))
