"""The threshold explorer: its place in a page, and the scores that its script loads."""

import json
from collections.abc import Mapping
from typing import Any

import pandas as pd
from jinja2 import Environment

from bench.decision import Objective
from bench.errors import LabError
from bench.presentation.names import capitalised

_RULES = ("default", "f1", "youden", "cost")
_LEAST_COST, _MOST_COST = 0.001, 1_000_000_000


def explorer_html(
    environment: Environment,
    scores: pd.DataFrame,
    *,
    static: str,
    share: float,
    model: str,
    names: Mapping[str, str] | None = None,
    rule: str | None = None,
    threshold: float | None = None,
    objective: str = "f1",
    **options: Any,
) -> str:
    """The explorer, opening on `share` and `model`, at `threshold` or else where `rule` puts it.

    `objective` and its `options`, as for `Objective`, give the curve and the costs. `static` stands in
    without JavaScript.
    """
    goal = Objective(objective, **options)
    miss_cost, false_alarm_cost = goal.flat_costs
    rule = rule or (objective if objective in _RULES else "f1")
    shares = sorted(scores["minority_share"].unique().tolist())
    recorded = set(scores["model"].unique())
    names = names or {key: key for key in sorted(recorded)}
    models = {key: capitalised(name) for key, name in names.items() if key in recorded}
    if share not in shares or model not in models:
        raise LabError(
            f"The explorer has no scores for share={share!r}, model={model!r}. "
            f"Choose a share from {shares} and a model from {list(models)}."
        )
    if rule not in _RULES or not _LEAST_COST <= miss_cost <= _MOST_COST:
        raise LabError(
            f"The explorer cannot open at rule={rule!r}, miss_cost={miss_cost!r}. "
            f"Choose a rule from {list(_RULES)} and a cost from {_LEAST_COST} to {_MOST_COST:,}."
        )
    return environment.get_template("shared/explorer.html").render(
        static=static,
        share=share,
        model=model,
        rule=rule if threshold is None else "own",
        threshold="" if threshold is None else json.dumps(float(threshold)),
        objective=objective,
        target="" if goal.target is None else f"{goal.target:.12g}",
        beta=f"{goal.beta or 1:.12g}",
        miss_cost=f"{miss_cost:.12g}",
        false_alarm_cost=f"{false_alarm_cost:.12g}",
        costs=(str(_LEAST_COST), str(_MOST_COST)),
        shares=shares,
        models=models,
        seed=scores["seed"].iloc[0],
    )


def explorer_files(scores: pd.DataFrame) -> dict[str, str]:
    """A file for each share and model, so that a reader loads only what they look at."""
    return {
        f"assets/scores/{model}-{share}.json": json.dumps(
            {str(part): _by_class(rows) for part, rows in run.groupby("part")}, separators=(",", ":")
        )
        for (share, model), run in scores.groupby(["minority_share", "model"])
    }


def _by_class(rows: pd.DataFrame) -> dict[str, list[float]]:
    """Where the table has a `weight`, one entry stands for that many rows."""
    lists = {}
    for name, label in (("positive", 1), ("negative", 0)):
        own = rows[rows["label"] == label].sort_values("score")
        lists[f"{name}s"] = own["score"].tolist()
        if "weight" in own:
            lists[f"{name}_weights"] = own["weight"].tolist()
    return lists
