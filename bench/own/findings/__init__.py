"""What a lab's records show, in verdicts, words, tables and claims."""

from bench.own.findings.report import Findings

__all__ = ["Findings"]
