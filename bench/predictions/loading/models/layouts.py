"""The three ways in which files hold several models: side by side, stacked, and a file each."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from bench.messages import RefusalError
from bench.predictions.loading.models.joined import read_joined
from bench.predictions.loading.models.pairing import Entry, Naming, Paired, pair
from bench.predictions.loading.models.picks import Picks, scored_columns
from bench.predictions.loading.models.stacked import model_column, read_stacked
from bench.predictions.loading.roles import names_of
from bench.reading.sheet import Sheet


def read_models(sheets: Sequence[Sheet], picks: Picks) -> Paired:
    if len(sheets) > 1:
        if picks.model is not None:
            raise RefusalError("cmp_model_in_files")
        return read_joined(sheets, picks)
    sheet = sheets[0]
    if (models := model_column(sheet, picks)) is not None:
        return read_stacked(sheet, models, picks)
    scored = scored_columns(sheet, picks)
    if len(scored) < 2:
        raise RefusalError("cmp_one_model", name=list(scored), candidates=names_of(sheet.columns))
    size = sheet.columns[0].size
    entries = [Entry(name, predictions, np.arange(size)) for name, predictions in scored.items()]
    paired = pair(entries, Naming("rows", size, lambda row: str(sheet.first_row + row)))
    return replace(paired, settings={"score": list(scored)})
