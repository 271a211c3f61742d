"""What a lab's models, metrics, columns and verdicts are called."""

from typing import ClassVar

from bench.own.findings.verdicts import Setup, Verdicts
from bench.presentation.language import Text
from bench.presentation.names import as_typed

_METRICS = {
    "f1": Text("F1", "F1"),
    "fbeta": Text("F-beta", "Fβ"),
    "mcc": Text("MCC", "MCC"),
    "youden": Text("Youden's J", "YoudenのJ"),
    "cost": Text("cost per row", "1件あたりのコスト"),
    "recall": Text("precision", "適合率"),
}
_CLASS_METRICS = {"f1": Text("macro-F1", "マクロF1"), "youden": Text("balanced accuracy", "バランス精度")}

USES = {
    "label": Text("to predict", "予測の対象"),
    "group": Text("keeps rows together", "分割の単位"),
    "time": Text("orders the rows", "分割の順序"),
    "time of week": Text("orders the rows; its weekday and hour are used", "分割の順序（曜日と時刻は使用）"),
    "weight": Text("sampling weight", "標本の重み"),
    "number": Text("used as a number", "数値として使用"),
    "category": Text("used as categories", "カテゴリとして使用"),
    "date": Text("used as a date", "日付として使用"),
    "ignore": Text("left out", "不使用"),
}
"""By a column's role, or the first word of its kind."""

REASONS = {
    "entity": Text("It repeats, so its rows are one case", "同じ値の行を1つの単位とみなした"),
    "together": Text(
        "Rows that share it share their label, so they stay together",
        "同じ値の行はラベルも同じなので、同じ側に置いた",
    ),
    "tangled": Text(
        "A model could learn labels by heart from it", "モデルがラベルを丸暗記する手がかりになる"
    ),
    "dated": Text("It holds dates", "日付の列"),
    "too few dates": Text(
        "Too few dates, or positives among them, to split by", "時間で分割するには、日付か陽性が足りない"
    ),
    "leak": Text("It is filled in for one class only", "片方のクラスにしか値がない"),
    "dropped": Text("The lab's owner left it out", "ラボの作成者が除いた"),
    # The reader's guesses.
    "empty": Text("It is empty", "値がない"),
    "constant": Text("It never varies", "値がすべて同じ"),
    "an id": Text("It is an id", "IDの列"),
    "numbers the rows": Text("It numbers the rows", "行の連番"),
    "differs from row to row": Text("Its text differs from row to row", "行ごとに異なる文字列"),
    "dates that cannot be read": Text("Its dates cannot be read", "日付を読み取れない"),
}
"""Why `new` took a column as it did, by the key under [found] in lab.toml. An owner may write any other."""


class Words(Verdicts):
    names: ClassVar = {
        "helped": Text("helped", "効果がありました"),
        "hurt": Text("hurt", "逆効果でした"),
        "unclear": Text("these rows cannot tell", "このデータでは判断できません"),
        "untried": Text("could not be tried", "試せませんでした"),
        "tuned": Text("tuned threshold", "調整したしきい値"),
        "nothing": Text("flagging nothing", "すべて陰性と判定"),
        "everything": Text("flagging everything", "すべて陽性と判定"),
        "budget": Text("share of rows flagged", "陽性と判定する割合"),
        "miss_cost": Text("cost of a miss", "見逃しのコスト"),
        "false_alarm_cost": Text("cost of a false alarm", "誤検知のコスト"),
        "column": Text("column", "列"),
        "class": Text("class", "クラス"),
        "cost": Text("cost", "コスト"),
        "fbeta": _METRICS["fbeta"],
        "mcc": _METRICS["mcc"],
        "objective": Text("objective", "目的"),
        "target": Text("target", "目標値"),
        "beta": Text("beta", "β"),
        "confidence": Text("confidence", "信頼水準"),
        "prevalence": Text("share of positives in production", "本番での陽性率"),
        "seed": Text("split", "分割"),
        "repeat": Text("round of cross-validation", "交差検証の回"),
        "file": Text("file", "ファイル"),
        "split.count": Text("splits in a round", "1回あたりの分割数"),
        "split.by_time": Text("split by time", "時間による分割"),
        "split.start": Text("start, as a share of the rows", "開始位置（全体に対する割合）"),
        "split.end": Text("end, as a share of the rows", "終了位置（全体に対する割合）"),
    }

    @staticmethod
    def text(words: object) -> str:
        """A name from the user's file, as Markdown that shows it and does nothing else."""
        return as_typed(words)

    def quoted(self, names: list[str]) -> list[str]:
        return [self.say("“{}”", "「{}」").format(self.text(name)) for name in names]

    @property
    def metric(self) -> str:
        return self.metric_of(self.objective)

    def metric_of(self, objective: str) -> str:
        metrics = _CLASS_METRICS if self.classes else _METRICS
        return metrics.get(objective, Text("recall", "再現率")).to(self.language)

    def called(self, setup: Setup) -> str:
        model, remedy = self.name(setup.model), self.name(setup.remedy)
        return model if setup.remedy == "none" else self.say(f"{model} with {remedy}", f"{model}＋{remedy}")

    def called_all(self, setups: list[Setup]) -> list[str]:
        return [self.text(self.called(each)) for each in setups]

    def models_called(self, models: list[str]) -> list[str]:
        return self.called_all([Setup(model) for model in models])

    @property
    def why_no_model(self) -> str:
        if not self.has_skill:
            return self.say(
                "No model was shown to do better than guessing.",
                "当て推量との差を確認できたモデルはありません。",
            )
        return self.say(
            "For this objective, the best that a model can do is to flag nothing.",
            "この目的では、どの行も陽性と判定しないのが最善でした。",
        )
