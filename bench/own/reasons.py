"""Why `new` took a column as it did. lab.toml keeps the key under [found], and the site gives the words."""

from bench.presentation.language import Text

_REASONS = {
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


def reason_in_words(key: str) -> Text:
    """An owner may write any reason of their own."""
    return _REASONS.get(key, Text(key))
