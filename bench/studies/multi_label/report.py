"""The conclusions of multi-label."""

from collections.abc import Iterator
from itertools import product

import bench
from bench.presentation.language import Text
from bench.presentation.numbers import count, interval
from bench.presentation.tables import TableRow
from bench.reporting.claims import Check, above, below, falling, includes
from bench.reporting.estimates import Estimate, estimate
from bench.reporting.loading import ShortReport
from bench.studies.multi_label.data import PLANS, TAIL_SHARES
from bench.studies.multi_label.experiment import FEW, MODELS

TAIL, REAL = "long-tail", ("yeast", "survey")
RIVALS = ("half", "shared", "own")
SIZES = PLANS[TAIL].validation
OPENING = {"data": TAIL, "model": "boosting", "size": SIZES[0]}

NAMES = {
    "data": Text("data", "データ"),
    "size": Text("validation cases", "検証データの件数"),
    "long-tail": Text("long tail (synthetic)", "ロングテール（合成）"),
    "yeast": Text("Yeast"),
    "survey": Text("developer survey", "開発者調査"),
    "boosting": Text("LightGBM"),
    "linear": Text("logistic regression", "ロジスティック回帰"),
    "linear-weighted": Text("logistic regression, class weights", "ロジスティック回帰＋クラス重み"),
    "half": Text("0.5", "0.5のまま"),
    "shared": Text("one for all", "全ラベル共通"),
    "own": Text("each label alone", "ラベルごとに単独"),
    "borrowed": Text("choose_thresholds"),
    "borrowed-micro": Text("choose_thresholds for micro-F1", "choose_thresholds（マイクロF1用）"),
    "macro_f1": Text("macro-F1", "マクロF1"),
    "micro_f1": Text("micro-F1", "マイクロF1"),
    "rare_f1": Text("F1 of rare labels", "まれなラベルのF1"),
    "rare_tagged": Text("tags given", "付けたタグ"),
    "rare_found": Text("right", "うち正解"),
}


def design(r: ShortReport) -> dict[str, object]:
    return {"sizes": SIZES, "few": FEW, "shares": TAIL_SHARES[[0, -1]].tolist(), "plans": PLANS}


def opening(r: ShortReport, column: str, rule: str) -> float:
    return r.mean(column, rule=rule, **OPENING)


def lead(r: ShortReport, rival: str, column: str = "macro_f1", **levels: object) -> Estimate:
    """Of choose_thresholds. The splits of a real data set overlap, and the interval allows for that."""
    at = OPENING | levels
    gains, plan = r.gain(column, "rule", "borrowed", rival, **at).values, PLANS[str(at["data"])]
    learned = plan.training + max(plan.validation)
    return estimate(gains, test_to_train=0 if at["data"] == TAIL else plan.rows / learned - 1)


def leads_table(r: ShortReport) -> Iterator[TableRow]:
    for data, model in product(PLANS, MODELS):
        for size in PLANS[data].validation:
            leads = {
                r.name(each): interval(lead(r, each, data=data, model=model, size=size)) for each in RIVALS
            }
            yield r.cells(data=data, model=model) | {r.name("size"): count(size)} | leads


@bench.claim(
    "On the long tail, choose_thresholds has a confirmed gain in macro-F1 over 0.5, one threshold for all, "
    "and each label's own best, with LightGBM and with plain logistic regression, at every size.",
    ja="ロングテールのデータでは、LightGBMでも重みなしのロジスティック回帰でも、どの検証データの件数でも、"
    "choose_thresholdsのマクロF1が0.5、全ラベル共通、ラベルごとの最適値のすべてを上回ることを確認できる。",
)
def borrowing_wins(r: ShortReport) -> Iterator[Check]:
    for rule in (*RIVALS, "borrowed"):
        yield r.shown(r.label(rule, "macro_f1"), opening(r, "macro_f1", rule))
    for model, size, rival in product(MODELS[:2], SIZES, RIVALS):
        what = r.label(model, count(size), rival, "gain")
        yield r.confirmed_above(what, lead(r, rival, model=model, size=size), 0)


@bench.claim(
    "Among the rare labels, 0.5 finds under a tenth of the positives, and each label's own best threshold "
    "gives over twice as many tags as choose_thresholds.",
    ja="まれなラベルでは、0.5で見つかる陽性は1割に満たない。ラベルごとの最適値は、choose_thresholdsの2倍を超える数のタグを付ける。",
)
def rare_labels_go_wrong_both_ways(r: ShortReport) -> Iterator[Check]:
    positives, tagged = opening(r, "rare_positives", "half"), opening(r, "rare_tagged", "borrowed")
    yield below(r.label("half", "rare_found"), opening(r, "rare_found", "half"), positives / 10)
    yield above(r.label("own", "rare_tagged"), opening(r, "rare_tagged", "own"), 2 * tagged)


@bench.claim(
    "The lead over each label's own best threshold is larger for the rare labels, and shrinks as the "
    "validation set grows.",
    ja="ラベルごとの最適値との差は、まれなラベルのほうが大きく、検証データが増えるほど縮まる。",
)
def borrowing_matters_where_positives_are_few(r: ShortReport) -> Iterator[Check]:
    yield above(r.label("rare_f1", "gain"), lead(r, "own", "rare_f1").mean, lead(r, "own", "common_f1").mean)
    yield falling(r.label("own", "gain"), [lead(r, "own", size=size).mean for size in SIZES])


@bench.claim(
    "Thresholds chosen for macro-F1 and for micro-F1 each win on their own average, on every data set.",
    ja="マクロF1用とマイクロF1用のしきい値は、どのデータセットでも、それぞれ自分の指標で相手を上回る。",
)
def the_average_decides(r: ShortReport) -> Iterator[Check]:
    for data in PLANS:
        for column, compare in (("macro_f1", above), ("micro_f1", below)):
            yield compare(r.label(data, column, "gain"), lead(r, "borrowed-micro", column, data=data).mean, 0)


@bench.claim(
    "On the real data, choose_thresholds has the highest mean macro-F1 with every model. Its gain over 0.5 "
    "is confirmed, and its gain over each label's own best is not.",
    ja="実データでは、どのモデルでもchoose_thresholdsのマクロF1の平均が最も高い。0.5に対する改善は確認できるが、"
    "ラベルごとの最適値に対する改善は確認できない。",
)
def real_gains_are_small(r: ShortReport) -> Iterator[Check]:
    for data, model in product(REAL, MODELS):
        half, shared, own = (lead(r, each, data=data, model=model) for each in RIVALS)
        yield r.confirmed_above(r.label(data, model, "half", "gain"), half, 0)
        yield above(r.label(data, model, "gain", "min"), min(shared.mean, own.mean), 0)
        yield includes(r.label(data, model, "own", "gain"), own, 0)
