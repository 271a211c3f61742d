"""Which model, remedy and threshold suit these rows? lab.toml says how the file is read."""

from bench.experiments.design import Experiment, cross
from bench.fitting import Fit, Model
from bench.own import read_problem

PROBLEM = read_problem(__file__)

# Any scikit-learn estimator or pipeline can join. Import it, and add a line such as
#     Model("svm", make=SVC(C=10), inputs="scaled", title="SVM"),
# With inputs="raw" it gets the columns as a data frame, by their names.
MODELS = [
    Model("logistic"),
    Model("lightgbm-regularised"),
]
REMEDIES = ["none", "weights", "smote"]

BY_NAME = {model.name: model for model in MODELS}


def fit(seed: int, model: str, remedy: str) -> Fit:
    return PROBLEM.fit(seed, BY_NAME[model], remedy)


POINTS = cross(seed=PROBLEM.seeds, model=BY_NAME, remedy=REMEDIES)
EXPERIMENT = Experiment(revision=1, runs=PROBLEM.runs(POINTS, fit), further=PROBLEM.further(BY_NAME, fit))
