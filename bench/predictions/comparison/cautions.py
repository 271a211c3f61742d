"""When a comparison warns, and of what."""

from collections.abc import Iterable, Iterator, Mapping

from bench.messages import Message
from bench.predictions.comparison.findings import SCORE_METRICS, Contest
from bench.predictions.threshold.cautions import cautions as check_cautions

# They are about a baseline or a choice of column, neither of which a comparison has.
_ONLY_FOR_A_CHECK = {
    "gain_within_noise",
    "may_be_worse",
    "not_probabilities",
    "other_scores",
    "poor_calibration",
    "worse_than_baseline",
}


def cautions(contest: Contest) -> Iterator[Message]:
    yield from contest.paired.warnings
    yield from by_model(
        {
            name: [
                each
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
            yield Message("metrics_disagree", name=[other or ""], metric=metric_name(metric))


def by_model(messages: Mapping[str, Iterable[Message]]) -> Iterator[Message]:
    """Each message once. One that does not hold for all the models names its own."""
    own = {name: list(each) for name, each in messages.items()}
    said = []
    for message in (message for each in own.values() for message in each):
        if message not in said:
            said.append(message)
            names = [name for name, each in own.items() if message in each]
            yield message if len(names) == len(own) else Message("cmp_about", name=names, problem=message)


def metric_name(metric: str) -> Message:
    return Message(f"{metric}_name" if metric in SCORE_METRICS else metric)
