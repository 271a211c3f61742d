"""The three ways in which files hold several models: side by side, stacked, and a file each."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from bench.messages import RefusalError
from bench.predictions.loading.models.columns import scored_columns
from bench.predictions.loading.models.joined import by_file_name, read_joined
from bench.predictions.loading.models.pairing import Entry, Naming, Paired, pair
from bench.predictions.loading.models.stacked import model_column, read_stacked
from bench.predictions.loading.picks import Picks
from bench.reading import Sheet
from bench.reading.sheet import names_of


def read_models(sheets: Sequence[Sheet], picks: Picks) -> Paired:
    if len(sheets) > 1:
        if picks.model is not None:
            raise RefusalError("cmp_model_in_files")
        return read_joined(by_file_name(sheets), picks)
    sheet = sheets[0]
    if (models := model_column(sheet, picks)) is not None:
        return read_stacked(sheet, models, picks)
    scored = scored_columns(sheet, picks)
    if len(scored) < 2:
        raise RefusalError("cmp_one_model", name=list(scored), candidates=names_of(sheet.columns))
    entries = [Entry(name, predictions, np.arange(sheet.size)) for name, predictions in scored.items()]
    paired = pair(entries, Naming("rows", sheet.size, lambda row: str(sheet.columns[0].row(row))))
    return replace(paired, settings={"score": list(scored)})
