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
    fresh: Annotated[bool, Option("--fresh", help="Read no cached scores or records: refit it all.")] = False,
    cache: Cache = None,
    data: Data = None,
    scheduler: Scheduler = None,
) -> None:
    """Run the studies whose records are not current, and write their records.

    Each point is cached as it ends, so a run that is stopped goes on from there.
    """
    from bench.experiments.lab import Lab, output_folder
    from bench.experiments.records.store import recover
    from bench.experiments.running.plan import Tally
    from bench.experiments.running.rerun import rerun
    from bench.experiments.status import kept_for_want_of_data, status_of
    from bench.fitting.running.cache import ScoreCache
    from bench.fitting.running.runner import Runner
    from bench.site.pages.templates import missing_templates

    started, folder, tally = time.perf_counter(), output_folder(data), Tally()
    stale = []
    for study in Lab.find().named(studies):
        recover(folder, study.name)
        if not fresh and status_of(study, [folder]).current:
            print(f"{study.name}: current")
        elif fresh and not studies and (absent := kept_for_want_of_data(study, folder)):
            print(f"{study.name}: not run, since {absent} is not here. Its records are kept.")
        else:
            stale.append(study)
    if stale:
        from bench.own.history import news, remember

        for missing in missing_templates(Lab.find(), [study.name for study in stale]):
            print(f"Note: {missing} The site cannot be built without it.", file=sys.stderr, flush=True)
        cache = Lab.find(cache=cache).cache
        require_writable(folder, "--data")
        require_writable(cache, "--cache")
        runner = Runner(ScoreCache(cache), fresh, jobs, scheduler)
        for study in stale:
            remember(study, folder)
        with progress_bar("Fitting") as progress:
            for study in rerun(stale, folder, runner, tally, progress):
                print(f"{study.name}: records written to {folder}", flush=True)
                if findings := remember(study, folder):
                    print(*news(findings), sep="\n", flush=True)
    print(f"{tally.fitted} fitted, {tally.cached} from the cache, in {time.perf_counter() - started:.1f} s")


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
    from bench.experiments.running.rerun import require_packages
    from bench.experiments.running.rounding import explained_by_rounding
    from bench.experiments.running.verify import TOLERANCE, compare_refit, refit, sample_runs
    from bench.experiments.status import current_records
    from bench.fitting.running.runner import Runner

    chosen = Lab.find().named(studies)
    require_packages(chosen)
    tolerance = TOLERANCE if tolerance is None else tolerance
    records = {study: current_records(study, record_folders(data)) for study in chosen}
    runs = {study: sample_runs(study, sample) for study in chosen}
    with progress_bar("Refitting") as progress:
        runner = Runner(jobs=jobs, scheduler=scheduler)
        refitted = refit([each for study in chosen for each in runs[study]], runner, progress)
    differing = []
    for study in chosen:
        differences = list(compare_refit(study, records[study], refitted, tolerance))
        verdict = f"{len(differences)} values differ" if differences else "all agree"
        own = {run: refitted[run] for run in runs[study]}
        if differences and explained_by_rounding(study, records[study], own, tolerance, runner):
            verdict += ", each by no more than rounding moves that fit"
        elif differences:
            differing.append(study.name)
        print(f"{study.name}: {len(runs[study])} runs refitted, {verdict} (tolerance {tolerance:g})")
        for each in differences[:_DIFFERENCES_SHOWN]:
            print(f"  {each.file}: {each.run}: {each.column} recorded {each.recorded}, refitted {each.fresh}")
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
