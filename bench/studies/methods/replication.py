"""Our records beside the figures printed in the two articles whose set-ups the base studies repeat.

published.csv gives each figure as a statistic of a metric over a selection of runs. With `less`, it is of
the paired difference from that rule or model. The printed figures are never a source for a page's results.
"""

import csv
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from bench.presentation.numbers import Number, num, pct, signed
from bench.presentation.tables import TableRow
from bench.reporting.report import paired
from bench.studies.shared.names import RULE_NAMES
from bench.studies.shared.report import StudyReport

_FACTORS: dict[str, Callable[[str], object]] = {
    "minority_share": float,
    "model": str,
    "rule": str,
    "seed": int,
}


@dataclass(frozen=True)
class Replicated:
    study: str
    runs: str
    quantity: str
    printed: str
    ours: float

    @property
    def digits(self) -> int:
        return len(self.printed.partition(".")[2])

    @property
    def units_off(self) -> int:
        """In the last printed digit."""
        return round((float(f"{self.ours:.{self.digits}f}") - float(self.printed)) * 10.0**self.digits)


@dataclass(frozen=True)
class Replication:
    figures: list[Replicated]

    @property
    def exact(self) -> int:
        return sum(not figure.units_off for figure in self.figures)

    @property
    def most_units_off(self) -> int:
        return max(abs(figure.units_off) for figure in self.figures)

    def table(self, report: StudyReport) -> list[TableRow]:
        return [
            {
                report.say("runs", "対象"): each.runs,
                report.say("figure", "値の種類"): each.quantity,
                report.say("printed", "掲載値"): Number(each.printed, value=float(each.printed)),
                report.say("ours", "再現値"): num(each.ours, each.digits + 1),
                report.say("difference", "差"): signed(
                    round(each.ours - float(each.printed), 12), each.digits + 1
                ),
            }
            for each in self.figures
            if each.study == report.study.name
        ]


def replicate(report_of: Callable[[str], StudyReport]) -> Replication:
    with Path(__file__).with_name("published.csv").open(encoding="utf-8", newline="") as file:
        return Replication([_replicate(row, report_of(row["study"])) for row in csv.DictReader(file)])


def _replicate(row: dict[str, str], report: StudyReport) -> Replicated:
    levels = {factor: kind(row[factor]) for factor, kind in _FACTORS.items() if row[factor]}
    values = report.rows(**levels)[row["metric"]]
    if row["less"]:
        baseline = report.rows(**levels | {"rule" if row["rule"] else "model": row["less"]})
        values = paired(report.rows(**levels), baseline, row["metric"], ["minority_share", "seed"])
    special = {"wins": (values > 0).sum(), "value": values.iloc[0]}
    ours = special[row["statistic"]] if row["statistic"] in special else values.agg(row["statistic"])
    return Replicated(
        row["study"], *_describe(row, report), row["printed"], float(ours) * (100 if row["unit"] else 1)
    )


def _describe(row: dict[str, str], report: StudyReport) -> tuple[str, str]:
    share = row["minority_share"] and pct(float(row["minority_share"]))
    rule, seed = row["rule"] and report.rule_name(row["rule"]), row["seed"] and report.seed_label(row["seed"])
    runs = (share or report.say("all shares", "すべての割合"), row["model"], rule, seed)
    other = report.rule_name(row["less"]) if row["less"] in RULE_NAMES else report.name(row["less"])
    less = row["less"] and report.say(f"against {other}", f"{other}との差")
    unit = row["unit"] and report.say("percentage points", "ポイント")
    quantity = (row["metric"], less, "" if row["seed"] else row["statistic"], unit)
    return report.label(*filter(None, runs)), report.label(*filter(None, quantity))
