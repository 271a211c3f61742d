"""What the options ask of a rule, and which of them are only for a threshold."""

from bench.decision.multiclass.objective import RULE_OBJECTIVES, RuleObjective, rule_objective
from bench.errors import InputError
from bench.messages import RefusalError
from bench.predictions.loading import read_costs
from bench.predictions.loading.models.pairing import about
from bench.predictions.options import Options

_OF_TWO_CLASSES = {None: "macro-f1", "f1": "macro-f1", "youden": "balanced-accuracy"}
_ONLY_FOR_TWO = (
    *("target", "confidence", "beta", "prevalence", "baseline", "direction", "method"),
    *("miss_cost", "false_alarm_cost", "review_cost", "review_limit"),
)


def rule_goal(options: Options, classes: tuple[int | str, ...]) -> RuleObjective:
    if option := next((each for each in _ONLY_FOR_TWO if each in options.given), None):
        raise RefusalError("only_for_two", option=option)
    name = _OF_TWO_CLASSES.get(options.objective) or str(options.objective)
    if name not in RULE_OBJECTIVES:
        raise RefusalError("objective_of_two", name=[name])
    if options.costs is None:
        if name == "cost":
            raise RefusalError("needs_costs")
        return RuleObjective(name)
    if options.objective not in (None, "f1", "cost"):  # the default gives way to the costs
        raise RefusalError("needless_costs")
    with about(options.costs.name):
        sheet = options.costs.sheet(options.encoding)
    matrix = read_costs(sheet, classes)
    try:
        return rule_objective("cost", matrix, classes)
    except InputError:
        raise RefusalError("pointless_costs") from None
