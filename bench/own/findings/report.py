"""The `r` of a lab's templates. They call these, so their names stay."""

import shlex
from collections.abc import Iterator
from functools import cached_property
from typing import Any

import pandas as pd

from bench.decision.constants import CONFIDENCE
from bench.experiments.records import Records
from bench.own.findings.changes import Snapshot, compared, flipped, history_file, read_history
from bench.own.findings.claims import conclusions
from bench.own.findings.verdicts import NARROW_MARGIN, Setup
from bench.own.findings.words import REASONS, USES, Words
from bench.own.measuring.blur import significant
from bench.own.problem import HELD_OUT
from bench.presentation.chart import Chart
from bench.presentation.language import Text
from bench.presentation.names import Label
from bench.presentation.numbers import count, interval, num, pct, plain
from bench.presentation.tables import TableRow
from bench.reporting.claims import Verdict


class Findings(Words):
    narrow_margin, held_out = NARROW_MARGIN, HELD_OUT
    cites_every_claim = False
    unsigned = staticmethod(num)
    """For the filter `interval`."""

    @cached_property
    def verdicts(self) -> dict[str, Verdict]:
        return {each.name: each for each in conclusions(self)} | super().verdicts

    @cached_property
    def snapshot(self) -> Snapshot:
        return Snapshot.of(self)

    @property
    def previous(self) -> Snapshot | None:
        """What was concluded from the data file before this one."""
        history = read_history(history_file(self.records.folder, self.study.name))
        return next((each for each in history[::-1] if each.checksum != self.snapshot.checksum), None)

    @property
    def flips(self) -> list[tuple[str, str, str]]:
        return list(flipped(self, self.previous, self.snapshot)) if self.previous else []

    def changes_table(self, before: Snapshot | None = None) -> list[dict[str, str]]:
        before = before or self.previous
        if not before:
            return []
        headers = self.say("what", "項目"), self.say("before", "前回"), self.say("now", "今回")
        changes = (*compared(self, before, self.snapshot), *flipped(self, before, self.snapshot))
        return [dict(zip(headers, map(str, each), strict=True)) for each in changes]

    def changes_since(self, earlier: Records | None) -> list[dict[str, str]]:
        is_comparable = earlier and earlier.manifest.fingerprint == self.study.fingerprint
        before = (
            type(self)(self.study, earlier, self.language).snapshot if earlier and is_comparable else None
        )
        return self.changes_table(before if before and before.checksum != self.snapshot.checksum else None)

    @property
    def file_name(self) -> str:
        return self.problem.data.file.path.name

    @property
    def file_for_a_shell(self) -> str:
        return shlex.quote(self.problem.data.file.name)

    @property
    def kept_together(self) -> list[str]:
        source = self.problem.settings.source
        return [name for name in (source.group, *source.together) if name]

    @property
    def leaks(self) -> list[str]:
        """The columns that `new` left out for giving the label away, and that are still left out."""
        source, found = self.problem.settings.source, self.problem.settings.found
        return [name for name, kind in source.columns if kind == "ignore" and found.get(name) == "leak"]

    @property
    def is_dependent(self) -> bool:
        """Whether weights or groups make the rare class's rows tell notably less than their number."""
        return self.size("effective") < 0.9 * self.size("rows")

    @property
    def confidence(self) -> float:
        return self.goal.confidence or CONFIDENCE

    @property
    def chance(self) -> float:
        """The PR-AUC of guessing."""
        return 1 / len(self.classes) if self.classes else float(self.runs(self.best).prevalence.mean())

    @property
    def exploring(self) -> dict[str, Any]:
        """What opens the explorer on the candidates' scores, at this lab's objective, costs and threshold."""
        scores = pd.concat([self.rows("scores", **each._asdict()) for each in self.candidates])
        opening = {
            "study": self.study.name,
            "model": self.best.model,
            "scores": scores.assign(seed=self.splits - 1),
            "names": {each.model: self.called(each) for each in self.candidates},
        }
        if self.classes:
            return opening
        # A cost that differs from row to row is taken at its mean.
        nothing, everything = (self.runs(self.best, rule) for rule in ("nothing", "everything"))
        rows = (nothing.fn + nothing.tn).to_numpy()
        means = {
            "miss_cost": (nothing.cost * rows).sum() / nothing.fn.sum(),
            "false_alarm_cost": (everything.cost * rows).sum() / everything.fp.sum(),
        }
        costs = {
            name: significant(mean) if name in self.goal.cost_columns else getattr(self.goal, name)
            for name, mean in means.items()
        }
        goal = {"objective": self.objective, "target": self.goal.target, "beta": self.goal.beta}
        return opening | goal | costs | {"threshold": self.threshold}

    @property
    def has_data_file(self) -> bool:
        return self.problem.data.file.path.is_file()

    def models_figure(self, chart: Chart) -> None:
        ranks = [self.mean(self.runs(each).average_precision) for each in self.candidates]
        panel = chart.panel(x=self.name("average_precision"), height=70 + 40 * len(ranks))
        mean = self.say("mean and 95% interval", "平均と95%信頼区間")
        panel.rows([self.called(each) for each in self.candidates], {self.series(mean, 0): ranks})
        panel.reference(x=self.chance)
        low, high = panel.axes.get_xlim()
        panel.axes.set_xlim(max(low, 0), min(high, 1.01))

    def columns_table(self) -> Iterator[TableRow]:
        """Every column of the file, and first those that the model leans on."""
        source, found = self.problem.settings.source, self.problem.settings.found
        uses = {name: kind.partition("-")[0] for name, kind in source.columns} | source.roles
        uses |= {source.time: "time of week"} if source.time and source.time_of_week else {}
        falls = self.importance if self.has_skill else {}
        for name in dict.fromkeys([*falls, *source.features, *source.roles, *uses]):
            reason = found.get(name, "dropped" * (uses[name] == "ignore"))
            is_explained = reason and (name not in source.features or name in (source.time, *source.together))
            why = REASONS.get(reason, Text(reason)).to(self.language) if is_explained else "—"
            fall = {self.say("importance", "重要度"): interval(falls[name], 3, num) if name in falls else "—"}
            yield {
                self.say("column", "列"): Label(name),
                self.say("use", "扱い"): USES[uses[name]].to(self.language),
                **(fall if falls else {}),
                self.say("why", "理由"): why,
            }

    def models_table(self) -> Iterator[TableRow]:
        for setup in self.candidates:
            runs = self.runs(setup)
            lead = {
                self.say("the first one's lead", "1位との差"): "—"
                if setup == self.best
                else interval(self.lead(setup))
            }
            floor = {self.say("floor that it can promise", "保証できる下限"): num(self.standing(setup)[0], 2)}
            yield {
                self.name("model"): self.called(setup),
                **(floor if self.goal.has_floor and self.final() else {}),
                self.metric: num(runs.value.mean()),
                **(lead if self.has_skill else {}),
                self.name("average_precision"): num(runs.average_precision.mean()),
                self.name("roc_auc"): num(runs.roc_auc.mean()),
            }

    def remedies_table(self) -> Iterator[TableRow]:
        tuned, default = (
            self.say("gain, both tuned", "改善幅（どちらも調整あり）"),
            self.say("gain, untuned", "改善幅（調整なし）"),
        )
        for model in self.levels("model"):
            for setup in (Setup(model, remedy) for remedy in self.remedies):
                tried = setup in self.setups
                yield {
                    **self.cells(**setup._asdict()),
                    self.say("verdict", "判定"): self.name(self.verdict(setup)),
                    tuned: interval(self.effect(setup)) if tried else "—",
                } | (
                    {}
                    if self.goal.target
                    else {default: interval(self.effect(setup, "default")) if tried else "—"}
                )

    def decisions_table(self) -> Iterator[TableRow]:
        for rule in ("tuned", "default", "nothing", "everything"):
            counts = {
                self.name(each): num(self.per_thousand(each, rule), 1) for each in ("tp", "fn", "fp", "cost")
            }
            yield {**self.cells(rule=rule), **counts, self.metric: num(self.expected("value", rule).mean)}

    def splits_table(self) -> Iterator[TableRow]:
        for run in self.runs(self.best).to_dict("records"):
            yield {
                self.say("split", "分割"): str(run["seed"] + 1),
                self.name("threshold"): plain(run["threshold"]),
                **{self.name(each): num(run[each]) for each in ("precision", "recall")},
            }

    def classes_table(self) -> Iterator[TableRow]:
        rules = {"default": self.say("likeliest class", "確率最大"), "tuned": self.say("tuned", "調整後")}
        for place, name in enumerate(self.classes):
            rates = {
                f"{self.name(rate)} ({words})": num(self.picked(rule, place)[rate].mean())
                for rate in ("recall", "precision")
                for rule, words in rules.items()
            }
            size = {self.say("rows", "件数"): count(self.size("rows", place))}
            yield {
                self.say("class", "クラス"): Label(name),
                **size,
                self.name("share"): pct(self.size("share", place)),
                **rates,
            }
