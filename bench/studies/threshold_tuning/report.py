"""The conclusions of threshold-tuning."""

from collections.abc import Iterator
from itertools import product

from bench.presentation.numbers import pct
from bench.reporting.claims import Check, above, below, between, equal
from bench.reporting.report import claim
from bench.studies.shared.protocol import HONEST_RULES
from bench.studies.threshold_tuning.exhibits import BALANCED, EXAMPLE_SEED, FOCUS, RAREST, Exhibits
from bench.studies.threshold_tuning.experiment import MODELS, SHARES

LITTLE = 0.02
"""The most that the article calls a little gain in F1. It says so."""


class ThresholdTuning(Exhibits):
    @claim(
        "For both models, the mean gain in F1 from tuning grows as the minority shrinks, "
        "and is confirmed wherever the classes are imbalanced.",
        "どちらのモデルでも、しきい値の調整によるF1の改善幅の平均は、少数派が減るほど大きくなる。"
        "不均衡な条件では、いずれも改善を確認できる。",
    )
    def gain_grows_as_share_falls(self) -> Iterator[Check]:
        for model in MODELS:
            yield self.falling([self.gain(model, share).mean for share in SHARES])
            yield from (self.gain(model, share).low.above(0) for share in SHARES[:-1])
            yield from (self.mean(model, "f1", rule, RAREST).shown() for rule in ("default", "f1"))

    @claim(
        "In the opening example, tuning finds more positives than 0.5 does, at the price of more false "
        "alarms. Its gain in F1 is above the mean of the seeds.",
        "冒頭の例では、調整によって誤検知が増える代わりに、見つかる陽性が増える。F1の改善幅は全シードの平均より大きい。",
    )
    def example_gains_more_than_usual(self) -> Iterator[Check]:
        default, tuned = self.example("default"), self.example("f1")
        what = self.label("lightgbm", self.share_label(RAREST), self.seed_label(EXAMPLE_SEED))
        yield self.shown(self.label(what, self.rule_name("f1"), "threshold"), tuned.threshold)
        for column in ("tp", "fp", "f1"):
            yield self.shown(self.label(what, self.rule_name("default"), column), default[column])
            yield above(self.label(what, self.rule_name("f1"), column), tuned[column], default[column])
        added = self.say("share of positives among the cases added", "新たに拾った件数に占める陽性の割合")
        yield above(self.label(what, added), (tuned.tp - default.tp) / (tuned.flagged - default.flagged), 0.5)
        yield above(self.label(what, "f1", "gain"), tuned.f1 - default.f1, self.gain("lightgbm", RAREST).mean)

    @claim(
        "At every share logistic regression gains more on average, and LightGBM has the higher ROC-AUC.",
        "どの割合でも、平均の改善幅はロジスティック回帰のほうが大きく、ROC-AUCはLightGBMのほうが高い。",
    )
    def gain_differs_by_model(self) -> Iterator[Check]:
        for share in SHARES:
            yield self.gain("lightgbm", share).mean.shown()
            yield self.gain("logistic", share).mean.above(self.gain("lightgbm", share).mean)
            logistic, lightgbm = (self.measured(model, "roc_auc", "default", share) for model in MODELS)
            yield (lightgbm - logistic).overall.low.above(0)

    @claim(
        "With balanced classes no gain is confirmed for LightGBM, and logistic regression gains a little. "
        f"Both intervals end below {LITTLE}.",
        "クラスが半々のとき、LightGBMでは改善を確認できず、ロジスティック回帰はわずかに改善する。"
        f"どちらも信頼区間の上限は{LITTLE}未満である。",
    )
    def little_gain_when_balanced(self) -> Iterator[Check]:
        yield self.gain("lightgbm", BALANCED).includes(0)
        yield self.gain("logistic", BALANCED).shown()
        yield self.gain("logistic", BALANCED).low.above(0)
        for model in MODELS:
            yield self.gain(model, BALANCED).high.below(LITTLE)

    @claim(
        "With 10% positives, tuning for F1 lowers LightGBM's threshold: recall rises and precision falls.",
        "陽性10%でF1を基準に調整すると、LightGBMのしきい値は下がり、再現率が上がって適合率が下がる。",
    )
    def tuning_trades_precision_for_recall(self) -> Iterator[Check]:
        for column, rule in product(("recall", "precision", "fn", "fp"), ("default", "f1")):
            yield self.mean("lightgbm", column, rule).shown()
        yield self.change("lightgbm", "threshold").high.below(0)
        yield self.change("lightgbm", "recall").low.above(0)
        yield self.change("lightgbm", "precision").high.below(0)

    @claim(
        "With 10% positives, Youden's J gives the best recall and balanced accuracy, "
        "but for LightGBM a lower F1 than 0.5 does.",
        "陽性10%でYoudenのJを基準に選ぶと、再現率とバランス精度は最も高くなるが、LightGBMのF1は0.5のままより低くなる。",
    )
    def youden_can_lower_f1(self) -> Iterator[Check]:
        for model, column in product(MODELS, ("recall", "balanced_accuracy")):
            means = {rule: self.mean(model, column, rule) for rule in HONEST_RULES}
            yield means.pop("youden").above(max(means.values()))
        for column, rule in product(("f1", "fp"), ("default", "youden")):
            yield self.mean("lightgbm", column, rule).shown()
        yield self.change("lightgbm", "f1", "youden").high.below(0)

    @claim(
        "With 10% positives, the cost rule favours recall more than the F1 rule does.",
        "陽性10%では、「コスト最小」で選ぶと、「F1最大」で選ぶよりも再現率寄りになる。",
    )
    def cost_rule_leans_to_recall(self) -> Iterator[Check]:
        yield from (self.mean("lightgbm", "recall", rule).shown() for rule in ("f1", "cost"))
        for model in MODELS:
            yield self.change(model, "recall", "cost", since="f1").low.above(0)
            yield self.change(model, "precision", "cost", since="f1").high.below(0)

    @claim(
        "ROC-AUC is the same under every rule: in the example seed, cutting one set of test scores gives "
        "each rule's counts, and those scores give each rule's ROC-AUC.",
        "ROC-AUCは、しきい値の決め方によらず同じである。例に挙げたシードでは、どの決め方の件数もROC-AUCも、"
        "同じテストデータのスコアから再計算できる。",
        tables=("runs", "scores"),
    )
    def roc_auc_ignores_the_rule(self) -> Iterator[Check]:
        about = self.share_label(FOCUS), self.seed_label(EXAMPLE_SEED)
        for model, rule in product(MODELS, HONEST_RULES):
            run, curve = self.example(rule, FOCUS, model), self.curve("test", FOCUS, model)
            what, counts = self.label(model, *about, self.rule_name(rule)), curve.at(run.threshold)
            yield equal(self.label(what, "tp"), run.tp, counts.tp)
            yield equal(self.label(what, "fp"), run.fp, counts.fp)
            # The recorded scores are rounded, so agreement is to the digits that the page prints.
            yield equal(self.label(what, "roc_auc"), round(run.roc_auc, 3), round(curve.roc_auc, 3))

    @claim(
        "With 10% positives, logistic regression tuned for F1 still misses over 40% of them, "
        "and its F1 stays below LightGBM's at 0.5.",
        "陽性10%では、F1を基準に調整してもロジスティック回帰は陽性の40%超を見逃し、F1は0.5のままのLightGBMに届かない。",
    )
    def tuning_does_not_mend_a_model(self) -> Iterator[Check]:
        missed = self.say("share of positives missed", "見逃した陽性の割合")
        what = self.label("logistic", self.share_label(FOCUS), self.rule_name("f1"), missed)
        yield above(what, 1 - self.mean("logistic", "recall", "f1"), 0.4)
        yield self.mean("lightgbm", "f1", "default").shown()
        yield self.mean("logistic", "f1", "f1").below(self.mean("lightgbm", "f1", "default"))

    @claim(
        "In the example seed, the peak of validation F1 stands higher above its value at 0.5 the rarer the "
        f"minority is. At 25% it lies over 0.1 away from 0.5, yet gains under {LITTLE}.",
        "例に挙げたシードでは、少数派が少ないほど、検証データのF1の頂点は0.5での値より高くなる。"
        f"25%では頂点が0.5から0.1以上離れているのに、改善幅は{LITTLE}に満たない。",
        tables=("scores",),
    )
    def height_matters_not_distance(self) -> Iterator[Check]:
        height = self.say("peak less F1 at 0.5", "頂点と0.5でのF1の差")
        about = {
            share: ("lightgbm", self.share_label(share), self.seed_label(EXAMPLE_SEED)) for share in SHARES
        }
        yield self.falling([self.found(self.peak(share)[1], *about[share], height) for share in SHARES])
        (place, gain), what = self.peak(0.25), self.label(*about[0.25])
        yield self.shown(self.label(what, self.say("threshold at the peak", "頂点のしきい値")), place)
        yield above(self.label(what, self.say("distance from 0.5", "0.5からの距離")), abs(place - 0.5), 0.1)
        yield below(self.label(what, height), gain, LITTLE)

    @claim(
        "Choosing on the test set overstates LightGBM's F1 at 10% by about half of what tuning really gains, "
        "and overstates F1 more at 5% and 10% than at 25% and 50%.",
        "テストデータでしきい値を選ぶと、10%でのLightGBMのF1は本当の改善幅の半分ほど過大になる。"
        "過大評価は、陽性が25%や50%のときより、5%や10%のときのほうが大きい。",
    )
    def choosing_on_test_overstates(self) -> Iterator[Check]:
        excess, gain = self.overstatement("lightgbm").mean, self.gain("lightgbm").mean
        yield excess.shown()
        yield gain.shown()
        yield between(self.say("the first divided by the second", "上の2つの値の比"), excess / gain, 0.4, 0.6)
        for model, share in product(MODELS, (0.05, 0.1)):
            milder = max(self.overstatement(model, each).mean for each in (0.25, 0.5))
            yield self.overstatement(model, share).mean.above(milder)

    @claim(
        "LightGBM's chosen thresholds range from under half of their mean to over one and a half times it, "
        "and tuning lowers F1 in some runs.",
        "LightGBMで選ばれるしきい値は、平均の半分未満から1.5倍超まで散らばる。調整でF1が下がる回もある。",
    )
    def means_hide_risk(self) -> Iterator[Check]:
        chosen = self.measured("lightgbm", "threshold", "f1").overall
        yield chosen.mean.about("mean").shown()
        yield chosen.least.below(0.5 * chosen.mean)
        yield chosen.most.above(1.5 * chosen.mean)
        for model, share in (("logistic", FOCUS), ("lightgbm", BALANCED)):
            yield self.gain(model, share).counted("losses").at_least(1)

    @claim(
        "Label noise makes the real prevalence higher than the nominal share, by under one percentage point.",
        "ラベルノイズのため、実際の陽性率は設定した割合より高い。差は1ポイント未満である。",
    )
    def noise_raises_prevalence(self) -> Iterator[Check]:
        for share in SHARES[:-1]:
            prevalence = self.runs("lightgbm", "default", share).prevalence.mean()
            what = self.label(self.say(f"nominally {pct(share)}", f"設定は{pct(share)}"), "prevalence")
            yield above(what, prevalence, share)
            yield below(what, prevalence, share + 0.01)

    @claim(
        "In the sample's one run, tuning finds more positives, yet lowers F1.",
        "サンプルコードの1回の実行では、調整によって見つかる陽性は増えるが、F1は下がる。",
        tables=("sample",),
    )
    def tuning_loses_in_the_sample(self) -> Iterator[Check]:
        runs = self.sample_runs()
        for column, compare in (("tp", above), ("fp", above), ("f1", below)):
            default, tuned = runs[column]["default"], runs[column]["tuned"]
            yield self.shown(self.label("lightgbm", self.rule_name("default"), column), default)
            yield compare(self.label("lightgbm", self.rule_name("f1"), column), tuned, default)
