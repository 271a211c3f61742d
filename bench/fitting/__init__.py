"""From a small immutable spec to labels and scores. Heavy libraries load only when a fit is made."""

from bench.fitting.data import Noise, Resampled, Synthetic
from bench.fitting.fit import Fit
from bench.fitting.models import Model
from bench.fitting.remedies import REMEDIES
from bench.fitting.scores import Part, Scores
from bench.fitting.splits import Split, TimeSplit

__all__ = [
    "REMEDIES",
    "Fit",
    "Model",
    "Noise",
    "Part",
    "Resampled",
    "Scores",
    "Split",
    "Synthetic",
    "TimeSplit",
]
