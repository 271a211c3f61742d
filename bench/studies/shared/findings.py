"""Numbers that know what they are about, so that a check's label cannot disagree with its value."""

from collections.abc import Iterable
from dataclasses import dataclass

from bench.reporting import claims
from bench.reporting.claims import Check
from bench.reporting.estimates import Estimate
from bench.reporting.report import Report


class Finding(float):
    """A number to a template or a figure. To a claim it offers the checks, under the names of `keys`."""

    report: Report
    keys: tuple[str, ...]

    def __new__(cls, value: float, report: Report, *keys: str) -> "Finding":
        finding = super().__new__(cls, value)
        finding.report, finding.keys = report, keys
        return finding

    @property
    def what(self) -> str:
        return self.report.label(*self.keys)

    def about(self, *keys: str) -> "Finding":
        """The same number, with more said of it."""
        return Finding(self, self.report, *self.keys, *keys)

    def __abs__(self) -> "Finding":
        return Finding(abs(float(self)), self.report, *self.keys, self.report.say("absolute value", "絶対値"))

    def shown(self) -> Check:
        return claims.shown(self.what, self)

    def above(self, limit: float) -> Check:
        return claims.above(self.what, self, limit)

    def below(self, limit: float) -> Check:
        return claims.below(self.what, self, limit)

    def at_least(self, limit: float) -> Check:
        return claims.at_least(self.what, self, limit)

    def at_most(self, limit: float) -> Check:
        return claims.at_most(self.what, self, limit)

    def between(self, low: float, high: float) -> Check:
        return claims.between(self.what, self, low, high)

    def equal(self, expected: float) -> Check:
        return claims.equal(self.what, self, expected)


@dataclass(frozen=True)
class Estimated(Estimate):
    """An estimate whose parts are findings. `gain.low.above(0)` is the check that a gain is confirmed."""

    mean: Finding
    low: Finding
    high: Finding
    least: Finding
    most: Finding

    def shown(self) -> Check:
        return claims.shown(self.mean.what, self)

    def includes(self, value: float) -> Check:
        return claims.includes(self.mean.what, self, value)

    def counted(self, outcome: str) -> Finding:
        """Its "wins" or its "losses"."""
        return Finding(getattr(self, outcome), self.mean.report, *self.mean.keys, outcome)


def highest(findings: Iterable[Finding]) -> Finding:
    """One check of it stands for them all, and its label says which came nearest to failing."""
    finding = max(findings)
    return finding.about(finding.report.say("the highest of all tried", "試した中での最大"))


def lowest(findings: Iterable[Finding]) -> Finding:
    finding = min(findings)
    return finding.about(finding.report.say("the lowest of all tried", "試した中での最小"))
