"""When a comparison warns, and of what."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

from bench.messages import Message
from bench.predictions.cautions import cautions as check_cautions
from bench.predictions.comparison.findings import Contest

# They are about a baseline, a promise or a choice of column, none of which a comparison has.
_ONLY_FOR_A_CHECK = {
    "floor_not_promised",
    "gain_within_noise",
    "may_be_worse",
    "not_probabilities",
    "other_scores",
    "poor_calibration",
    "worse_than_baseline",
}


def cautions(contest: Contest) -> Iterator[tuple[str, Message]]:
    """Each warning's code, and what it says."""
    yield from ((each.key, each) for each in contest.paired.warnings)
    yield from by_model(
        {
            name: [
                replace(each, key="rows_taken_as_independent") if each.key == "unused_time" else each
                for each in check_cautions(findings)
                if each.key not in _ONLY_FOR_A_CHECK
                and not (each.key == "left_out" and name in contest.paired.unmatched)
            ]
            for name, findings in contest.models.items()
        }
    )
    winner = contest.verdict.winner
    for metric, values in contest.values.items():
        if winner in values and (other := contest.verdict_by(metric).winner) not in (None, winner):
            names: dict[str, list[str] | Message] = {"name": [other or ""], "metric": metric_name(metric)}
            yield "metrics_disagree", Message("metrics_disagree", names)


def without_ids(message: Message) -> Message:
    """For a report, which holds nothing of any single row."""
    if "which" not in message.values:
        return message
    return replace(message, values={**message.values, "which": Message("cmp_listed_elsewhere")})


def by_model(messages: Mapping[str, Iterable[Message]]) -> Iterator[tuple[str, Message]]:
    """Each message once, with its key. One that does not hold for all the models names its own."""
    own = {name: list(each) for name, each in messages.items()}
    said = []
    for message in (message for each in own.values() for message in each):
        if message not in said:
            said.append(message)
            names = [name for name, each in own.items() if message in each]
            named = Message("cmp_about", {"name": names, "problem": message})
            yield message.key, message if len(names) == len(own) else named


def metric_name(metric: str) -> Message:
    return Message(
        {"pr_auc": "pr_auc_name", "roc_auc": "cmp_roc_auc", "brier": "cmp_brier"}.get(metric, metric)
    )
