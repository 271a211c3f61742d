"""The conclusions of multi-class."""

from collections.abc import Iterator
from itertools import product

from bench.reporting.claims import Check, above, at_least, below, falling, includes
from bench.reporting.report import claim
from bench.studies.multi_class.aggregates import OURS, RIVALS, SEARCH_TARGET
from bench.studies.multi_class.exhibits import Exhibits
from bench.studies.multi_class.experiment import DATASETS, MODELS, WELL_SET
from bench.studies.multi_class.measures import RAREST_ROWS, SIZES, TUNED_RULES


class MultiClass(Exhibits):
    @claim(
        "For both models, our rule has a higher mean macro-F1 than argmax and than every other method tried "
        "but the tuned power. No difference from the tuned power is confirmed.",
        "どちらのモデルでも、choose_ruleのマクロF1の平均は、argmaxと、べき指数の調整を除くすべての方法を上回る。"
        "べき指数の調整との差は確認できない。",
    )
    def rule_beats_argmax(self) -> Iterator[Check]:
        for arm in ("argmax", OURS):
            yield self.shown(self.label(WELL_SET, arm, "macro_f1"), self.mean(arm))
        for model in MODELS:
            for arm in ("argmax", *RIVALS[:-1]):
                what = self.label(model, self.minus(OURS, arm), "macro_f1")
                compare = includes if arm == "power" else self.confirmed_above
                yield compare(what, self.gain(OURS, arm, model=model), 0)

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
        commonest = self.at_end("argmax", "commonest")
        yield self.shown(self.label("commonest", "recall"), commonest)
        yield below(self.label("rarest", "recall"), self.at_end("argmax", "rarest"), commonest / 2)
        yield self.shown("macro_f1", self.mean("argmax"))
        for column in ("micro_f1", "weighted_f1"):
            yield above(self.name(column), self.mean("argmax", column), self.mean("argmax"))

    @claim(
        "The rule trades the commonest class's recall, and accuracy, for the rarest class's recall.",
        "判定ルールは、最多クラスの再現率と正解率を手放して、最少クラスの再現率を得る。",
        tables=("runs", "classes"),
    )
    def rule_costs_accuracy(self) -> Iterator[Check]:
        for end, compare in (("commonest", below), ("rarest", above)):
            yield compare(self.label(OURS, end, "recall"), self.at_end(OURS, end), self.at_end("argmax", end))
        yield self.confirmed_below(self.label("micro_f1", "change"), self.gain(OURS, column="micro_f1"), 0)

    @claim(
        "For macro-F1, no gain over argmax is confirmed for class weights or for dividing by the priors, "
        "with either model. Dividing by the priors loses on average.",
        "マクロF1では、クラス重みにも事前確率で割る方法にも、どちらのモデルでも改善を確認できない。"
        "事前確率で割ると、平均ではargmaxに負ける。",
    )
    def full_correction_overshoots(self) -> Iterator[Check]:
        for model in MODELS:
            gain = self.gain("weights", model=model)
            yield includes(self.label(model, "weights", "macro_f1", "gain"), gain, 0)
            what = self.label(model, "priors", "macro_f1", "gain")
            yield below(what, self.gain("priors", model=model).mean, 0)

    @claim(
        "For balanced accuracy, dividing by the priors gains with both models, and no difference from our "
        "rule is confirmed.",
        "バランス精度は、どちらのモデルでも事前確率で割るだけで改善し、choose_ruleとの差は確認できない。",
    )
    def priors_suit_balanced_accuracy(self) -> Iterator[Check]:
        for model in MODELS:
            gain = self.gain("priors", column="macro_recall", model=model)
            yield from self.shown_above(self.label(model, "priors", "macro_recall", "gain"), gain, 0)
            lead = self.gain(OURS, "priors", "macro_recall", model)
            yield includes(self.label(model, self.minus(OURS, "priors"), "macro_recall"), lead, 0)

    @claim(
        "One tuned power gains more macro-F1 on average than one tuned number a class, and gets over half "
        "of our rule's gain.",
        "べき指数を1つ調整するほうが、クラスごとに数値を調整するより、マクロF1の平均の改善幅が大きい。"
        "その改善幅は、choose_ruleの半分を超える。",
    )
    def one_number_goes_far(self) -> Iterator[Check]:
        for model in MODELS:
            gains = {arm: self.gain(arm, model=model).mean for arm in RIVALS}
            for arm in ("offsets", "one-vs-rest"):
                yield below(self.label(model, arm, "gain"), gains[arm], gains["power"])
            yield above(self.label(model, "power", "gain"), gains["power"], gains[OURS] / 2)

    @claim(
        f"Over argmax of the same model, our rule's mean gain in macro-F1 is at least {SEARCH_TARGET} times "
        "the offset search's, with both models.",
        "同じモデルのargmaxに対するマクロF1の平均の改善幅は、どちらのモデルでも、"
        f"choose_ruleがオフセット探索の{SEARCH_TARGET}倍以上である。",
    )
    def rule_against_the_search(self) -> Iterator[Check]:
        for model in MODELS:
            for arm in (OURS, "offsets"):
                yield self.shown(self.label(model, arm, "gain"), self.gain(arm, "argmax-part", model=model))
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
        leads = [self.gain_at_size(size, OURS, "offsets").mean for size in SIZES]
        yield falling(self.label(self.minus(OURS, "offsets"), " → ".join(map(str, SIZES))), leads)
        fewest = f"{self.name('size')} {SIZES[0]}"
        yield self.confirmed_above(self.label(fewest, OURS, "gain"), self.gain_at_size(SIZES[0], OURS), 0)
        yield includes(self.label(fewest, "offsets", "gain"), self.gain_at_size(SIZES[0], "offsets"), 0)
        lead = self.gain_at_size(SIZES[0], OURS, "power")
        yield includes(self.label(fewest, self.minus(OURS, "power")), lead, 0)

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
            compare = self.confirmed_above if rule in (OURS, "power") else includes
            what = self.label(f"{self.name('kept')} {kept}", rule, "gain")
            yield compare(what, self.gain_with_rarest(kept, rule), 0)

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
        for dataset in DATASETS:
            yield above(self.label(dataset, "gain", "upper_bound"), self.gain_on(dataset).high, 0)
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
