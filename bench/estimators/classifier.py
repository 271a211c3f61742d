"""A scikit-learn classifier that chooses its own threshold."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, ClassVar, Self, TypeVar

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, ClassifierMixin, MetaEstimatorMixin
from sklearn.frozen import FrozenEstimator
from sklearn.utils import _safe_indexing, get_tags, indexable
from sklearn.utils.metadata_routing import MetadataRouter, MethodMapping
from sklearn.utils.metaestimators import available_if
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.parallel import Parallel, delayed
from sklearn.utils.validation import assert_all_finite, check_is_fitted, column_or_1d

from bench.decision import positive_class
from bench.decision.inputs import Floats, warn_if_misaligned
from bench.decision.objective import FLOOR_OBJECTIVES
from bench.decision.uncertainty.final_model import does_worse, more_cautious
from bench.errors import InputError
from bench.estimators.cutoff import Cutoff, default_positive
from bench.estimators.enclosing import refuse_wrappers_of_scores
from bench.estimators.folds import Column, HeldOut, Positions, TrainingRows, require_two_classes
from bench.estimators.many_labels import Cutoffs, label_scores, label_table, rarest_labels
from bench.estimators.metadata import ROW_METADATA, Routed, route
from bench.estimators.pickles import stamped, upgraded
from bench.estimators.scoring import response_of, rows_of
from bench.estimators.several_classes import RuleChoice
from bench.estimators.wrapped import one_score_a_class

_OPTIONS = ("miss_cost", "false_alarm_cost", "target", "beta")
_DECISIONS = ("threshold_", "positive_", "rule_", "thresholds_")
_Method = TypeVar("_Method")
_Chooser = Cutoff | RuleChoice | Cutoffs


def _model_has(method: str) -> Callable[[_Method], _Method]:
    only_then: Callable[[_Method], _Method] = available_if(
        lambda self: hasattr(getattr(self, "estimator_", self.estimator), method)
    )
    return only_then


class ThresholdClassifier(ClassifierMixin, MetaEstimatorMixin, BaseEstimator):  # type: ignore[misc]
    """Chooses one threshold on the out-of-fold scores of all rows, and refits `estimator` on all rows.

    `objective`, `method`, `confidence` and their options are those of `choose_threshold`, so the `target` of
    recall, precision or specificity is a floor that holds on new rows. `cv` is a number of folds, a splitter,
    a list of splits, or "prefit", which a `FrozenEstimator` implies. With several classes, `choose_rule`
    takes the threshold's place, for macro-F1, balanced accuracy or the matrix `costs`. With a `y` of shape
    (rows, labels), `choose_thresholds` does.

    After `fit`: `estimator_`, `held_out_`, `assessment_`, and either `threshold_`, `positive_`,
    `fold_thresholds_` and `threshold_std_`, or `rule_`, or `thresholds_`.

    >>> from sklearn.datasets import make_classification
    >>> from sklearn.linear_model import LogisticRegression
    >>> X, y = make_classification(2000, weights=[0.95], random_state=0)
    >>> model = ThresholdClassifier(LogisticRegression()).fit(X, y)
    >>> model.threshold_ < 0.5, bool((model.export().predict(X) == model.predict(X)).all())
    (True, True)
    """

    __metadata_request__fit: ClassVar = dict.fromkeys(ROW_METADATA, True)

    def __init__(
        self,
        estimator: Any,
        *,
        objective: str = "f1",
        method: str = "auto",
        cv: Any = 5,
        miss_cost: float = 5,
        false_alarm_cost: float = 1,
        target: float | None = None,
        beta: float | None = None,
        confidence: float | None = None,
        prevalence: float | None = None,
        positive: object = None,
        costs: ArrayLike | None = None,
        response_method: str = "auto",
        n_jobs: int | None = None,
    ) -> None:
        self.estimator = estimator
        self.objective = objective
        self.method = method
        self.cv = cv
        self.miss_cost = miss_cost
        self.false_alarm_cost = false_alarm_cost
        self.target = target
        self.beta = beta
        self.confidence = confidence
        self.prevalence = prevalence
        self.positive = positive
        self.costs = costs
        self.response_method = response_method
        self.n_jobs = n_jobs

    def fit(self, X: Any, y: ArrayLike, **params: Any) -> Self:
        """`params` may hold `sample_weight`, `groups`, `times`, `miss_cost` and `false_alarm_cost`, each of
        shape (rows,). Any other goes to the estimator's `fit`. Folds keep groups and copies whole, and with
        `times` they go by time.
        """
        warn_if_misaligned(X=X, y=y, **params)
        features, labels = indexable(X, _labels_of(y))
        classes, response = self._classes_of(labels), response_of(self.estimator, self.response_method)
        routed = route(self, params, len(labels), trains=not self._is_prefit)
        given = TrainingRows(features, labels if labels.ndim == 1 else rarest_labels(labels), routed.choice)
        chooser: Any = self._chooser(classes, labels, given)
        estimator, tests, scores = self._fit_and_score(chooser, given, labels, classes, routed, response)
        held_out = HeldOut.gather(tests, scores, labels, given)
        decision = chooser.choose(held_out, classes)
        if self._keeps_a_floor and not self._is_prefit:
            own_scores = chooser.scores(estimator, features, response, classes)[held_out.rows]
            truth = held_out.labels == (chooser.positive if labels.ndim == 1 else 1)
            if does_worse(decision, truth, held_out.scores, own_scores, self.objective):
                own = chooser.choose(replace(held_out, scores=own_scores), classes)
                decision = more_cautious(decision, own, own_scores, self.objective)
        # Set only now, so that a fit that fails leaves no new model under an old threshold.
        for earlier in _DECISIONS:
            self.__dict__.pop(earlier, None)
        setattr(self, chooser.attribute, decision)
        if isinstance(chooser, Cutoff):
            self.positive_ = chooser.positive
        self.estimator_, self.classes_, self.held_out_ = estimator, classes, held_out
        self.response_method_, self._chosen_by = response, chooser
        return self

    def predict(self, X: Any) -> Column:
        decision = self._decision
        scores = self._chosen_by.scores(self.estimator_, X, self.response_method_, self.classes_)
        return np.asarray(self._chosen_by.decide(decision, scores, self.classes_))

    @_model_has("predict_proba")
    def predict_proba(self, X: Any) -> Any:
        """The model's own, which the threshold does not change."""
        return self._respond("predict_proba", X)

    @_model_has("predict_log_proba")
    def predict_log_proba(self, X: Any) -> Any:
        check_is_fitted(self)
        return self.estimator_.predict_log_proba(X)

    @_model_has("decision_function")
    def decision_function(self, X: Any) -> Any:
        return self._respond("decision_function", X)

    def export(self) -> Any:
        """A fitted model that predicts the same and unpickles without this package.

        It is a `FixedThresholdClassifier`, or with several classes or many labels a `Pipeline`.
        """
        decision = self._decision
        return self._chosen_by.export(decision, self.estimator_, self.response_method_)

    @property
    def assessment_(self) -> Any:
        """`bench.assess` of the held-out scores, or `bench.assess_rule`. Worked out when it is read."""
        decision = self._decision
        return self._chosen_by.assess(decision, self.held_out_, self.classes_)

    @property
    def fold_thresholds_(self) -> Floats:
        """What each fold's rows alone would choose, with no margin for a floor. NaN where they cannot."""
        check_is_fitted(self)
        if not isinstance(self._chosen_by, Cutoff):
            raise AttributeError(f"There is no single threshold. See `{self._chosen_by.attribute}`.")
        return self._chosen_by.of_each_fold(self.held_out_, self.classes_)

    @property
    def threshold_std_(self) -> float:
        """The standard deviation of the finite `fold_thresholds_`; NaN with fewer than two."""
        finite = np.ma.masked_invalid(self.fold_thresholds_).compressed()
        return float(finite.std(ddof=1)) if finite.size > 1 else np.nan

    @property
    def n_features_in_(self) -> int:
        return int(self.estimator_.n_features_in_)

    @property
    def feature_names_in_(self) -> Any:
        return self.estimator_.feature_names_in_

    def get_metadata_routing(self) -> MetadataRouter:
        router = MetadataRouter(owner=self).add_self_request(self)
        if self._is_prefit:
            return router
        router.add(estimator=self.estimator, method_mapping=MethodMapping().add(caller="fit", callee="fit"))
        if hasattr(self.cv, "get_n_splits"):
            router.add(splitter=self.cv, method_mapping=MethodMapping().add(caller="fit", callee="split"))
        return router

    def __sklearn_tags__(self) -> Any:
        tags, inner = super().__sklearn_tags__(), get_tags(self.estimator)
        tags.classifier_tags.multi_label = True
        for name in ("sparse", "allow_nan", "positive_only", "string", "categorical"):
            setattr(tags.input_tags, name, getattr(inner.input_tags, name))
        return tags

    def __sklearn_clone__(self) -> Any:
        refuse_wrappers_of_scores(self)
        return super().__sklearn_clone__()

    def __getstate__(self) -> dict[str, Any]:
        return stamped(super().__getstate__())

    def __setstate__(self, state: dict[str, Any]) -> None:
        super().__setstate__(upgraded(state))

    @property
    def _is_prefit(self) -> bool:
        return isinstance(self.estimator, FrozenEstimator) or (
            isinstance(self.cv, str) and self.cv == "prefit"
        )

    @property
    def _keeps_a_floor(self) -> bool:
        return self.objective in FLOOR_OBJECTIVES and (self.method == "auto" or self.confidence is not None)

    @property
    def _decision(self) -> Any:
        check_is_fitted(self)
        return getattr(self, self._chosen_by.attribute)

    def _respond(self, method: str, features: Any) -> Any:
        check_is_fitted(self)
        if isinstance(self._chosen_by, Cutoffs):
            return label_scores(self.estimator_, features, method, self.classes_)
        return getattr(self.estimator_, method)(features)

    def _classes_of(self, labels: Column) -> Column:
        classes = np.unique(labels)
        if classes.size < 2:
            raise InputError(
                f"The labels hold {'one class' if classes.size else 'no rows'}. Give two or more."
            )
        if self._is_prefit:
            check_is_fitted(
                self.estimator, msg='cv="prefit" needs a fitted %(name)s, best in a FrozenEstimator.'
            )
        if labels.ndim == 2:
            return np.arange(labels.shape[1])
        known = np.asarray(self.estimator.classes_) if self._is_prefit else classes
        if strangers := set(classes.tolist()) - set(known.tolist()):
            raise InputError(f"The fitted model knows the classes {known.tolist()}, but not {strangers}.")
        return known

    def _chooser(self, classes: Column, labels: Column, given: TrainingRows) -> _Chooser:
        """What decides for labels of this kind. An option that would play no part is refused."""
        options = {name: getattr(self, name) for name in _OPTIONS}
        if labels.ndim == 2:
            if idle := self._changed("positive", "prevalence", "costs"):
                raise InputError(
                    f"y has a column for each of many labels, which take no {' or '.join(idle)}."
                )
            unseen = (labels.sum(axis=0) == 0) & (not self._is_prefit)
            options["confidence"] = self.confidence
            return Cutoffs(self.objective, self.method, options, unseen, labels.dtype)
        if np.unique(labels[given.weights > 0]).size < 2:
            raise InputError("Only one class has rows whose sample_weight is above 0. Give two or more.")
        if classes.size > 2:
            idle = self._changed(*_OPTIONS, "method", "positive", "prevalence", "confidence")
            if idle := idle + [name for name in given.metadata if name in _OPTIONS]:
                raise InputError(
                    f"There are {classes.size} classes, and {', '.join(idle)} is only for two. "
                    "Use `costs`, or fit on `y == the_class` to set one class against the rest."
                )
            named = None if self.objective == "f1" else self.objective  # the default gives way to `costs`
            return RuleChoice(named, self.costs)
        if self.costs is not None:
            raise InputError("`costs` is for several classes. For two, use miss_cost and false_alarm_cost.")
        if self.positive is None:
            positive = default_positive(classes, labels, given.weights)
        else:
            positive = positive_class(dict.fromkeys(classes.tolist(), 1), self.positive)
        return Cutoff(self.objective, self.method, options, positive, self.prevalence, self.confidence)

    def _changed(self, *names: str) -> list[str]:
        usual = ThresholdClassifier(None)
        return [name for name in names if not np.array_equal(getattr(self, name), getattr(usual, name))]

    def _fit_and_score(
        self,
        chooser: Any,
        given: TrainingRows,
        labels: Column,
        classes: Column,
        routed: Routed,
        response: str,
    ) -> tuple[Any, list[Positions], Column]:
        """The final model, each fold's held-out rows, and their scores."""
        features, estimator = given.features, self.estimator
        if self._is_prefit:
            fitted = one_score_a_class(estimator)
            return fitted, [np.arange(len(labels))], chooser.scores(fitted, features, response, classes)
        order, folds = given.split(self.cv, labels, routed.splitter)
        require_two_classes(folds, labels)

        def fit(train: Positions) -> Any:
            return chooser.fit(estimator, *rows_of(train, features, labels, routed.estimator))

        def score(train: Positions, test: Positions) -> Any:
            return chooser.scores(fit(train), _safe_indexing(features, test), response, classes)

        fitted, *scores = Parallel(self.n_jobs)(
            [delayed(fit)(order), *(delayed(score)(*fold) for fold in folds)]
        )
        return fitted, [test for _, test in folds], np.concatenate(scores)


def _labels_of(y: ArrayLike) -> Column:
    if (table := label_table(y)) is not None:
        return table
    labels: Column = column_or_1d(y, warn=True)
    assert_all_finite(labels, input_name="y")
    check_classification_targets(labels)
    return labels
