"""The commands that make a lab's model and apply it."""

import sys
import warnings
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from bench.errors import LabError
from bench.files import require_writable


def train() -> None:
    """Fit the model that this lab recommends on all of its rows, and write model.joblib."""
    from bench.decision import InputWarning
    from bench.own.deployment.model import MODEL_FILE
    from bench.own.deployment.training import train_model
    from bench.own.recommendation import current_findings

    findings = current_findings(Path.cwd())
    with warnings.catch_warnings(record=True, action="ignore") as caught:
        warnings.simplefilter("default", InputWarning)
        model = train_model(findings)
    model.save(path := findings.problem.root / MODEL_FILE)
    for each in caught or []:
        print(f"Note: {each.message}", file=sys.stderr)
    name, remedy = findings.best
    with_remedy = "" if remedy == "none" else f" with the remedy {remedy}"
    print(f"Trained {name}{with_remedy} on {model.about['rows']:,} rows.")
    if not model.source.classes:
        print(
            f"It flags a row when its score for {model.source.positive!r} is at least {model.threshold_:.4g}."
        )
    print(f"Wrote {path}. Next:\n\n  imbalance-lab predict FILE --out scored.csv")


def predict(
    file: Annotated[
        Path, Argument(metavar="FILE", help="New rows, with the columns of the lab's file in any order.")
    ],
    out: Annotated[Path, Option(metavar="FILE.csv", dir_okay=False, help="Where to write the rows.")],
    model: Annotated[
        Path | None,
        Option(
            metavar="FILE", dir_okay=False, help="A model that you trust. Default: the lab's model.joblib."
        ),
    ] = None,
    encoding: Annotated[str | None, Option(metavar="NAME", help="The file's, such as cp932.")] = None,
) -> None:
    """Copy a file's rows, and add each one's score and flag, or with several classes its prediction."""
    from bench.own.deployment.model import find_model, load_model
    from bench.own.deployment.predicting import predict_file

    path = model or find_model(Path.cwd())
    fitted = load_model(path)
    data = path.parent / fitted.source.file
    if out.suffix.lower() != ".csv":
        raise LabError(f"The rows are written as CSV, so --out must end in .csv, unlike {out.name}.")
    if out.exists() and any(each.exists() and out.samefile(each) for each in (file, data)):
        raise LabError(f"{out} holds your own rows, and would be replaced. Name another file with --out.")
    require_writable(out.parent, "--out")
    outcome = predict_file(fitted, file, out, encoding)
    for note in (*outcome.notes, *fitted.changes_since_training(data)):
        print(f"Note: {note}", file=sys.stderr)
    rows, flagged = outcome.decisions.sum(), outcome.decisions[1]
    found = "" if fitted.source.classes else f", of which {flagged:,} ({flagged / rows:.1%}) are flagged"
    print(f"Wrote {rows:,} row{'s' * int(rows != 1)} to {out}{found}.")
