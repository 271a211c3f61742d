"""The commands that make and check records."""

import json
import sys
import time
from typing import Annotated

from typer import Argument, Option

from bench.cli.options import Cache, Data, Jobs, Scheduler, Studies
from bench.cli.progress import progress_bar
from bench.errors import LabError
from bench.files import require_writable

_DIFFERENCES_SHOWN = 20


def add(name: Annotated[str, Argument(metavar="NAME", help="The article's address, such as knn.")]) -> None:
    """Start an article: an experiment and a page, which build as they stand."""
    from bench.experiments.lab import Lab, require_checkout
    from bench.scaffold.blank import new_article
    from bench.scaffold.files import write_files

    root = require_checkout()
    files = new_article(Lab.find(), name)
    write_files(root, files)
    print(*(f"Wrote {root / file}" for file in files), sep="\n")
    print("Edit them, then:\n\n  imbalance-lab run\n  imbalance-lab build")


def run(
    studies: Studies = None,
    jobs: Jobs = None,
    fresh: Annotated[bool, Option("--fresh", help="Read no cached result or record: run it all.")] = False,
    cache: Cache = None,
    data: Data = None,
    scheduler: Scheduler = None,
) -> None:
    """Run the studies whose records are not current, and write their records.

    Each point is cached as it ends, so a run that is stopped goes on from there.
    """
    from bench.experiments.lab import Lab, output_folder
    from bench.experiments.records.store import recover
    from bench.experiments.running.rerun import rerun
    from bench.experiments.running.runner import Runner
    from bench.experiments.status import kept_for_want_of_data, status_of
    from bench.site.pages.templates import missing_templates

    started, folder, lab = time.perf_counter(), output_folder(data), Lab.find(cache=cache)
    chosen, stale = lab.named(studies), []
    runner = Runner(lab.cache, fresh, jobs, scheduler)
    for study in chosen:
        recover(folder, study.name)
        if not fresh and status_of(study, [folder]).current:
            print(f"{study.name}: current")
        elif fresh and not studies and (absent := kept_for_want_of_data(study, folder)):
            print(f"{study.name}: not run, since {absent} is not here. Its records are kept.")
        else:
            stale.append(study)
    if stale:
        from bench.own.recommendation import news, remember

        for missing in missing_templates(lab, [study.name for study in stale]):
            print(f"Note: {missing} The site cannot be built without it.", file=sys.stderr, flush=True)
        require_writable(folder, "--data")
        require_writable(lab.cache, "--cache")
        for study in stale:
            remember(study, folder)
        with progress_bar("Running") as progress:
            for study in rerun(stale, folder, runner, progress):
                print(f"{study.name}: records written to {folder}", flush=True)
                if findings := remember(study, folder):
                    print(*news(findings), sep="\n", flush=True)
    made = "fitted" if any(study.fits for study in stale or chosen) else "computed"
    seconds = time.perf_counter() - started
    print(f"{runner.computed} {made}, {runner.reused} from the cache, in {seconds:.1f} s")


def status(studies: Studies = None, data: Data = None) -> None:
    """Say of each study whether its records are current, changed, stale or unchecked, and why."""
    from bench.experiments.lab import Lab, record_folders
    from bench.experiments.status import status_of

    folders = record_folders(data)
    for study in Lab.find().named(studies):
        print(status_of(study, folders).told(study.name, folders[0]))


def verify(
    studies: Studies = None,
    sample: Annotated[int | None, Option(metavar="N", min=1, help="Refit only N runs a study.")] = None,
    tolerance: Annotated[
        float | None,
        Option(
            metavar="X", min=0, help="Default 0.001: absolute up to 1, relative above. Counts must be equal."
        ),
    ] = None,
    jobs: Jobs = None,
    data: Data = None,
    scheduler: Scheduler = None,
) -> None:
    """Refit, without the cache, and show where the records differ."""
    from bench.experiments.lab import Lab, record_folders
    from bench.experiments.running.rerun import require_runnable
    from bench.experiments.running.rounding import explained_by_rounding
    from bench.experiments.running.runner import Runner
    from bench.experiments.running.verify import TOLERANCE, compare_refit, sample_runs
    from bench.experiments.status import current_records

    chosen = Lab.find().named(studies)
    require_runnable(chosen)
    tolerance = TOLERANCE if tolerance is None else tolerance
    records = {study: current_records(study, record_folders(data)) for study in chosen}
    runs = {study: sample_runs(study, sample) for study in chosen}
    runner = Runner(jobs=jobs, scheduler=scheduler)
    with progress_bar("Verifying") as progress:
        every_run = [each for study in chosen for each in runs[study]]
        refitted = {each: rows for each, rows, _ in runner.run(every_run, progress)}
    differing = []
    for study in chosen:
        differences = list(compare_refit(study, records[study], refitted, tolerance))
        verdict = f"{len(differences)} values differ" if differences else "all agree"
        own = {run: refitted[run] for run in runs[study]}
        if differences and explained_by_rounding(study, records[study], own, tolerance, runner):
            verdict += ", each by no more than rounding moves that fit"
        elif differences:
            differing.append(study.name)
        again = "refitted" if study.fits else "repeated"
        print(f"{study.name}: {len(runs[study])} runs {again}, {verdict} (tolerance {tolerance:g})")
        for each in differences[:_DIFFERENCES_SHOWN]:
            print(f"  {each.file}: {each.run}: {each.column} recorded {each.recorded}, {again} {each.fresh}")
    if differing:
        raise LabError(
            "The refit differs from the records. "
            f"To replace them, run `imbalance-lab run --fresh {' '.join(differing)}`."
        )


def list_studies(as_json: Annotated[bool, Option("--json", help="As a JSON array.")] = False) -> None:
    """Print the names of the studies."""
    from bench.experiments.lab import Lab

    names = list(Lab.find().studies)
    print(json.dumps(names) if as_json else "\n".join(names))
