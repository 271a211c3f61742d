from dataclasses import replace

import numpy as np
import pytest

from bench.experiments.catalog import all_studies
from bench.experiments.records import read_records
from bench.reporting import claims
from bench.reporting.loading import load_report
from tests.checkout import ROOT


@pytest.mark.parametrize(
    ("check", "holds_for"),
    [
        (lambda value: claims.above("", value, 1), [2]),
        (lambda value: claims.below("", value, 1), [0]),
        (lambda value: claims.at_least("", value, 1), [1, 2]),
        (lambda value: claims.at_most("", value, 1), [0, 1]),
        (lambda value: claims.equal("", value, 1), [1]),
        (lambda value: claims.between("", value, 1, 1.5), [1]),
        (lambda value: claims.rising("", [1, value]), [2]),
        (lambda value: claims.falling("", [1, value]), [0]),
    ],
)
def test_each_kind_of_check_can_fail_and_never_passes_nan(check, holds_for):
    assert [value for value in (0, 1, 2, np.nan) if check(value).holds] == holds_for


def test_a_claim_without_checks_does_not_hold():
    assert not claims.Verdict("study", "name", "", (), ()).holds


def test_one_failed_check_among_good_ones_fails_the_claim_and_is_named():
    good, bad = claims.above("recall", 2, 1), claims.above("gain", 0.5, 1)
    verdict = claims.Verdict("study", "name", "", (), (good, bad, good))
    assert not verdict.holds
    assert verdict.failures == "gain: 0.5, must be > 1"


@pytest.mark.parametrize("study", all_studies().values(), ids=lambda study: study.name)
def test_a_claim_needs_only_the_records_that_its_evidence_offers(study):
    records = read_records(study.name, [ROOT / "docs/data"])
    whole = load_report(study, records, "en")
    for name, verdict in whole.verdicts.items():
        offered = {table: records.tables[table] for table in getattr(whole, name).claim.tables}
        narrowed = load_report(study, replace(records, tables=offered), "en")
        assert tuple(getattr(narrowed, name)()) == verdict.checks, name
