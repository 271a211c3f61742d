"""Whether a threshold that is in use still meets its requirements on new rows."""

from bench.predictions.audit.arrays import audit
from bench.predictions.audit.result import Audit

__all__ = ["Audit", "audit"]
