"""Whether a threshold still meets its requirements on new rows, and why not if it does not."""

from bench.decision.audit.diagnosis import Diagnosis
from bench.decision.audit.findings import Finding, Part
from bench.decision.audit.judgement import Judgement, judge
from bench.decision.audit.repair import Repair
from bench.decision.audit.requirement import Requirement

__all__ = ["Diagnosis", "Finding", "Judgement", "Part", "Repair", "Requirement", "judge"]
