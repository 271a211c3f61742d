"""What a lab concluded from one data file, as plain values that outlive its records, and what differs."""

import json
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from bench.errors import LabError
from bench.own.findings.verdicts import Setup
from bench.own.findings.words import Words
from bench.presentation.language import Text
from bench.presentation.numbers import count, num, plain

FORMAT = 1

_QUESTIONS = {
    "skill": Text("a model beats guessing", "当て推量より良いモデルがある"),
    "giveaway": Text("a column gives the label away", "ラベルが分かってしまう列がある"),
    "tuning": Text("tuning", "しきい値や判定ルールの調整"),
    "promise": Text("the target can be promised", "目標を保証できる"),
    "enough": Text("there are enough positives", "陽性の件数が足りている"),
}
_ANSWERS = {"yes": Text("yes", "はい"), "no": Text("no", "いいえ"), "roughly": Text("roughly", "おおむね")}


@dataclass(frozen=True)
class Snapshot:
    checksum: str
    """Of the data file."""
    date: str
    rows: int
    positives: int
    days: list[str]
    """The first and the last, if the rows are dated."""
    objective: str
    model: list[str]
    """With its remedy. Empty if none is recommended."""
    threshold: float | None
    expected: float | None
    conclusions: dict[str, str]
    """By question, or by a model and a remedy with a + between them."""

    @classmethod
    def of(cls, r: Words) -> "Snapshot":
        answers = {"skill": r.has_skill, "giveaway": bool(r.giveaways)}
        if r.recommends and r.goal.has_floor and r.final():
            answers["promise"] = not r.final()["lacking"]
        words: dict[str, str] = {question: "yes" if answer else "no" for question, answer in answers.items()}
        if r.recommends and r.goal.target is None:
            words["tuning"] = r.tuning_verdict()
        words |= {"+".join(each): r.verdict(each) for each in r.setups if each.remedy != "none"}
        return cls(
            checksum=r.records.manifest.inputs.get(r.problem.data.file.name, ""),
            date=r.records.manifest.date,
            rows=r.facts["rows"],
            positives=int(r.size("rows")),
            days=[day for day in (r.facts["first"], r.facts["last"]) if day],
            objective=r.objective,
            model=list(r.best) if r.recommends else [],
            threshold=r.threshold if r.recommends and not r.classes else None,
            expected=round(r.expected().mean, 4) if r.recommends else None,
            conclusions=words | ({"enough": r.enough} if r.recommends else {}),
        )

    def described(self, r: Words) -> dict[str, str]:
        expected = "—" if self.expected is None else f"{r.metric_of(self.objective)} {num(self.expected)}"
        return {
            r.say("rows", "件数"): count(self.rows),
            r.say("rows of the rare class", "少数派クラスの件数"): count(self.positives),
            r.say("dates", "期間"): r.say(" to ", "〜").join(self.days) or "—",
            r.say("recommended model", "おすすめのモデル"): r.called(Setup(*self.model))
            if self.model
            else r.say("none", "なし"),
            r.name("threshold"): "—" if self.threshold is None else plain(self.threshold),
            r.say("to expect", "見込み"): expected,
        }


def compared(r: Words, before: Snapshot, now: Snapshot) -> Iterator[tuple[str, str, str]]:
    """Each figure that either has: its name, before and now."""
    earlier = before.described(r)
    yield from (
        (name, earlier[name], text)
        for name, text in now.described(r).items()
        if {text, earlier[name]} != {"—"}
    )


def flipped(r: Words, before: Snapshot, now: Snapshot) -> Iterator[tuple[str, str, str]]:
    """Each question that both answer, and differently."""
    for key, word in now.conclusions.items():
        if (earlier := before.conclusions.get(key, word)) != word:
            model, _, remedy = key.rpartition("+")
            question = r.called(Setup(model, remedy)) if model else _QUESTIONS[key].to(r.language)
            was, is_now = (
                _ANSWERS[each].to(r.language) if each in _ANSWERS else r.name(each)
                for each in (earlier, word)
            )
            yield question, was, is_now


def history_file(folder: Path, study: str) -> Path:
    return folder / f"{study}.history.json"


def read_history(path: Path) -> list[Snapshot]:
    """One for each data file, from the earliest."""
    try:
        stored: dict[str, Any] = (
            json.loads(path.read_bytes()) if path.exists() else {"format": FORMAT, "files": []}
        )
        if stored["format"] > FORMAT:
            raise LabError(f"{path} has format {stored['format']}, and this release reads {FORMAT}. Upgrade.")
        return [Snapshot(**each) for each in stored["files"]]
    except (ValueError, TypeError, KeyError) as error:
        raise LabError(f"{path} is damaged. Restore it, or delete it to begin the history anew.") from error


def history_text(snapshots: list[Snapshot]) -> str:
    return json.dumps({"format": FORMAT, "files": list(map(asdict, snapshots))}, indent=2) + "\n"
