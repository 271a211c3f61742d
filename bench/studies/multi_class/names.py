"""What readers see of multi-class's rules, data sets and settings."""

from bench.presentation.language import Text
from bench.studies.shared.real_credits import CREDITS

NAMES = {
    "rule": Text("rule", "判定ルール"),
    "argmax": Text("argmax"),
    "argmax-part": Text("argmax, same model", "同じモデルのargmax"),
    "priors": Text("priors", "事前確率で割る"),
    "power": Text("tuned power", "べき指数を調整"),
    "offsets": Text("offset search", "オフセット探索"),
    "one-vs-rest": Text("one against the rest", "1対他のしきい値"),
    "choose-rule": Text("our rule", "choose_rule"),
    "macro_f1": Text("macro-F1", "マクロF1"),
    "weighted_f1": Text("weighted F1", "加重平均F1"),
    "micro_f1": Text("accuracy (micro-F1)", "正解率（マイクロF1）"),
    "macro_recall": Text("balanced accuracy", "バランス精度"),
    "commonest": Text("commonest class", "最多クラス"),
    "rarest": Text("rarest class", "最少クラス"),
    "class": Text("class", "クラス"),
    "support": Text("cases", "件数"),
    "hits": Text("found", "見つけた件数"),
    "synthetic": Text("synthetic data", "合成データ"),
    "size": Text("validation cases", "検証データの件数"),
    "kept": Text("validation cases of the rarest class", "検証データ中の最少クラスの件数"),
    "training": Text("trained on", "学習に使うデータ"),
    "part": Text("the training set", "学習データ"),
    "all": Text("training and validation sets", "学習データと検証データ"),
    "weighted": Text("both, with class weights", "その両方（クラス重みあり）"),
    "highest_power": Text("highest power tried", "べき指数の上限"),
    "largest_offset": Text("largest offset tried", "オフセットの上限"),
    "most_passes": Text("most passes of the search", "探索の最大周回数"),
    "sizes": Text("validation cases", "検証データの件数"),
    "rarest_rows": Text("validation cases of the rarest class", "検証データ中の最少クラスの件数"),
    "RealClasses": Text("real", "実データ"),
    "LongTailed": Text("long-tailed (make_classification)", "ロングテール（make_classification）"),
    "data.classes": Text("classes of the synthetic data", "合成データのクラス数"),
    "data.ratio": Text("its commonest class over its rarest", "その最多クラスと最少クラスの件数比"),
}

EXAMPLE_CLASSES = {
    "None": Text("no effect recorded", "影響の記録なし"),
    "Precautionary Landing": Text("precautionary landing", "予防着陸"),
    "Aborted Take-off": Text("aborted take-off", "離陸中止"),
    "Other": Text("other", "その他"),
    "Engine Shut Down": Text("engine shut down", "エンジン停止"),
}
"""From the commonest down."""

_KEEL = Text("The KEEL collection", "KEELのデータセット集")
_GENERATED = (Text("a generated class", "生成したクラス"), Text("scikit-learn"))
LABELS_AND_CREDITS = {
    "page-blocks": (Text("kind of a page's block", "文書中の領域の種類"), CREDITS["page-blocks"].credit),
    "chess": (Text("moves to win an endgame", "チェスの終盤で勝つまでの手数"), _KEEL),
    "nursery": (Text("rank of an application", "保育園の申し込みの優先度"), _KEEL),
    "bird-strikes": (Text("effect on the flight", "運航への影響"), CREDITS["bird-strikes"].credit),
    "diamonds": (Text("clarity", "ダイヤモンドのクラリティ"), CREDITS["diamonds"].credit),
    "computing-jobs": (
        Text("how long a job runs", "計算ジョブの所要時間"),
        Text("Kuhn & Johnson (2013)"),
    ),
    "health": (
        Text("self-rated health", "健康状態の自己評価"),
        Text(
            "US National Medical Expenditure Survey; Deb & Trivedi (1997)",
            "米国医療支出調査。Deb & Trivedi (1997)",
        ),
    ),
    "loan-grades": (Text("grade of a loan", "融資の格付け"), CREDITS["late-loans"].credit),
    "long-tail-5": _GENERATED,
    "long-tail-12": _GENERATED,
}
