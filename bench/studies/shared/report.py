"""The labels, cells and checks that our studies' reports have in common."""

import re
from collections.abc import Sequence

import pandas as pd

from bench.presentation.numbers import count, out_of, pct
from bench.reporting.claims import Check, falling, rising
from bench.reporting.estimates import Estimate
from bench.reporting.report import Report
from bench.studies.shared.findings import Estimated, Finding
from bench.studies.shared.names import NAMES, RULE_NAMES

NO_VALUE = "—"
PR_AUC = "average_precision"
_PARTS = {"mean": [], "low": ["lower_bound"], "high": ["upper_bound"], "least": ["min"], "most": ["max"]}


class StudyReport(Report):
    def name(self, key: str) -> str:
        is_shared = key in NAMES and key not in self.names
        return NAMES[key].to(self.language) if is_shared else super().name(key)

    def found(self, value: float, *keys: str) -> Finding:
        return Finding(value, self, *keys)

    def estimated(self, estimate: Estimate, *keys: str) -> Estimated:
        parts = dict(vars(estimate))
        for part, name in _PARTS.items():
            parts[part] = self.found(parts[part], *keys, *name)
        return Estimated(**parts)

    def rising(self, findings: Sequence[Finding]) -> Check:
        return rising(self._steps(findings), findings)

    def falling(self, findings: Sequence[Finding]) -> Check:
        return falling(self._steps(findings), findings)

    def against(self, *keys: str) -> str:
        other = self.label(*keys)
        return self.say(f"difference from “{other}”", f"「{other}」との差")

    def share_label(self, share: float) -> str:
        return self.say(f"{pct(share)} positives", f"陽性{pct(share)}")

    def seed_label(self, seed: int | str) -> str:
        return self.say(f"seed {seed}", f"シード{seed}")

    def rule_name(self, rule: str) -> str:
        return RULE_NAMES[rule].to(self.language)

    def tally(self, change: Estimate) -> dict[str, str]:
        """The cells for its wins and losses."""
        return {self.name("wins"): count(change.wins), self.name("losses"): count(change.losses)}

    def tally_of_all(self, change: Estimate) -> dict[str, str]:
        """The same, each out of all runs."""
        return {self.name(each): out_of(getattr(change, each), change.runs) for each in ("wins", "losses")}

    def printed(self, pattern: str, *columns: str) -> pd.DataFrame:
        """The numbers that the sample prints. The pattern's first group names the row."""
        found = pd.DataFrame(re.findall(pattern, self.sample_output), columns=["name", *columns])
        return found.set_index("name").replace("", "nan").astype(float)

    def _steps(self, findings: Sequence[Finding]) -> str:
        """One label for them all, with an arrow wherever they differ."""
        places = zip(*(each.keys for each in findings), strict=True)
        return self.label(*(" → ".join(map(self.name, dict.fromkeys(keys))) for keys in places))
