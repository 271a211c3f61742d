"""What readers see of the names that several of our studies use."""

from bench.presentation.language import Text

_DATASET_ACRONYMS = ("ada", "hmda", "kc1", "nass-cds", "nwtco", "pc1")

NAMES = {
    **{name: Text(name.upper()) for name in _DATASET_ACRONYMS},
    "lead": Text("lead over the dummy", "ダミーとの差"),
    "f1_at_default": Text("F1 at 0.5", "0.5でのF1"),
    "tuned_f1": Text("tuned F1", "調整後のF1"),
    "tuned": Text("tuned threshold", "しきい値を調整"),
    "all-rows": Text("at 0.5, trained on all rows", "全件で学習して0.5のまま"),
    "relative_cost": Text("relative cost", "相対コスト"),
    "data": Text("data", "データ"),
    "real": Text("real data", "実データ"),
    "Real": Text("real", "実データ"),
    "data.thin_to": Text("positives thinned to", "間引いたあとの陽性率"),
    "data.thinning_seed": Text("seed of the thinning", "間引きのシード"),
}
"""A study's own `names` come before these."""

SET_NAMES = {
    "lightgbm": Text("default LightGBM", "デフォルト設定のLightGBM"),
    "real": Text("all real sets", "実データ全体"),
    "rare": Text("rare sets", "陽性がまれな実データ"),
    "mild": Text("mild sets", "不均衡が穏やかな実データ"),
}
"""For the studies that set default LightGBM beside a regularised one on the groups of real sets."""

RULE_NAMES = {
    "default": Text("0.5", "0.5のまま"),
    "f1": Text("best F1", "F1最大"),
    "youden": Text("best Youden's J", "YoudenのJ最大"),
    "cost": Text("least cost", "コスト最小"),
    "f1-on-test": Text("best F1 on test", "テストでF1最大"),
}
"""Apart from the other names, among which f1, youden and cost are metrics."""
