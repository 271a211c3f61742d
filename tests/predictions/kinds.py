"""Cases for Python and the browser alike: files as tools write them and people type them."""

import csv
import gzip
import io
import json
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd

FILES = Path(__file__).parent / "files"
ANSWERS = json.loads((FILES / "cases.json").read_text("utf-8"))

CLEAN = pd.read_csv(FILES / "clean.csv")
Y, P = CLEAN.label, CLEAN.score
Q = (1 - P).round(3)
GUESS = (P >= 0.5).astype(int)
NOISE = pd.Series(np.random.default_rng(0).random(len(Y))).round(3)
AGE = (NOISE * 60 + 20).astype(int)
SEX = (NOISE > 0.5).astype(int)


class Case(NamedTuple):
    content: str
    options: dict = {}  # noqa: RUF012
    encoding: str = "utf-8"
    name: str = "predictions.csv"

    @property
    def data(self):
        data = self.content.encode(self.encoding)
        return gzip.compress(data) if self.name.endswith(".gz") else data


def words(negative, positive, labels=Y):
    return labels.map({0: negative, 1: positive})


def frame(columns, **to_csv):
    return pd.DataFrame(columns).to_csv(**{"index": False, "lineterminator": "\n", **to_csv})


def lines(header, row, labels=Y):
    return header + "".join(
        row.format(y=y, p=p, n=n) + "\n" for n, (y, p) in enumerate(zip(labels, P, strict=True), 1)
    )


def savetxt(*columns, **options):
    np.savetxt(buffer := io.StringIO(), np.column_stack(columns), **options)
    return buffer.getvalue()


def each(template, first=Q, second=P):
    return [template.format(*pair) for pair in zip(first, second, strict=True)]


def json_lines(columns):
    return pd.DataFrame(columns).to_json(orient="records", lines=True)


def full_width(text):
    return text.translate({code: code + 0xFEE0 for code in range(0x21, 0x7F)})


BASIC = lines("label,score\n", "{y},{p}")
YES_NO = words("no", "yes")
PERCENT = P.map("{:.1%}".format)
CONFIDENCE = np.maximum(P, Q)
HAM_SPAM, VERDICT = words("ham", "spam"), words("ham", "spam", GUESS)
MARGIN = np.log(P / Q)
THREE = words("a", "c").where((Y == 1) | (SEX == 1), "b")
RANKING = "[{{'label': 'spam', 'score': {1}}}, {{'label': 'ham', 'score': {0}}}]"
R_STYLE = {"quoting": csv.QUOTE_NONNUMERIC, "index": True}

# Each holds the rows of clean.csv, and so has its answer.
SAME_ROWS = {
    "pandas booleans": Case(frame({"y_true": Y == 1, "y_prob": P}, index=True)),
    "pandas shuffled index": Case(CLEAN.set_axis(AGE.to_numpy()).to_csv()),
    "pandas index saved twice": Case(frame({"Unnamed: 0": AGE, "actual": Y * 1.0, "m": P}, index=True)),
    "pandas default header": Case(frame({0: Y * 1.0, 1: P})),
    "pandas default header and index": Case(frame({0: Y, 1: P}, index=True)),
    "pandas features": Case(
        frame({"age": AGE, "sex": SEX, "ratio": NOISE, "y": Y, "y_pred": GUESS, "y_proba": P})
    ),
    "pandas both classes": Case(frame({"target": Y, "proba_0": Q, "proba_1": P})),
    "pandas printed": Case(CLEAN.to_string()),
    "pandas text with commas": Case(frame({"text": 'Call 1 2 3,\n"now"; 5', "is_spam": Y, "pred": P})),
    "pandas tabs and dates": Case(frame({"at": "2024-01-02 10:30:00", "true label": Y, "prob": P}, sep="\t")),
    "pandas embeddings": Case(frame({"label": Y, "score": P, "vector": "[0.1 0.2 0.3 0.4 0.5 0.6]"})),
    "R write.csv factors": Case(frame({"obs": words("No", "Yes"), "prob": P}, **R_STYLE)),
    "R write.csv2 logicals": Case(frame({"obs": words("FALSE", "TRUE"), "p": P}, sep=";", decimal=",")),
    "R write.table": Case(lines('"obs" "prob"\n', '"{n}" "{y}" {p}', words("not fraud", "fraud"))),
    "R caret": Case(
        frame({"pred": words("a", "b", GUESS), "obs": words("a", "b"), "a": Q, "b": P, "rowIndex": AGE})
    ),
    "tidymodels with spaces": Case(
        frame({".pred_not bad": Q, ".pred_bad": P, ".row": AGE, "Status": words("not bad", "bad")})
    ),
    "Excel Unicode text": Case(
        frame({"正解": words("正常", "不正"), "スコア": P}, sep="\t"), encoding="utf-16"
    ),
    "Excel CP932": Case(
        frame({"顧客ID": AGE, "解約": words("なし", "あり"), "予測確率": P}), encoding="cp932"
    ),
    "Excel CP1252": Case(
        frame({"Réalité": words("légitime", "fraudé"), "Probabilité": P}, sep=";", decimal=","),
        encoding="cp1252",
    ),
    "Excel sep line": Case("sep=;\r\n" + frame({"a": Y, "b": PERCENT.str.replace(".", ",")}, sep=";")),
    "Excel quoted decimal commas": Case(frame({"label": Y, "score": P}, decimal=",")),
    "Excel margins": Case(lines(",,,\n,Results 2024,,\n,,,\n,Actual,Score,\n", ",{y},{p},") + ",,,\n,,,\n"),
    "Excel metadata": Case("Model,lgbm\nRows,60\nCut,0.5\n\n" + lines("Actual,Score\n", "{y},{p}", YES_NO)),
    "Excel title with a year": Case("Results,2024\n" + lines("churn,m\n", "{y},{p}", YES_NO)),
    "an id that is a number": Case(frame({"y": Y, "InvoiceNo": 536365 + Y.index // 2, "m": P})),
    "one class's probability": Case(frame({"is_fraud": Y, "p_fraud": P, "amount": AGE * 1.5})),
    "typed marks in CP932": Case(lines("正解,確率\n", "{y},{p}", words("×", "○")), encoding="cp932"),
    "marks or blanks, and decimal commas": Case(frame({"y": words("", "x"), "p": P}, sep=";", decimal=",")),
    "typed with trailing tabs": Case(lines("label,score\t\n", "{y},{p}\t")),
    "Excel for old Macs": Case(BASIC.replace("\n", "\r")),
    "NumPy defaults": Case(savetxt(Y, P)),
    "NumPy score first": Case(savetxt(P, Y, delimiter=",")),
    "NumPy header": Case(savetxt(Y, P, header="y_true y_score")),
    "NumPy comma header": Case(savetxt(Y, P, header="made by model 2\nspam,m", delimiter=",")),
    "NumPy comment": Case(savetxt(2 * Y - 1, P, header="predictions of my second model", fmt="%8.3f")),
    "PyCaret words": Case(
        frame(
            {
                "CreditScore": AGE,
                "Churn": YES_NO,
                "prediction_label": words("no", "yes", GUESS),
                "prediction_score": CONFIDENCE,
            }
        )
    ),
    "PyCaret own threshold": Case(
        frame({"y": Y, "prediction_label": (P > 0.3) * 1, "prediction_score": P.where(P > 0.3, Q)})
    ),
    "PyCaret raw scores": Case(
        frame({"y": Y, "prediction_label": GUESS, "prediction_score_0": Q, "prediction_score_1": P})
    ),
    "PyCaret 2": Case(frame({"Buy": Y, "Label": GUESS, "Score": CONFIDENCE}), {"label": "Buy"}),
    "PyCaret's names on probabilities": Case(
        frame({"y": Y, "prediction_label": GUESS, "prediction_score": P})
    ),
    "H2O": Case(frame({"predict": GUESS, "p0": Q, "p1": P, "default": Y}, quoting=csv.QUOTE_NONNUMERIC)),
    "H2O words": Case(frame({"predict": words("no", "yes", GUESS), "no": Q, "yes": P, "churn": YES_NO})),
    "AutoGluon numbers": Case(frame({"label": Y, 0: Q, 1: P}, index=True)),
    "AutoGluon booleans": Case(frame({False: Q, True: P, "Transported": Y == 1})),
    "AutoGluon words": Case(frame({" <=50K": Q, " >50K": P, "class": words(" <=50K", " >50K")})),
    "typed with spaces": Case(lines(" Label ,  Score \n\n", "  {y} , {p}  ", YES_NO)),
    "typed in mixed case": Case(frame({"LABEL": YES_NO.where(SEX == 1, YES_NO.str.upper()), "SCORE": P})),
    "typed in full width": Case(full_width(lines("ラベル,スコア\n", "{y},{p}"))),
    "typed with Japanese commas": Case(
        lines("正解、予測\n", "{y}、{p}", words("陰性", "陽性")), encoding="cp932"
    ),
    "typed with wide spaces": Case(lines("正解\u3000確率\n", "{y}\u3000{p}", words("×", "○"))),
    "tabs, and sentences with numbers": Case(
        frame({"label": Y, "score": P, "note": "room 12 of 30"}, sep="\t")
    ),
    "typed with signs": Case(lines("", "{y}\t\t{p}", words("-", "+"))),
    "typed with decimal commas": Case(lines("label score\n", "{y} {p}", YES_NO).replace(".", ",")),
    "typed with trailing commas": Case(lines("label,score\n", "{y},{p},")),
    "class named as its column": Case(frame({"spam": words("ham", "spam"), "p": P})),
    "named by position": Case(savetxt(SEX, Y, NOISE, P), {"label": "2", "score": "4"}),
    "named in another case": Case(frame({"Y": Y, "A": NOISE, "B": P}), {"score": "b"}),
    "named positive": Case(frame({"y": 1 - Y, "p0": P, "p1": Q}), {"positive": "0"}),
    "text classifier": Case(frame({"gold": HAM_SPAM, "label": VERDICT, "score": CONFIDENCE})),
    "text classifier's own class names": Case(
        frame({"toxic": Y, "label": words("LABEL_0", "LABEL_1", GUESS), "score": CONFIDENCE}),
        {"label": "toxic"},
    ),
    "text classifier's records": Case(
        frame({"y_true": HAM_SPAM, "output": each("{{'label': '{}', 'score': {}}}", VERDICT, CONFIDENCE)})
    ),
    "text classifier's ranking": Case(frame({"truth": HAM_SPAM, "scores": each(RANKING)})),
    "Spark vector": Case(
        frame({"label": Y * 1.0, "probability": each("[{},{}]"), "prediction": GUESS * 1.0})
    ),
    "Spark with raw predictions": Case(
        frame(
            {
                "label": Y,
                "rawPrediction": each("DenseVector([{}, {}])", -MARGIN, MARGIN),
                "probability": each("DenseVector([{}, {}])"),
                "prediction": GUESS,
            }
        )
    ),
    "Spark escapes": Case(lines("text,label,score\n", '"say \\"hi, {n}\\" now",{y},{p}')),
    "Spark JSON": Case(
        json_lines(
            {"label": Y, "probability": [{"type": 1, "values": pair} for pair in zip(Q, P, strict=True)]}
        ),
        name="part-0.json",
    ),
    "NumPy rows": Case(frame({"y": Y, "proba": each("[{} {}]")})),
    "one-element lists": Case(frame({"label": Y, "score": each("[{1}]")})),
    "tensors": Case(frame({"label": each("tensor({})", Y), "score": each("tensor([{1}], device='cuda:0')")})),
    "NumPy scalars": Case(frame({"label": Y, "score": each("np.float64({1})")})),
    "mlr3": Case(
        frame({"row_ids": AGE, "truth": HAM_SPAM, "response": VERDICT, "prob.ham": Q, "prob.spam": P})
    ),
    "the larger class's probability": Case(frame({"label": HAM_SPAM, "prob_ham": Q})),
    "the probability of not": Case(frame({"is_fraud": Y, "p_not_fraud": Q})),
    "a label named target": Case(frame({"sex": SEX, "target_churn": Y, "score": P})),
    "a verdict beside a truth": Case(frame({"label": GUESS, "actual": Y, "score": P})),
    "one of three": Case(frame({"label": THREE, "p_a": Q / 2, "p_b": Q / 2, "p_c": P}), {"positive": "c"}),
    "gzip": Case(BASIC, name="predictions.csv.gz"),
    "JSON Lines": Case(json_lines({"label": Y == 1, "score": P}) + "\n", name="predictions.jsonl"),
    "nested JSON Lines in gzip": Case(
        json_lines({"label": HAM_SPAM, "probs": [{"ham": q, "spam": p} for q, p in zip(Q, P, strict=True)]}),
        name="predictions.ndjson.gz",
    ),
    "hostile names": Case(
        frame({"<img src=x onerror=alert(1)>\x1b[2J": words("[b]", "=1+1"), "$\\x{label}$": P})
    ),
}

# Each ranks the rows of clean.csv as its scores do, and has a note that says how it was read.
SAME_ORDER = {
    "a pair of logits": (Case(frame({"y": Y, "logit_0": NOISE, "logit_1": NOISE + MARGIN})), "note_softmax"),
    "logits in one cell": (
        Case(frame({"y": Y, "logits": each("[{}, {}]", -MARGIN, MARGIN)})),
        "note_softmax",
    ),
    "wide logits": (
        Case(frame({"y": Y, "logit_0": -20 * MARGIN, "logit_1": 20 * MARGIN})),
        "note_difference",
    ),
    "a logarithm of zero": (
        Case(frame({"y": Y, "log_prob": np.log(P).where(P.min() < P, -np.inf)})),
        "note_minus_infinity",
    ),
}

# What is added to the rows of clean.csv, and the warning that must name its first column.
LOOKALIKES = {
    "weights": ({"sample_weight": AGE}, "unused_weight"),
    "Japanese weights": ({"重み": NOISE + 1}, "unused_weight"),
    "repeated ids": ({"patientId": Y.index // 3}, "unused_group"),
    "codes that repeat": ({"who": [f"u-{row // 4}" for row in Y.index]}, "unused_group"),
    "dates": ({"seen": pd.date_range("2024-01-01", periods=len(Y))}, "unused_time"),
    "months": ({"month": Y.index // 10 + 1}, "unused_time"),
    "models' names": ({"variant": np.repeat(["xgb", "forest"], len(Y) // 2)}, "stacked_models"),
    "a flag for test rows": ({"is_test": SEX}, "unused_split"),
    "another model": ({"mine": (P + NOISE / 9).round(3) / 2}, "other_scores"),
}

# The rows of clean.csv, and this many more that cannot be used.
LEFT_OUT = {
    "missing in every way": (
        Case(BASIC + "1,\n0,NA\n,0.4\nNA,NA\n1,#DIV/0!\n0,-\nNone,0.1\n1,null\n1\n,\n\n"),
        9,
    ),
    "missing first": (Case(lines("a;b\n1;NA\n", "{y};{p}").replace(".", ",")), 1),
    "a line of totals": (Case(lines("churn,m\n", "{y},{p}", YES_NO) + "Total,12.5\n"), 1),
    "a stray among the verdicts": (
        Case(
            frame({"gold": HAM_SPAM, "label": VERDICT, "score": CONFIDENCE}) + "ham,hma,0.9\n",
            {"label": "gold"},
        ),
        1,
    ),
    "totals of every column": (
        Case(frame({"day": "Monday", "y": Y, "p0": Q, "p1": P}) + "合計,12,47.5,12.5\n\n"),
        1,
    ),
    "two files joined": (Case(BASIC + "label,score\n"), 1),
    "Markdown": (Case(lines("| label | score |\n|---|---:|\n", "| {y} | {p} |")), 1),
}

# The refusal's key, and what its message must name.
REFUSED = {
    "empty": (Case(""), "no_table", []),
    "header alone": (Case("label,score\n"), "no_table", []),
    "one column": (Case("score\n0.1\n0.2\n"), "no_table", []),
    "JSON": (Case(CLEAN.to_json(orient="records", lines=True)), "no_table", []),
    "workbook": (Case("PK\x03\x04rest"), "workbook", [".xlsx"]),
    "Parquet": (Case("PAR1rest"), "binary", []),
    "NUL": (Case(BASIC + "\0"), "undecodable", ["--encoding"]),
    "two labels": (Case(frame({"sex": SEX, "churn": Y, "p": P})), "which_label", ["sex", "churn", "--label"]),
    "PyCaret 2": (
        Case(frame({"Buy": Y, "Label": GUESS, "Score": CONFIDENCE})),
        "which_label",
        ["Buy", "Label"],
    ),
    "the model's own verdict": (
        Case(frame({"churned": Y, "label": GUESS, "score": P})),
        "own_verdict",
        ["churned", "--label"],
    ),
    "two models by name": (
        Case(frame({"y": Y, "xgboost": P, "svm": NOISE})),
        "which_score",
        ["xgboost", "svm"],
    ),
    "confidence among three classes": (
        Case(
            frame({"gold": THREE, "predicted": words("a", "c", GUESS), "score": CONFIDENCE}),
            {"positive": "c", "score": "score"},
        ),
        "confidence_of_many",
        ["predicted"],
    ),
    "a negative weight": (
        Case(frame({"y": Y, "p": P, "w": AGE - 30}), {"weight": "w"}),
        "bad_amount",
        ["w", "row"],
    ),
    "no weight at all": (Case(frame({"y": Y, "p": P, "w": 0}), {"weight": "w"}), "no_weight", ["--weight"]),
    "no cost at all": (
        Case(frame({"y": Y, "p": P, "loss": AGE.where(Y == 0)}), {"objective": "cost", "miss_cost": "loss"}),
        "empty_column",
        ["loss", "--miss-cost"],
    ),
    "no beta": (Case(BASIC, {"objective": "fbeta"}), "bad_beta", ["--beta"]),
    "a prevalence in percent": (Case(BASIC, {"prevalence": 5}), "bad_prevalence", ["0.01"]),
    "a broken JSON line": (
        Case('{"y": 1, "p": 0.5}\n{"y": 0,\n', name="a.jsonl"),
        "bad_json_line",
        ["Line 2"],
    ),
    "two scores": (Case(frame({"y": Y, "score": P, "lgbm": NOISE})), "which_score", ["lgbm", "--score"]),
    "two unnamed scores": (Case(savetxt(Y, P, NOISE)), "which_score", ["column2", "column3"]),
    "one name twice": (Case(lines("y,p,p\n", "{y},{p},0.{n}")), "which_score", ["p#3"]),
    "models numbered as the classes": (
        Case(frame({"y": Y, "model_0": NOISE, "model_1": P})),
        "which_score",
        ["model_0"],
    ),
    "feature or verdict": (Case(frame({"y": Y, "age": AGE, "pred": GUESS})), "which_score", ["age", "pred"]),
    "no labels": (Case(frame({"id": AGE, "score": P})), "no_label", ["--label"]),
    "an id alone": (Case(frame({"y": Y, "account_number": AGE * 7 + 10**7})), "no_score", ["--score"]),
    "a measurement called an index": (
        Case(frame({"y": Y, "age": AGE, "severity_index": (P * 99).astype(int)})),
        "which_score",
        ["age", "severity_index"],
    ),
    "no scores": (Case(frame({"id": AGE, "label": Y})), "no_score", ["--score"]),
    "three classes": (Case(frame({"label": AGE % 3, "sex": SEX, "p": P})), "many_classes", ["label"]),
    "a typing error": (Case(lines("churn,p\n", "{y},{p}", YES_NO) + "yse,0.4\n"), "many_classes", ["yse"]),
    "none as a third class": (Case("y,p\nnone,0.1\nmild,0.4\nbad,0.9\nmild,0.3\n"), "many_classes", ["none"]),
    "equal classes": (Case("y,p\ncat,0.2\ndog,0.7\n"), "which_positive", ["cat", "dog", "--positive"]),
    "unknown class": (Case(BASIC, {"positive": "yes"}), "no_such_class", ["yes", "--positive"]),
    "unknown column": (Case(BASIC, {"score": "prob"}), "no_such_column", ["prob", "score", "--score"]),
    "one column twice": (Case(BASIC, {"score": "label", "label": "1"}), "same_column", ["label"]),
    "a word for a score": (Case(BASIC + "\n1,high\n"), "not_a_number", ["high", "row 63"]),
    "a word in the first row": (Case(lines("a,b\n1,0.5x\n", "{y},{p}")), "not_a_number", ["0.5x", "row 2"]),
    "an infinite score": (Case(BASIC + "1,inf\n"), "not_a_number", ["inf"]),
    "thousands or decimals": (Case('y,score\n1,"1,250"\n0,900\n0,70\n'), "mark_unclear", ["1,250"]),
    "German thousands": (Case("y;score\n1;1.250\n0;900\n0;70\n"), "mark_unclear", ["1.250"]),
    "percent or not": (Case("y,score\n1,80%\n0,20\n0,10%\n"), "percent_unclear", ["20"]),
    "bare decimal commas": (Case(BASIC.replace(".", ",")), "ragged", ["Line 2"]),
    "a long row far down": (Case(BASIC + BASIC[12:] * 4 + "1,0,5\n"), "ragged", ["Line 302"]),
    "an open quote": (Case(BASIC + '1,"0.5\n0,0.1\n'), "open_quote", ["Line 62"]),
    "a quote that would swallow rows": (
        Case('y\tp\ttext\n1\t0.9\t"Hi\n0\t0.2\tno\n1\t0.7\tbye"\n0\t0.1\tok\n'),
        "open_quote",
        ["Line 2"],
    ),
    "an unclear split": (
        Case(frame({"y": Y, "p": P, "part": SEX}), {"split": "part"}),
        "unclear_split",
        ["part"],
    ),
    "too many columns": (Case("1," * 5001 + "\n"), "too_wide", ["5,000"]),
    "too long a field": (Case(BASIC + BASIC[12:] * 4 + "1," + "x" * 140_000), "long_field", ["131,072"]),
    "one endless line": (Case("x" * 2_000_000), "long_field", []),
    "too many cells": (Case("1," * 4000 + "\n" * 60_000), "too_many_cells", []),
    "a floor out of reach": (
        Case(
            "y,p\n0,0.9\n1,0.8\n1,0.7\n0,0.1\n",
            {"objective": "precision", "target": 0.9, "method": "empirical"},
        ),
        "floor_unmet",
        ["0.666"],
    ),
    "no target": (Case(BASIC, {"objective": "recall"}), "bad_target", ["--target"]),
    "a free miss": (Case(BASIC, {"objective": "cost", "miss_cost": 0}), "bad_miss_cost", ["--miss-cost"]),
}

_SCRAPS = [
    *",;\t|\"' \n\r#%-.01e\x00\x1b\x85，\u3000\ufeff",
    "NA",
    "1e308",
    "-1e308",
    "1e-320",
    "inf",
    "9" * 30,
    "True",
    "label",
    "sep=;\n",
    '""',
]


def damaged(random):
    """The start of one of the files above, with a few scraps put in and a few stretches taken out."""
    text = random.choice(list(SAME_ROWS.values())).content[: random.choice([30, 100, 400, 4000])]
    for _ in range(random.randint(0, 4)):
        at = random.randint(0, len(text))
        text = text[:at] + random.choice(_SCRAPS) + text[at + random.choice([0, 0, 1, 5]) :]
    return text.encode()
