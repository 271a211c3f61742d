"""The shares that a design sets, which a page may name without the records."""

from collections.abc import Mapping
from functools import cache

from bench.errors import LabError
from bench.experiments.catalog import Study


def design_shares(studies: Mapping[str, Study], page: str = "") -> set[float]:
    """Those of the page's own study, or else of all the studies."""
    return {
        share
        for name, study in studies.items()
        if name == page or page not in studies
        for share in _shares(study)
    }


@cache
def _shares(study: Study) -> set[float]:
    try:
        tables = study.experiment.tables.values()
    except LabError:  # a study that cannot be loaded is a problem of its own
        return set()
    levels = {level for table in tables for factor in table.factors for level in table.levels(factor)}
    return {level for level in levels if isinstance(level, float) and 0 < level < 1}
