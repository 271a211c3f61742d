"""The result of a comparison, as text for people, plain data for scripts and a report to hand on."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, field, replace
from typing import Any

from bench.decision import Interval, average_precision_interval
from bench.decision.comparison import Difference
from bench.messages import Voice, harmless
from bench.predictions.assessment import as_json
from bench.predictions.comparison.cautions import cautions, without_ids
from bench.predictions.comparison.findings import SCORE_METRICS, Contest, judged
from bench.predictions.comparison.report import sections, verdict_sentence
from bench.predictions.curves import Point, trade_offs
from bench.predictions.document import (
    Caution,
    Document,
    Figure,
    Reportable,
    Source,
    command_line,
    with_warnings,
)
from bench.predictions.inputs import COSTS
from bench.predictions.looks import MODEL_LOOKS
from bench.predictions.section import Section, as_text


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
class Comparison(Reportable):
    """Print it to read the report, or `save` it to hand on.

    `winner` is a model's name, or None when these rows cannot tell. The `contenders` are then the best by
    `metric` and those that it does not beat, and about `positives_needed` would tell, unless the gap is next
    to nothing. `differences` holds every pair's, by metric. `unmatched` names the rows that each model lacks.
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
    warnings: list[Caution]
    settings: dict[str, Any]
    _sections: list[Section] = field(compare=False)
    _document: Document = field(compare=False)

    @property
    def sections(self) -> list[Section]:
        """The report, part by part: the verdict first and any warnings last."""
        return self._sections

    def document(self) -> Document:
        return self._document

    def to_dict(self) -> dict[str, Any]:
        """What `compare --json` prints: None stands for any number that JSON lacks."""
        return {key: as_json(value) for key, value in asdict(self).items() if not key.startswith("_")}

    def to_text(self, width: int | None = None) -> str:
        """The report, with its English sentences wrapped at `width` columns."""
        return as_text(self._sections, width)

    def __repr__(self) -> str:
        return self.to_text()


def describe(contest: Contest, say: Voice) -> Comparison:
    raised, found, curve = list(cautions(contest)), contest.verdict, judged(contest.first)
    warnings = [Caution(code, say.say(each), say.link(code)) for code, each in raised]
    handed_on = [Caution(code, say.say(without_ids(each)), say.link(code)) for code, each in raised]
    parts, settings = sections(contest, say, len(warnings)), _settings(contest)
    level = {found.leader, *(name for each in found.open_pairs for name in (each.first, each.second))}
    return Comparison(
        winner=found.winner,
        verdict=say.say(verdict_sentence(contest)),
        metric=contest.metric,
        contenders=[name for name in contest.ranked(contest.metric) if name in level],
        positives_needed=found.positives_needed,
        rows=curve.positive_rows + curve.negative_rows,
        positives=curve.positive_rows,
        models={name: _result(contest, name) for name in contest.models},
        differences=dict(contest.differences),
        unmatched=dict(contest.paired.unmatched),
        warnings=warnings,
        settings=settings,
        _sections=with_warnings(parts, warnings, say),
        _document=Document(
            say("cmp_title"), say.language, parts, [_figure(contest, say)], handed_on, settings
        ),
    )


def from_files(document: Document, sources: Sequence[Source], encoding: str | None) -> Document:
    """With the files' checksums, and the command that reads them."""
    options = {**document.settings, "encoding": encoding, "lang": document.language}
    return replace(document, sources=sources, command=command_line("compare", sources, options))


def _result(contest: Contest, name: str) -> ModelResult:
    findings = contest.models[name]
    curve = judged(findings)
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
    options = ("objective", "method", "target", "beta", *COSTS, "prevalence", "direction")
    return {
        "label": given.label_column,
        **dict.fromkeys(("score", "model", "id")),
        "positive": given.positive,
        **{name: value or None for name, value in contest.paired.settings.items()},
        **{role: given.columns.get(role) for role in ("split", "weight", "group")},
        "metric": contest.metric if contest.metric in SCORE_METRICS else None,
        **{
            name: each if isinstance(each := goal.used(name), str | None) else float(each) for name in options
        },
    }


def _figure(contest: Contest, say: Voice) -> Figure:
    curves = [
        (harmless(name), look, judged(findings), [Point(harmless(name), findings.threshold, look)])
        for (name, findings), look in zip(contest.models.items(), MODEL_LOOKS, strict=False)
    ]
    return Figure(say("doc_curves"), trade_offs(curves, say), say("cmp_caption"))
