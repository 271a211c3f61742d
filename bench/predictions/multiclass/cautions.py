"""What the reader should know before acting on the rule."""

from collections.abc import Iterator

import numpy as np

from bench.decision.constants import ENOUGH
from bench.messages import Message
from bench.predictions.formatting import as_loss, with_ends
from bench.predictions.loading.evidence import FEWEST_ROWS
from bench.predictions.multiclass.findings import RuleFindings


def cautions(findings: RuleFindings) -> Iterator[Message]:
    given, evidence = findings.predictions, findings.evidence
    yield from given.warnings
    if not findings.has_signal:
        yield Message("no_class_signal")
    if evidence.argmax.accuracy == 1 and sum(evidence.rows) >= FEWEST_ROWS:
        yield Message("perfect_separation", {"label": [given.columns.get("label", "labels")]})
    if off := sum(rows.not_summing_to_one for rows in (given.selection, given.test) if rows):
        yield Message("not_summing_to_one", {"rows": off})
    for caution in evidence.cautions:
        classes = list(map(str, caution.classes))
        if caution.kind == "no-rows":
            yield Message("class_without_rows", {"classes": classes})
        elif caution.kind == "few-rows":
            yield Message("few_class_rows", {"classes": classes, "enough": caution.count})
        elif caution.kind == "few-groups":
            yield Message("few_rule_groups", {"count": caution.count, "enough": int(ENOUGH["groups"])})
    if given.test and not findings.is_tested:
        yield Message("same_rows")
    untested = np.flatnonzero((findings.ruled.support == 0) & (evidence.counts.support > 0))
    if untested.size:
        yield Message("class_untested", {"classes": [str(findings.rule.classes[at]) for at in untested]})
    if findings.outlook and not findings.lacking and (gain := findings.outlook.gain):
        if gain.high < 0:
            yield Message("worse_than_argmax", with_ends(findings.goal.name, as_loss(gain)))
        elif gain.low <= 0 < gain.value:
            yield Message("rule_within_noise")
