"""Samples drawn as real rows are, from a population whose true metrics are known."""

from bench.experiments.design import Experiment, Simulation, cross
from bench.studies.methods import measures
from bench.studies.methods.populations import SAMPLINGS
from bench.studies.shared.protocol import MISS_COST

FEW, MANY = POSITIVES = (30, 300)

EXPERIMENT = Experiment(
    revision=2,
    runs=Simulation(
        points=cross(sampling=SAMPLINGS, positives=POSITIVES),
        measure=measures.measure,
        by=("statement",),
        settings={
            "minority_share": measures.POPULATION.share,
            "separation": measures.POPULATION.separation,
            "draws": measures.DRAWS,
            "draws_with_auto": measures.DRAWS_WITH_AUTO,
            **{f"{metric}-floor": target for metric, target in measures.FLOORS.items()},
            "confidence": measures.CONFIDENCE,
            "miss_cost": MISS_COST,
        },
        digits=4,
        columns=measures.COLUMNS,
    ),
)
