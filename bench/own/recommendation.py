"""What a lab's records recommend: told by `run`, kept in its history, and fitted by `train`."""

from pathlib import Path

from bench.errors import LabError
from bench.experiments.catalog import Study
from bench.experiments.lab import Lab
from bench.experiments.records import RecordsError, read_records
from bench.experiments.status import status_of
from bench.files import write_whole
from bench.own.findings import Findings
from bench.own.findings.changes import history_file, history_text, read_history
from bench.own.rows import OwnData
from bench.presentation.names import capitalised
from bench.presentation.numbers import interval, num


def studies_the_file(study: Study) -> bool:
    """Whether it is the study that `new --from` writes, and not a question of the owner's."""
    fits = study.fits.get("scores") if "classes" in study.experiment.tables else None
    return bool(fits and isinstance(fits[0].data, OwnData))


def current_findings(root: Path) -> Findings:
    """Those of the lab at or above `root`."""
    lab = Lab.find(start=root)
    study = next(filter(studies_the_file, lab.studies.values()), None)
    if study is None:
        raise LabError("This is no lab of a data file. Make one with `imbalance-lab new DIR --from FILE`.")
    if not (status := status_of(study, lab.data)).current:
        raise LabError(f"The lab's findings are not current. {status.reason} Run `imbalance-lab run`.")
    return Findings(study, read_records(study.name, lab.data), "en")


def remember(study: Study, folder: Path) -> Findings | None:
    """Adds the records in the folder to the history, if they are the findings of this study's design."""
    if not studies_the_file(study):
        return None
    try:
        records = read_records(study.name, [folder])
    except RecordsError:
        return None
    if records.manifest.fingerprint != study.fingerprint:
        return None
    findings, path = Findings(study, records, "en"), history_file(folder, study.name)
    history = read_history(path)
    earlier = history[:-1] if history and history[-1].checksum == findings.snapshot.checksum else history
    write_whole(path, history_text([*earlier, findings.snapshot]).encode())
    return findings


def news(r: Findings) -> list[str]:
    """The lines that `run` prints."""
    if not r.recommends:
        lines = [f"No model is recommended. {r.why_no_model}"]
    else:
        threshold = "" if r.classes else f", at a threshold of {r.rounded(r.threshold)}"
        lines = [
            f"Recommended: {r.called(r.best)}{threshold}.",
            f"Expected {r.metric}: {interval(r.expected(), 3, num)}.",
        ]
        if r.final().get("lacking"):
            lines.append(
                f"These rows cannot promise a {r.objective} of {r.goal.target}. The site says what they can."
            )
    lines += [f"Warning: {name!r} alone all but tells the class. It may be a leak." for name in r.giveaways]
    if r.previous:
        lines.append(f"The data file has changed since the run of {r.previous.date}:")
        for what, before, now in (each.values() for each in r.changes_table()):
            lines.append(
                f"  {capitalised(what)}: " + (f"{now}, as before" if before == now else f"{before} -> {now}")
            )
        lines.append(f"Conclusions that flipped: {len(r.flips) or 'none'}.")
    return lines
