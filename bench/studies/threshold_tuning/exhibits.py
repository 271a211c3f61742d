"""The numbers, tables and figures of threshold-tuning."""

from collections.abc import Iterator
from itertools import product

import numpy as np
import pandas as pd

from bench.decision import Sweep, sweep
from bench.experiments.measures import DEFAULT_THRESHOLD
from bench.presentation.chart import Chart, Series
from bench.presentation.numbers import bounds, count, interval, num, pct, signed
from bench.presentation.palette import INK, OTHER_LOOKS
from bench.presentation.tables import TableRow
from bench.studies.shared.findings import Estimated, Finding
from bench.studies.shared.measured import Measured
from bench.studies.shared.protocol import HONEST_RULES, SEEDS
from bench.studies.shared.report import StudyReport
from bench.studies.threshold_tuning.experiment import MODELS, SHARES
from bench.studies.threshold_tuning.piles import Piles, piles

RAREST, FOCUS, BALANCED = SHARES[0], SHARES[1], SHARES[-1]
EXAMPLE_SEED = SEEDS[0]
_EDGE = 1e-4
"""Scores nearer than this to 0 or 1 are off the first figure's axis."""


class Exhibits(StudyReport):
    def runs(self, model: str, rule: str, share: float = FOCUS) -> pd.DataFrame:
        return self.rows(model=model, rule=rule, minority_share=share)

    def measured(self, model: str, column: str, rule: str, share: float = FOCUS) -> Measured:
        about = (model, self.share_label(share))
        return Measured(self, self.runs(model, rule, share), column, about, self.rule_name(rule))

    def mean(self, model: str, column: str, rule: str, share: float = FOCUS) -> Finding:
        return self.measured(model, column, rule, share).mean.about("mean")

    def change(
        self, model: str, column: str, rule: str = "f1", share: float = FOCUS, since: str = "default"
    ) -> Estimated:
        """On the test set, seed by seed."""
        after, before = (self.measured(model, column, each, share) for each in (rule, since))
        return (after - before).overall

    def gain(self, model: str, share: float = FOCUS) -> Estimated:
        return self.change(model, "f1", share=share)

    def overstatement(self, model: str, share: float = FOCUS) -> Estimated:
        return self.change(model, "f1", "f1-on-test", share, since="f1")

    def example(self, rule: str, share: float = RAREST, model: str = "lightgbm") -> pd.Series:
        return self.rows(model=model, rule=rule, minority_share=share, seed=EXAMPLE_SEED).iloc[0]

    def curve(self, part: str, share: float, model: str = "lightgbm") -> Sweep:
        """The example seed's validation or test scores."""
        scores = self.rows("scores", minority_share=share, model=model, part=part)
        return sweep(scores.label, scores.score)

    def piles(self, model: str, share: float = RAREST) -> Piles:
        """The example seed's test scores."""
        return piles(self.rows("scores", minority_share=share, model=model, part="test"))

    def peak(self, share: float) -> tuple[float, float]:
        """Where LightGBM's validation F1 is best in the example seed, and how far above its value at 0.5."""
        curve = self.curve("validation", share)
        best = curve.best("f1")
        return best, curve.at(best).f1 - curve.at(DEFAULT_THRESHOLD).f1

    def sample_runs(self) -> pd.DataFrame:
        """What the sample prints, by rule: `default` and `tuned`."""
        pattern = r"(\w+): threshold (\S+), F1 (\S+)\s+found (\d+), missed (\d+), false alarms (\d+)"
        return self.printed(pattern, "threshold", "f1", "tp", "fn", "fp")

    def gain_table(self) -> Iterator[TableRow]:
        for share, model in product(SHARES, MODELS):
            default, tuned = (self.runs(model, rule, share) for rule in ("default", "f1"))
            yield self._condition(share, model) | {
                self.name("f1_at_default"): num(default.f1.mean()),
                self.name("tuned_f1"): num(tuned.f1.mean()),
                self.name("gain"): interval(self.gain(model, share)),
                self.name("roc_auc"): num(tuned.roc_auc.mean()),
            }

    def rules_table(self) -> Iterator[TableRow]:
        columns = ("threshold", "f1", "precision", "recall", "balanced_accuracy", "roc_auc")
        for model, rule in product(MODELS, HONEST_RULES):
            means = {self.name(column): num(self.mean(model, column, rule)) for column in columns}
            yield {**self.cells(model=model), self.name("rule"): self.rule_name(rule), **means}

    def peeking_table(self) -> Iterator[TableRow]:
        for share, model in product(SHARES, MODELS):
            honest, peeked = (self.mean(model, "f1", rule, share) for rule in ("f1", "f1-on-test"))
            yield self._condition(share, model) | {
                self.say("chosen on validation", "検証データで選択"): num(honest),
                self.say("chosen on test", "テストデータで選択"): num(peeked),
                self.say("overstatement", "過大評価"): interval(self.overstatement(model, share)),
            }

    def risk_table(self) -> Iterator[TableRow]:
        for share, model in product(SHARES, MODELS):
            chosen, gain = self.runs(model, "f1", share).threshold, self.gain(model, share)
            yield self._condition(share, model) | {
                self.say("thresholds chosen", "しきい値の範囲"): bounds(chosen.min(), chosen.max()),
                self.say("F1 rose", "F1が改善"): count(gain.wins),
                self.say("F1 fell", "F1が悪化"): count(gain.losses),
                self.say("worst change", "最も悪い回"): signed(gain.least),
            }

    def cut_figure(self, chart: Chart) -> None:
        """The example's test cases along the score axis, and where the two thresholds cut them."""
        curve, colour = self.curve("test", RAREST), self.series("lightgbm").look.colour
        panel = chart.panel(x=self.say("score (log-odds scale)", "スコア（ロジット目盛り）"), height=250)
        positives, negatives = (
            np.clip(scores, _EDGE, 1 - _EDGE) for scores in (curve.positive_scores, curve.negative_scores)
        )
        heights = np.random.default_rng(0).uniform
        panel.axes.scatter(positives, heights(1.15, 2, positives.size), 24, colour, linewidths=0)
        shown = negatives[negatives > _EDGE]
        panel.axes.scatter(shown, heights(0, 0.85, shown.size), 12, INK, alpha=0.4, linewidths=0)
        for rule, title in (("default", self.rule_name("default")), ("f1", self.say("Tuned", "調整後"))):
            run = self.example(rule)
            found, wrong = count(run.tp), count(run.fp)
            counts = self.say(f"Found: {found}\nFalse alarms: {wrong}", f"発見{found}件\n誤検知{wrong}件")
            panel.reference(x=run.threshold)
            side = "left" if rule == "default" else "right"
            panel.axes.annotate(
                f"{title}\n{counts}",
                (run.threshold, 3.15),
                (4 if side == "left" else -4, 0),
                textcoords="offset points",
                ha=side,
                va="top",
            )
        rescued = self.example("f1").threshold, DEFAULT_THRESHOLD
        panel.axes.axvspan(*rescued, color=colour, alpha=0.12, linewidth=0)
        panel.axes.set(xscale="logit", xlim=(_EDGE / 2, 1 - _EDGE / 2), ylim=(-0.1, 3.2))
        panel.ticks("x", (0.001, 0.05, 0.5, 0.95, 0.999))
        panel.axes.set_yticks([0.42, 1.58], [self.say("Negatives", "陰性"), self.say("Positives", "陽性")])
        panel.axes.tick_params(axis="y", labelrotation=90, length=0)
        for label in panel.axes.get_yticklabels():
            label.set_verticalalignment("center")
        panel.axes.grid(False)

    def gain_figure(self, chart: Chart) -> None:
        panel = chart.panel(
            x=self.name("minority_share"), y=self.say("gain in test F1", "テストデータでのF1の改善幅")
        )
        for model in MODELS:
            panel.estimates(SHARES, [self.gain(model, share) for share in SHARES], self.series(model))
        panel.reference(y=0)
        panel.ticks("x", SHARES, pct, log=True)

    def rules_figure(self, chart: Chart) -> None:
        for model in MODELS:
            means = {
                self.series(column, look): [self.mean(model, column, rule) for rule in HONEST_RULES]
                for look, column in enumerate(("f1", "precision", "recall", "balanced_accuracy"))
            }
            panel = chart.panel(self.name(model), x=self.say("mean on the test set", "テストデータでの平均"))
            panel.rows([self.rule_name(rule) for rule in HONEST_RULES], means)
            panel.axes.set_xlim(0.2, 1)

    def curves_figure(self, chart: Chart) -> None:
        panel = chart.panel(
            x=self.name("threshold"), y=self.say("validation F1", "検証データのF1"), height=300
        )
        for share, look in zip(SHARES, OTHER_LOOKS, strict=False):
            curve, series = self.curve("validation", share), Series(pct(share), look)
            best, _ = self.peak(share)
            thresholds = np.union1d(np.linspace(0.005, 0.995, 199), [best])
            panel.line(thresholds, [curve.at(each).f1 for each in thresholds], series, markers=False)
            panel.points([best], [curve.at(best).f1], series, markersize=8)
        panel.reference(x=DEFAULT_THRESHOLD)
        panel.axes.set(xlim=(0, 1), ylim=(0, 1))

    def scores_figure(self, chart: Chart) -> None:
        curve, edges = self.curve("validation", RAREST), np.linspace(0, 1, 21)
        classes = {
            self.say("positives", "陽性"): curve.positive_scores,
            self.say("negatives", "陰性"): curve.negative_scores,
        }
        for title, scores in classes.items():
            panel = chart.panel(title, x=self.say("score", "スコア"), y=self.say("cases", "件数"), height=200)
            panel.axes.hist(scores, edges.tolist(), color=self.series("lightgbm").look.colour, rwidth=0.9)
            panel.reference(x=DEFAULT_THRESHOLD)

    def _condition(self, share: float, model: str) -> dict[str, str]:
        return {self.name("share"): pct(share), **self.cells(model=model)}
