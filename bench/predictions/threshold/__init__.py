"""The check of two classes: one threshold, or two with a band for review between them."""

from bench.predictions.threshold.arrays import assess
from bench.predictions.threshold.result import Assessment

__all__ = ["Assessment", "assess"]
