"""From a sheet to labels and scores.

picks.py                       the columns that the user named
roles.py, truth.py             the label, the positive class and the score, where they were not named
headings.py, pairs.py          the columns that belong to a class
parts.py                       the rows that choose and those that test, with their weights and the like
scored.py, many_labels.py      two classes; and many labels a row
classes/, models/              several classes; and several models' scores for the same rows
"""

from bench.messages import RefusalError
from bench.predictions.loading.classes.columns import find_class_columns
from bench.predictions.loading.classes.costs import read_costs
from bench.predictions.loading.classes.rows import read_class_rows
from bench.predictions.loading.many_labels import read_many_labels
from bench.predictions.loading.models.layouts import read_models
from bench.predictions.loading.models.pairing import Paired
from bench.predictions.loading.models.same_cases import same_cases
from bench.predictions.loading.parts import about_test_rows
from bench.predictions.loading.picks import Picks
from bench.predictions.loading.predictions import ClassPredictions, Context, Predictions, ScoredRows
from bench.predictions.loading.scored import read_scored
from bench.reading import Sheet

__all__ = [
    "ClassPredictions",
    "Context",
    "Paired",
    "Picks",
    "Predictions",
    "ScoredRows",
    "about_test_rows",
    "read_costs",
    "read_many_labels",
    "read_models",
    "read_predictions",
    "read_scored",
    "same_cases",
]


def read_predictions(sheet: Sheet, picks: Picks, test: Sheet | None = None) -> Predictions | ClassPredictions:
    """For a rule if the sheet has a column for each of several classes, and else for a threshold."""
    picked = picks.of(sheet)
    if picks.positive is None and (found := find_class_columns(picked)):
        return read_class_rows(picked, found, test)
    if picks.classes is not None:
        raise RefusalError("needs_class_columns", option="classes")
    if test is not None and same_cases(sheet, test, picks):
        raise RefusalError("test_is_other_model")
    return read_scored(sheet, picks, test)
