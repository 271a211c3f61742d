"""Several models' predictions for the same rows: is one of them better?"""

from bench.predictions.comparison.arrays import compare
from bench.predictions.comparison.result import Comparison

__all__ = ["Comparison", "compare"]
