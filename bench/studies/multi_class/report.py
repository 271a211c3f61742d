"""The conclusions of multi-class."""

from collections.abc import Iterator
from itertools import product

from bench.reporting.claims import Check, above, at_least, below
from bench.reporting.report import claim
from bench.studies.multi_class.exhibits import OURS, RIVALS, Exhibits
from bench.studies.multi_class.experiment import DATASETS, MODELS
from bench.studies.multi_class.measures import RAREST_ROWS, SIZES, TUNED_RULES

SEARCH_TARGET = 1.25


class MultiClass(Exhibits):
    @claim(
        "For both models, our rule has a higher mean macro-F1 than argmax and than every other method tried "
        "but the tuned power. No difference from the tuned power is confirmed.",
        "どちらのモデルでも、choose_ruleのマクロF1の平均は、argmaxと、べき指数の調整を除くすべての方法を上回る。"
        "べき指数の調整との差は確認できない。",
    )
    def rule_beats_argmax(self) -> Iterator[Check]:
        yield from (self.mean(arm).shown() for arm in ("argmax", OURS))
        for model, arm in product(MODELS, ("argmax", *RIVALS[:-1])):
            lead = self.gain(OURS, arm, model=model)
            yield lead.includes(0) if arm == "power" else lead.low.above(0)

    @claim(
        "In the opening example, the rule finds more of the rare classes' cases than argmax, at the price of "
        "accuracy. Neither finds the rarest class. The gain in macro-F1 is above the mean of the data sets.",
        "冒頭の例では、判定ルールは正解率と引き換えに、まれなクラスをargmaxより多く見つける。"
        "最少クラスはどちらも見つけられない。マクロF1の改善幅は、全データセットの平均より大きい。",
        tables=("runs", "classes"),
    )
    def example_finds_rare_classes(self) -> Iterator[Check]:
        before, after = self.example("argmax"), self.example(OURS)
        for rank, name in list(enumerate(self.example_classes))[1:-1]:
            yield above(self.label(name, OURS, "hits"), after.hits[rank], before.hits[rank])
        yield below(self.label("rarest", "hits"), before.hits.iloc[-1] + after.hits.iloc[-1], 1)
        first, second = self.example_averages("argmax"), self.example_averages(OURS)
        yield below(self.label(OURS, "micro_f1"), second.micro_f1, first.micro_f1)
        yield above(self.label("macro_f1", "gain"), second.macro_f1 - first.macro_f1, self.gain(OURS).mean)

    @claim(
        "Under argmax the rarest class's recall is under half of the commonest's. Accuracy and weighted F1 "
        "stay above macro-F1.",
        "argmaxでは、最少クラスの再現率は最多クラスの半分に満たない。正解率と加重平均F1は、マクロF1より高く出る。",
        tables=("runs", "classes"),
    )
    def averages_hide_rare_classes(self) -> Iterator[Check]:
        yield self.at_end("argmax", "commonest").shown()
        yield self.at_end("argmax", "rarest").below(self.at_end("argmax", "commonest") / 2)
        yield self.mean("argmax").shown()
        for column in ("micro_f1", "weighted_f1"):
            yield self.mean("argmax", column).above(self.mean("argmax"))

    @claim(
        "The rule trades the commonest class's recall, and accuracy, for the rarest class's recall.",
        "判定ルールは、最多クラスの再現率と正解率を手放して、最少クラスの再現率を得る。",
        tables=("runs", "classes"),
    )
    def rule_costs_accuracy(self) -> Iterator[Check]:
        yield self.at_end(OURS, "commonest").below(self.at_end("argmax", "commonest"))
        yield self.at_end(OURS, "rarest").above(self.at_end("argmax", "rarest"))
        yield self.gain(OURS, column="micro_f1").high.below(0)

    @claim(
        "For macro-F1, no gain over argmax is confirmed for class weights or for dividing by the priors, "
        "with either model. Dividing by the priors loses on average.",
        "マクロF1では、クラス重みにも事前確率で割る方法にも、どちらのモデルでも改善を確認できない。"
        "事前確率で割ると、平均ではargmaxに負ける。",
    )
    def full_correction_overshoots(self) -> Iterator[Check]:
        for model in MODELS:
            yield self.gain("weights", model=model).includes(0)
            yield self.gain("priors", model=model).mean.below(0)

    @claim(
        "For balanced accuracy, dividing by the priors gains with both models, and no difference from our "
        "rule is confirmed.",
        "バランス精度は、どちらのモデルでも事前確率で割るだけで改善し、choose_ruleとの差は確認できない。",
    )
    def priors_suit_balanced_accuracy(self) -> Iterator[Check]:
        for model in MODELS:
            yield self.gain("priors", "argmax", "macro_recall", model).shown()
            yield self.gain("priors", "argmax", "macro_recall", model).low.above(0)
            yield self.gain(OURS, "priors", "macro_recall", model).includes(0)

    @claim(
        "One tuned power gains more macro-F1 on average than one tuned number a class, and gets over half "
        "of our rule's gain.",
        "べき指数を1つ調整するほうが、クラスごとに数値を調整するより、マクロF1の平均の改善幅が大きい。"
        "その改善幅は、choose_ruleの半分を超える。",
    )
    def one_number_goes_far(self) -> Iterator[Check]:
        for model in MODELS:
            gains = {arm: self.gain(arm, model=model).mean for arm in RIVALS}
            yield from (gains[arm].below(gains["power"]) for arm in ("offsets", "one-vs-rest"))
            yield gains["power"].above(gains[OURS] / 2)

    @claim(
        f"Over argmax of the same model, our rule's mean gain in macro-F1 is at least {SEARCH_TARGET} times "
        "the offset search's, with both models.",
        "同じモデルのargmaxに対するマクロF1の平均の改善幅は、どちらのモデルでも、"
        f"choose_ruleがオフセット探索の{SEARCH_TARGET}倍以上である。",
    )
    def rule_against_the_search(self) -> Iterator[Check]:
        for model in MODELS:
            yield from (self.gain(arm, "argmax-part", model=model).shown() for arm in (OURS, "offsets"))
            what = self.label(model, f"{self.name(OURS)} / {self.name('offsets')}")
            yield at_least(what, self.times_the_search(model), SEARCH_TARGET)

    @claim(
        "Our rule's lead over the offset search shrinks as the validation set grows. At the smallest size, "
        "our rule's gain is confirmed and the search's is not, nor a difference between our rule and the "
        "tuned power.",
        "検証データが増えるほど、choose_ruleとオフセット探索の差は縮まる。最も少ない件数では、choose_ruleの改善は"
        "確認できるが、オフセット探索の改善も、choose_ruleとべき指数の調整との差も確認できない。",
        tables=("sizes",),
    )
    def search_needs_many_rows(self) -> Iterator[Check]:
        yield self.falling([self.gain_at_size(size, OURS, "offsets").mean for size in SIZES])
        yield self.gain_at_size(SIZES[0], OURS).low.above(0)
        yield self.gain_at_size(SIZES[0], "offsets").includes(0)
        yield self.gain_at_size(SIZES[0], OURS, "power").includes(0)

    @claim(
        "With none of the rarest class's cases in the validation set, our rule still finds more of them than "
        "argmax. With none or one, our rule and the tuned power have a confirmed gain, and the two methods "
        "that tune each class do not.",
        "検証データに最少クラスが1件もなくても、choose_ruleはargmaxより多くの最少クラスを見つける。"
        "0件でも1件でも、choose_ruleとべき指数の調整では改善を確認できるが、クラスごとに調整する2つの方法では確認できない。",
        tables=("scarce",),
    )
    def absent_class_is_still_found(self) -> Iterator[Check]:
        ours, theirs = (self.rarest(0, rule, "recall") for rule in (OURS, "argmax"))
        yield above(self.label(f"{self.name('kept')} 0", OURS, "rarest", "recall"), ours, theirs)
        for kept, rule in product(RAREST_ROWS, TUNED_RULES):
            gain = self.gain_with_rarest(kept, rule)
            yield gain.low.above(0) if rule in (OURS, "power") else gain.includes(0)

    @claim(
        "Two data sets give over half of the real data's gain. On no data set is a loss confirmed, though "
        "single runs lose.",
        "実データでの改善幅の半分超は、2つのデータセットによる。悪化を確認できたデータセットはないが、1回ごとには負けることがある。",
    )
    def gain_is_uneven(self) -> Iterator[Check]:
        leading, others = self.leading_sets()
        gains = [self.gain(OURS, sets=sets).mean for sets in (leading, others)]
        yield self.shown(self.label(*leading, "gain"), gains[0])
        yield self.shown(self.label(self.say("other real data", "ほかの実データ"), "gain"), gains[1])
        share = gains[0] * len(leading) / (gains[0] * len(leading) + gains[1] * len(others))
        yield above(self.label(*leading, self.say("share of the gain", "改善幅に占める割合")), share, 0.5)
        yield from (self.gain_on(dataset).high.above(0) for dataset in DATASETS)
        yield at_least(self.name("losses"), (self.changes(OURS) < 0).sum(), 1)

    @claim(
        "In the sample's one run, the rule raises macro-F1.",
        "サンプルコードの1回の実行では、判定ルールによってマクロF1が上がる。",
        tables=("sample",),
    )
    def sample_raises_macro_f1(self) -> Iterator[Check]:
        runs = self.sample_runs()
        yield above(self.label(OURS, "macro_f1"), runs.macro_f1["rule"], runs.macro_f1["argmax"])
        yield self.shown(self.label("argmax", "accuracy"), runs.accuracy["argmax"])
        yield self.shown(self.label(OURS, "accuracy"), runs.accuracy["rule"])
