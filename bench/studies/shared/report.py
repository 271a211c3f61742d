"""The labels, cells and checks that our studies' reports have in common."""

import re
from collections.abc import Iterator

import pandas as pd

from bench.presentation.numbers import Bounded, count, out_of, pct
from bench.reporting.claims import Check
from bench.reporting.estimates import Estimate
from bench.reporting.report import Report

NO_VALUE = "—"
PR_AUC = "average_precision"


class StudyReport(Report):
    def minus(self, first: str, second: str) -> str:
        return f"{self.name(first)} − {self.name(second)}"

    def share_label(self, share: float) -> str:
        return self.say(f"{pct(share)} positives", f"陽性{pct(share)}")

    def seed_label(self, seed: int | str) -> str:
        return self.say(f"seed {seed}", f"シード{seed}")

    def tally(self, change: Estimate) -> dict[str, str]:
        """The cells for its wins and losses."""
        return {self.name("wins"): count(change.wins), self.name("losses"): count(change.losses)}

    def tally_of_all(self, change: Estimate) -> dict[str, str]:
        """The same, each out of all runs."""
        return {self.name(each): out_of(getattr(change, each), change.runs) for each in ("wins", "losses")}

    def shown_above(self, what: str, estimate: Bounded, limit: float) -> Iterator[Check]:
        """For a sentence that prints an estimate, and says that it is confirmed to be above the limit."""
        yield self.shown(what, estimate)
        yield self.confirmed_above(what, estimate, limit)

    def shown_below(self, what: str, estimate: Bounded, limit: float) -> Iterator[Check]:
        yield self.shown(what, estimate)
        yield self.confirmed_below(what, estimate, limit)

    def printed(self, pattern: str, *columns: str) -> pd.DataFrame:
        """The numbers that the sample prints. The pattern's first group names the row."""
        found = pd.DataFrame(re.findall(pattern, self.sample_output), columns=["name", *columns])
        return found.set_index("name").replace("", "nan").astype(float)
