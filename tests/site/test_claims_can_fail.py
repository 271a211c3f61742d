"""No claim is true by construction: for each, other measurements on the same design make it false."""

from dataclasses import replace

import numpy as np
import pytest

from bench.experiments.catalog import all_studies
from bench.experiments.design import SAMPLE_TABLE
from bench.experiments.records import read_records
from bench.reporting.loading import load_report
from tests.checkout import ROOT


def dealt_to_other_runs(values, random):
    return values.iloc[random.permutation(len(values))].set_axis(values.index)


def each_column_shuffled(values, random):
    return values.apply(lambda column: random.permutation(column.to_numpy()))


def ranks_reversed(values, random):
    return values.apply(lambda column: np.sort(column)[::-1][np.argsort(np.argsort(column.to_numpy()))])


def scaled(by):
    def change(values, random):
        return values.apply(lambda column: (column * by(random, len(column))).astype(column.dtype))

    return change


CHANGES = (
    dealt_to_other_runs,
    ranks_reversed,
    each_column_shuffled,
    scaled(lambda random, rows: random.uniform(0, 2, rows)),
    *[scaled(lambda random, rows: random.choice([0.1, 0.5, 2, 10]))] * 6,
    # One shuffle seldom refutes "no difference is confirmed". Only a claim still standing pays for these.
    *[dealt_to_other_runs] * 30,
)


def changed(study, records, change, random):
    """The keys stay, and so does any text but the digits that a sample printed."""
    tables = {}
    for name, table in records.tables.items():
        keys = records.manifest.tables[name].keys
        measured = table.drop(columns=keys).select_dtypes("number")
        if study.is_short:  # a column that is the same for every seed says what a row is
            by_row = measured.groupby([table[key] for key in keys if key != "seed"])
            measured = measured.loc[:, by_row.nunique().max() > 1]
        tables[name] = table.assign(**change(measured, random)) if measured.size else table
    if SAMPLE_TABLE in tables:
        printed = tables[SAMPLE_TABLE].output.str.replace(
            "(?<![A-Za-z])[1-9]", lambda _: str(random.integers(1, 10)), regex=True
        )
        tables[SAMPLE_TABLE] = tables[SAMPLE_TABLE].assign(output=printed)
    return replace(records, tables=tables)


def is_refuted(report, claim):
    """By a comparison that comes out false. An error or a NaN shows nothing."""
    try:
        return any(not check.holds and "NaN" not in check.found for check in getattr(report, claim)())
    except (ArithmeticError, LookupError, ValueError):
        return False


@pytest.mark.filterwarnings("ignore::RuntimeWarning")
@pytest.mark.parametrize("study", all_studies().values(), ids=lambda study: study.name)
def test_some_change_to_the_records_refutes_each_claim(study):
    records, random = read_records(study.name, [ROOT / "docs/data"]), np.random.default_rng(0)
    kind = type(load_report(study, records, "en"))
    standing = [name for name in dir(kind) if hasattr(getattr(kind, name), "claim")]
    assert standing
    for change in CHANGES:
        if standing:
            report = kind(study, changed(study, records, change, random), "en")
            standing = [claim for claim in standing if not is_refuted(report, claim)]
    assert standing == []
