"""The conclusions of real-data."""

from collections.abc import Iterator
from itertools import product

from bench.presentation.numbers import out_of, pct
from bench.reporting.claims import Check, above, at_least, below, equal, falling, includes, rising
from bench.reporting.report import claim
from bench.studies.real_data.aggregates import ALL_ROWS, METRICS, UNANIMOUS, lead_over_dummy
from bench.studies.real_data.exhibits import Exhibits
from bench.studies.real_data.experiment import (
    CHOICE_SEEDS,
    FEW,
    LEARNERS,
    MANY,
    RARITY_SHARES,
    SOUND,
    THINNED_SET,
    WELL_SET,
)
from bench.studies.shared.findings import Finding, lowest
from bench.studies.shared.measured import Measured
from bench.studies.shared.protocol import HONEST_RULES
from bench.studies.shared.real_sets import SET_GROUPS
from bench.studies.shared.report import PR_AUC

RAREST = min(RARITY_SHARES)
RARE, COMMON = CHOICE_SEEDS
FAIR = ("runs", ALL_ROWS)


class RealData(Exhibits):
    @claim(
        "On real data, every model's mean PR-AUC is above the dummy's on every set. A lead is confirmed on "
        "most sets in PR-AUC, and on under half in accuracy.",
        "実データでは、どのモデルも平均のPR-AUCはすべてのデータセットでダミーを上回る。"
        "差を確認できるのは、PR-AUCでは過半数、正解率では半数未満のデータセットである。",
    )
    def accuracy_hides_real_skill(self) -> Iterator[Check]:
        sets = len(SET_GROUPS["real"])
        for model in LEARNERS:
            ranking, accuracy = self.leads(model, PR_AUC), self.leads(model, "accuracy")
            yield self._sets(ranking, "ahead").equal(sets)
            yield self._sets(ranking, "confirmed").above(sets / 2)
            yield self._sets(accuracy, "confirmed").below(sets / 2)
            yield self._sets(accuracy, "behind").shown()

    @claim(
        "On the rare sets, every model at 0.5 misses most positives on average, and its lead over the dummy "
        "in accuracy is smaller than on the mild sets.",
        "陽性がまれな実データでは、どのモデルも0.5のままだと平均して陽性の過半数を見逃す。"
        "正解率でのダミーとの差は、不均衡が穏やかな実データより小さい。",
    )
    def rare_positives_are_missed(self) -> Iterator[Check]:
        for model in LEARNERS:
            yield self.mean(model, "recall", sets="rare").below(0.5)
            yield self.leads(model, "accuracy", "rare").mean.below(self.leads(model, "accuracy", "mild").mean)

    @claim(
        "Default LightGBM has a lower ROC-AUC than logistic regression on most real sets, and regularised "
        "LightGBM on under half. On average, neither differs from it by a confirmed amount.",
        "ROC-AUCがロジスティック回帰より低いデータセットは、デフォルト設定のLightGBMでは過半数、"
        "正則化したLightGBMでは半数未満である。平均の差は、どちらも確認できない。",
    )
    def lightgbm_loses_its_edge(self) -> Iterator[Check]:
        half = len(SET_GROUPS["real"]) / 2
        yield self._sets(self.edge("lightgbm"), "behind").above(half)
        yield self._sets(self.edge(WELL_SET), "behind").below(half)
        yield from (self.edge(model).overall.includes(0) for model in ("lightgbm", WELL_SET))
        yield self.mean(WELL_SET, "precision").shown()

    @claim(
        "Tuning raises regularised LightGBM's mean F1 on the rare and on the mild real sets, even against a "
        "model left at 0.5 that trained on the validation rows too.",
        "正則化したLightGBMの平均のF1は、陽性がまれな実データでも不均衡が穏やかな実データでも、"
        "しきい値の調整で上がる。比べる相手は、検証データも学習に使って0.5のままにしたモデルである。",
        tables=(*FAIR, "datasets"),
    )
    def tuning_helps_on_real_data(self) -> Iterator[Check]:
        for sets in SET_GROUPS:
            gain = self.fair_gain(sets).overall
            yield gain.low.above(0)
            yield gain.shown()
            yield self.shown(gain.counted("wins").what, out_of(gain.wins, gain.runs))
            yield from (self.mean(WELL_SET, "f1", rule, sets).shown() for rule in (ALL_ROWS, "f1"))

    @claim(
        "Over all real sets, tuning raises the mean F1 of each of the three models. On the rare sets the "
        "gain is confirmed for all but default LightGBM.",
        "実データ全体では、3つのモデルすべてで調整により平均のF1が上がる。"
        "陽性がまれな実データでは、デフォルト設定のLightGBMだけ改善を確認できない。",
    )
    def every_model_gains(self) -> Iterator[Check]:
        for sets, model in product(("real", "rare"), LEARNERS):
            gain = self.changes(model, sets=sets).overall
            yield gain.includes(0) if (sets, model) == ("rare", "lightgbm") else gain.low.above(0)

    @claim(
        "Against regularised LightGBM left at 0.5 and trained on the validation rows too, some single data "
        "sets cannot confirm their gain from tuning, and none confirms a loss.",
        "検証データも学習に使って0.5のままにした正則化LightGBMと比べると、調整による改善を単独では"
        "確認できないデータセットがある。悪化を確認できるものはない。",
        tables=FAIR,
    )
    def one_data_set_often_cannot_tell(self) -> Iterator[Check]:
        yield self._sets(self.fair_gain(), "confirmed").below(self.sets(self.fair_gain(), "ahead"))
        yield self._sets(self.fair_gain(), "refuted").equal(0)

    @claim(
        "On some rare sets regularised LightGBM finds no positive at 0.5. On each of those, its mean tuned "
        "F1 stays under 0.1.",
        "陽性がまれな実データには、正則化したLightGBMが0.5では陽性をまったく見つけられないものがある。"
        "そのどれでも、調整後のF1の平均は0.1に届かない。",
        tables=FAIR,
    )
    def tuning_does_not_rescue_every_set(self) -> Iterator[Check]:
        stuck = self.tuned_f1_where_none_found()
        what = self.say("data sets with no positive found at 0.5", "0.5で陽性が見つからないデータセット数")
        yield above(self.label("rare", what), len(stuck), 0)
        for dataset, f1 in stuck.items():
            yield below(self.label(str(dataset), "tuned_f1"), f1, 0.1)

    @claim(
        "On the mild sets, with the threshold tuned, no gain in F1 from regularising LightGBM is confirmed.",
        "不均衡が穏やかな実データでは、しきい値を調整したLightGBMを正則化しても、F1の改善は確認できない。",
    )
    def regularising_alone_is_not_confirmed(self) -> Iterator[Check]:
        yield self.regularising_gain("mild").includes(0)

    @claim(
        "Across the real sets, the gain follows low recall at 0.5 more closely than it follows prevalence.",
        "実データでは、改善幅は陽性率よりも、0.5での再現率の低さと強く結び付いている。",
    )
    def recall_foretells_the_gain(self) -> Iterator[Check]:
        for model in LEARNERS:
            by_share = self.gain_follows(model, "prevalence")
            yield self.gain_follows(model, "recall").below(-abs(by_share))
            yield by_share.shown()

    @claim(
        "Over the real sets, tuning raises recall and lowers precision, and Youden's J gives the best recall "
        "and balanced accuracy. Regularised LightGBM's mean F1 under Youden's J is above that at 0.5 on the "
        "mild sets, and below it on the rare ones.",
        "実データ全体では、調整すると再現率が上がり適合率が下がる。再現率とバランス精度はYoudenのJが最も高い。"
        "正則化したLightGBMの平均のF1は、YoudenのJで選ぶと、不均衡が穏やかな実データでは0.5のままを上回り、"
        "陽性がまれな実データでは下回る。",
    )
    def rules_keep_their_character(self) -> Iterator[Check]:
        for model in LEARNERS:
            yield self.changes(model, "recall").overall.low.above(0)
            yield self.changes(model, "precision").overall.high.below(0)
            for column in ("recall", "balanced_accuracy"):
                means = {rule: self.mean(model, column, rule) for rule in HONEST_RULES}
                yield means.pop("youden").above(max(means.values()))
        yield self.mean(WELL_SET, "f1", "youden", "mild").above(self.mean(WELL_SET, "f1", "default", "mild"))
        yield self.mean(WELL_SET, "f1", "youden", "rare").below(self.mean(WELL_SET, "f1", "default", "rare"))

    @claim(
        "Choosing on the test set overstates regularised LightGBM's F1 by over half of the honest gain on "
        "the rare sets, and by under half on the mild ones.",
        "テストデータでしきい値を選ぶと、正則化したLightGBMのF1は過大になる。"
        "その幅は、陽性がまれな実データでは本来の改善幅の半分を超え、不均衡が穏やかな実データでは半分未満である。",
    )
    def peeking_overstates_on_real_data(self) -> Iterator[Check]:
        for sets in ("rare", "mild"):
            gain = self.changes(WELL_SET, sets=sets).mean
            excess = self.changes(WELL_SET, "f1", "f1-on-test", "f1", sets).mean
            yield excess.above(gain / 2) if sets == "rare" else excess.below(gain / 2)
            yield gain.shown()

    @claim(
        "Tuned for F1, the dummy flags every row.",
        "ダミーをF1で調整すると、全件を陽性と判定する。",
        tables=("dummy",),
    )
    def tuned_dummy_flags_everything(self) -> Iterator[Check]:
        runs, what = self.rows("dummy", rule="f1"), self.say("rows not flagged", "陽性と判定しなかった件数")
        yield equal(self.label("dummy", "tuned", what), (runs.fn + runs.tn).sum(), 0)
        yield self.mean("dummy", "f1", "f1").shown()

    @claim(
        "As a real set's positives are thinned, both models miss over nine in ten at 0.5, and the gain from "
        "tuning shrinks until it is not confirmed.",
        "実データの陽性を間引くと、どちらのモデルも0.5では陽性の9割超を見逃し、"
        "調整による改善幅も縮んで、最後には確認できなくなる。",
        tables=("runs", "thinned"),
    )
    def thinning_shrinks_the_gain(self) -> Iterator[Check]:
        for model in SOUND:
            gains = [self.gain(model, "runs", dataset=THINNED_SET), *self.gains_along(model, "thinned")]
            recalls = self.means_along(model, "recall", "thinned")
            yield below(self.label(model, "default", "recall", "max"), max(recalls), 0.1)
            yield self.falling([each.mean for each in gains])
            yield gains[-1].includes(0)

    @claim(
        "On synthetic data with 0.1% positives, default LightGBM ranks worse than logistic regression, is "
        "less accurate than the dummy, and has no confirmed gain from tuning. Regularised LightGBM has one.",
        "陽性率0.1%の合成データでは、デフォルト設定のLightGBMは順位付けでロジスティック回帰に、正解率でダミーに劣り、"
        "調整による改善も確認できない。正則化したLightGBMでは改善を確認できる。",
        tables=("rarity",),
    )
    def lightgbm_breaks_down(self) -> Iterator[Check]:
        for column in ("roc_auc", PR_AUC):
            yield self.rare_mean("lightgbm", column, RAREST).below(self.rare_mean("logistic", column, RAREST))
        lead = lead_over_dummy(self.rare("lightgbm", RAREST), "accuracy")
        yield below(self.label("lightgbm", "accuracy", "lead"), lead.mean(), 0)
        yield self.rare_gain("lightgbm", RAREST).includes(0)
        yield self.rare_gain(WELL_SET, RAREST).low.above(0)
        yield self.rare_gain(WELL_SET, RAREST).shown()
        yield self.rare_mean(WELL_SET, "roc_auc", RAREST).shown()

    @claim(
        "With 100 positives throughout, PR-AUC falls with the share. From 1% to 0.1%, no change in "
        "regularised LightGBM's gain is confirmed. Logistic regression's mean gain is smaller at 0.1%, and "
        "still confirmed.",
        "陽性を100件に固定すると、PR-AUCは割合とともに下がる。1%と0.1%の間で、正則化したLightGBMの改善幅の差は"
        "確認できない。ロジスティック回帰の平均の改善幅は0.1%のほうが小さいが、改善は確認できる。",
        tables=("rarity",),
    )
    def gain_does_not_grow_for_ever(self) -> Iterator[Check]:
        for model in SOUND:
            yield self.falling([self.rare_mean(model, PR_AUC, share) for share in RARITY_SHARES])
            yield self.rare_gain(model, 0.01).shown()
        what = self.label(WELL_SET, f"{pct(0.01)} → {pct(RAREST)}", "tuning_gain", "change")
        yield includes(what, self.gain_when_rarer(WELL_SET), 0)
        yield self.rare_gain("logistic", RAREST).mean.below(self.rare_gain("logistic", 0.01).mean)
        yield self.rare_gain("logistic", RAREST).low.above(0)

    @claim(
        "At 1%, ten times the data gives regularised LightGBM a higher mean PR-AUC and a smaller mean gain "
        "from tuning. Logistic regression's mean PR-AUC is no higher.",
        "同じ1%でも、データが10倍になると正則化したLightGBMの平均のPR-AUCは上がり、調整による改善幅は小さくなる。"
        "ロジスティック回帰の平均のPR-AUCは上がらない。",
        tables=("rarity",),
    )
    def the_count_matters_too(self) -> Iterator[Check]:
        for model, trend in ((WELL_SET, self.rising), ("logistic", self.falling)):
            yield trend([self.rare_mean(model, PR_AUC, 0.01, each) for each in (FEW, MANY)])
        yield self.falling([self.rare_gain(WELL_SET, 0.01, each).mean for each in (FEW, MANY)])

    @claim(
        "Without label noise, the test sets hold exactly the nominal share of positives.",
        "ラベルノイズがなければ、テストデータの陽性率は名目の割合と一致する。",
        tables=("rarity",),
    )
    def prevalence_is_as_named(self) -> Iterator[Check]:
        for share in RARITY_SHARES:
            yield self.rare_mean(WELL_SET, "prevalence", share).equal(share)

    @claim(
        "Tuning gains when the classes are closest. When they are furthest apart, no gain is confirmed.",
        "クラスが最も近い設定では調整に効果があり、最も離れた設定では効果を確認できない。",
        tables=("separation",),
    )
    def easy_problems_gain_nothing(self) -> Iterator[Check]:
        for model in SOUND:
            hard, *_, easy = self.gains_along(model, "separation")
            yield hard.low.above(0)
            yield hard.shown()
            yield easy.includes(0)

    @claim(
        "Tuning gains at every level of label noise. Noise raises the prevalence and lowers regularised "
        "LightGBM's precision.",
        "ラベルノイズがどの水準でも調整には効果がある。"
        "ノイズで陽性率は上がり、正則化したLightGBMの適合率は下がる。",
        tables=("noise",),
    )
    def tuning_survives_noise(self) -> Iterator[Check]:
        for model in SOUND:
            yield lowest(each.low for each in self.gains_along(model, "noise")).above(0)
        yield rising(self.name("prevalence"), self.means_along(WELL_SET, "prevalence", "noise"))
        precisions = self.means_along(WELL_SET, "precision", "noise")
        yield falling(self.label(WELL_SET, "default", "precision"), precisions)

    @claim(
        "With 8,000 rows and 30 seeds, from 50% to 5% positives the gain again grows, and the lead in "
        "accuracy shrinks.",
        "8,000件・30シードでも、陽性が50%から5%になるにつれ改善幅は大きくなり、正解率でのダミーとの差は縮む。",
        tables=("size",),
    )
    def more_rows_and_seeds_agree(self) -> Iterator[Check]:
        steps = " → ".join(map(pct, self.levels("minority_share", "size")))
        for model in SOUND:
            yield self.falling([each.mean for each in self.gains_along(model, "size")])
            runs = self.rows("size", model=model, rule="default")
            leads = lead_over_dummy(runs, "accuracy").groupby(runs.minority_share).mean()
            yield rising(self.label(model, steps, "accuracy", "lead"), leads)

    @claim(
        "Among close pairs with an undisputed winner, a subset chosen afterwards, PR-AUC picks it most "
        "often. Over all close pairs at 2%, it picks the model with the best tuned F1 most often too, by a "
        "smaller margin.",
        "結果を見たあとで選んだ「判定が一致した僅差の組」では、正しく選べる割合はPR-AUCが最も高い。"
        "陽性率2%の僅差の組すべてで調整後のF1の優劣を当てる場合もPR-AUCが首位だが、差は小さい。",
        tables=("choice",),
    )
    def pr_auc_picks_best_between_close_models(self) -> Iterator[Check]:
        rivals = [metric for metric in METRICS if metric != PR_AUC]
        for share, rival in product(CHOICE_SEEDS, rivals):
            what = self.label(pct(share), UNANIMOUS, f"PR-AUC − {self.metric_name(rival)}")
            yield self.confirmed_above(what, self.pairs(share).advantage(PR_AUC, rival), 0)
        pairs, margins = self.pairs(RARE), []
        for judge, among in {UNANIMOUS: UNANIMOUS, "tuned_f1": self.say("all pairs", "すべての組")}.items():
            what = self.label(pct(RARE), among, "right")
            right, next_best = pairs.right(PR_AUC, judge).mean, pairs.best_rival(PR_AUC, judge)
            yield above(self.label(what, PR_AUC), right, next_best)
            margins.append(right - next_best)
        yield equal(self.label(what, "tuned_f1"), pairs.right("tuned_f1", "tuned_f1").mean, next_best)
        yield self.shown(self.label(pct(RARE), UNANIMOUS, "share"), pairs.unanimous)
        yield falling(
            self.say("margin: undisputed → all pairs", "2位との差：一致した組 → すべての組"), margins
        )
        yield self.shown(
            self.label(what, "PR-AUC − " + self.name("tuned_f1")),
            pairs.advantage(PR_AUC, "tuned_f1", "tuned_f1"),
        )

    @claim(
        "Between logistic regression and LightGBM, every metric picks the undisputed winner at least 99 "
        "times in 100 at 10%. At 2% both AUCs beat accuracy and F1 at 0.5, and no difference between the "
        "AUCs is confirmed.",
        "ロジスティック回帰とLightGBMの判定が一致した組では、陽性率10%ならどの指標も99%以上正しく選べる。"
        "2%では2つのAUCが正解率と0.5でのF1を上回り、AUCどうしの差は確認できない。",
        tables=("choice",),
    )
    def any_auc_tells_distant_models_apart(self) -> Iterator[Check]:
        least = min(self.pairs(COMMON, "far").right(metric).mean for metric in METRICS)
        yield at_least(self.label(pct(COMMON), "right", "min"), least, 0.99)
        pairs = self.pairs(RARE, "far")
        for area, other in product((PR_AUC, "roc_auc"), ("accuracy", "f1")):
            what = self.label(pct(RARE), f"{self.name(area)} − {self.metric_name(other)}")
            yield self.confirmed_above(what, pairs.advantage(area, other), 0)
        yield includes(self.label(pct(RARE), "PR-AUC − ROC-AUC"), pairs.advantage(PR_AUC, "roc_auc"), 0)

    @claim(
        "Over all close pairs at 2%, PR-AUC best predicts the winner by either AUC or by tuned F1. F1 at 0.5 "
        "best predicts the winner by accuracy or by itself.",
        "陽性率2%の僅差の組すべてでは、2つのAUCと調整後のF1の優劣はPR-AUCが、"
        "正解率と0.5でのF1の優劣は0.5でのF1が、最もよく当てる。",
        tables=("choice",),
    )
    def better_depends_on_the_goal(self) -> Iterator[Check]:
        pairs = self.pairs(RARE)
        for judge in METRICS:
            best, name = "f1" if judge in ("accuracy", "f1") else PR_AUC, self.metric_name(judge)
            what = self.label(self.say(f"judged by {name}", f"{name}で判定"), self.metric_name(best), "right")
            yield above(what, pairs.right(best, judge).mean, pairs.best_rival(best, judge))

    def _sets(self, difference: Measured, outcome: str) -> Finding:
        return difference.found(self.sets(difference, outcome), outcome)
