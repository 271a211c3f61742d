"""Several classes: a rule on their probabilities."""

from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np
from numpy.typing import ArrayLike

from bench.decision.multiclass import Rule
from bench.decision.multiclass.choice import choose_for
from bench.decision.multiclass.objective import RuleObjective, rule_objective
from bench.decision.multiclass.rows import LabelledRows, labelled_rows
from bench.estimators.export import with_rule
from bench.estimators.folds import Column, HeldOut
from bench.estimators.scoring import class_scores, fit_clone
from bench.predictions.functions import assess_rows
from bench.predictions.multiclass.result import RuleAssessment


@dataclass(frozen=True, eq=False)
class RuleChoice:
    objective: str | None
    costs: ArrayLike | None

    attribute: ClassVar = "rule_"
    fit = staticmethod(fit_clone)
    scores = staticmethod(class_scores)

    def choose(self, held_out: HeldOut, classes: Column) -> Rule:
        return choose_for(*self._problem(held_out, classes))

    def decide(self, rule: Rule, scores: Column, classes: Column) -> Column:
        return np.asarray(classes[rule.decide(scores)])

    def export(self, rule: Rule, fitted: Any, response: str) -> Any:
        return with_rule(fitted, response, rule)

    def assess(self, rule: Rule, held_out: HeldOut, classes: Column) -> RuleAssessment:
        return assess_rows(*self._problem(held_out, classes), rule=rule)

    def _problem(self, held_out: HeldOut, classes: Column) -> tuple[LabelledRows, RuleObjective]:
        weights, groups = (held_out.metadata.get(name) for name in ("sample_weight", "groups"))
        rows = labelled_rows(held_out.labels, held_out.scores, classes, weights, groups)
        return rows, rule_objective(self.objective, self.costs, rows.classes)
