"""What the records of threshold-tuning add up to."""

import pandas as pd

from bench.decision import Sweep, sweep
from bench.experiments.measures import DEFAULT_THRESHOLD
from bench.presentation.names import RULE_NAMES
from bench.reporting.estimates import Estimate, estimate
from bench.reporting.report import paired
from bench.studies.shared.protocol import SEEDS
from bench.studies.shared.report import StudyReport
from bench.studies.threshold_tuning.experiment import SHARES
from bench.studies.threshold_tuning.piles import Piles, piles

RAREST, FOCUS, BALANCED = SHARES[0], SHARES[1], SHARES[-1]
EXAMPLE_SEED = SEEDS[0]


class Aggregates(StudyReport):
    def runs(self, model: str, rule: str, share: float = FOCUS) -> pd.DataFrame:
        return self.rows(model=model, rule=rule, minority_share=share)

    def change(
        self, model: str, column: str, rule: str = "f1", share: float = FOCUS, since: str = "default"
    ) -> Estimate:
        """On the test set, seed by seed."""
        return estimate(paired(self.runs(model, rule, share), self.runs(model, since, share), column))

    def gain(self, model: str, share: float = FOCUS) -> Estimate:
        return self.change(model, "f1", share=share)

    def overstatement(self, model: str, share: float = FOCUS) -> Estimate:
        return self.change(model, "f1", "f1-on-test", share, since="f1")

    def between_models(self, column: str, share: float) -> Estimate:
        """LightGBM less logistic regression, at 0.5."""
        logistic, lightgbm = (self.runs(model, "default", share) for model in ("logistic", "lightgbm"))
        return estimate(paired(lightgbm, logistic, column))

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

    def rule(self, key: str) -> str:
        return RULE_NAMES[key].to(self.language)
