"""A lab for any subject, and an article that builds as it stands."""

from collections.abc import Sequence
from datetime import date
from pathlib import Path

from bench.errors import LabError
from bench.experiments.lab import Lab
from bench.experiments.lab_file import LAB_FILE
from bench.presentation.language import Language, Text
from bench.scaffold.files import STARTERS, common_files, lab_entries, starter, study_name, toml
from bench.scaffold.publishing import HOW_TO_PUBLISH

_EXAMPLE = "example"
_TITLE = Text("How many throws does a die need?", "サイコロは何回振ればよいか")
_CLAIM = Text("More throws lower the error.", "振る回数を増やすと、誤差は小さくなる。")


def blank_lab(folder: Path, languages: Sequence[Language]) -> dict[str, str]:
    return {
        LAB_FILE: "\n".join(lab_entries(folder, languages)) + "\n",
        "README.md": starter(STARTERS / "readme.txt", LANGUAGE=languages[0], PUBLISH=HOW_TO_PUBLISH[False]),
        **common_files(),
        **_article(_EXAMPLE, _TITLE, "studies", languages[:1]),
    }


def new_article(lab: Lab, wanted: str) -> dict[str, str]:
    """In the lab's first language, which stands in for the others. Our own site requires all of its own."""
    if not (name := study_name(wanted, lab.languages)):
        raise LabError(
            f"An article cannot be named {wanted!r}. The name becomes its address, so use a to z, "
            "digits and hyphens, and no name that the site has already, such as index or data."
        )
    if name in lab.studies:
        raise LabError(
            f"The lab has a study {name} already, and `add` overwrites nothing. Choose another name."
        )
    has_number = any(map(str.isdigit, wanted))  # which the guards would take for a typed result
    title = Text("{{ fixed('" + wanted + "') }}" if has_number else wanted)
    if lab.is_ours:
        return _article(name, title, "bench/studies", lab.languages)
    return _article(name, title, "studies", lab.languages[:1])


def _article(name: str, title: Text, studies: str, languages: Sequence[Language]) -> dict[str, str]:
    first, *others = languages
    claim = ", ".join([toml(_CLAIM.to(first)), *(f"{each}={toml(_CLAIM.to(each))}" for each in others)])
    files = {
        f"{studies}/{name.replace('-', '_')}/experiment.py": starter(STARTERS / "experiment.txt", CLAIM=claim)
    }
    for language in languages:
        files[f"templates/{language}/{name}.md"] = starter(
            STARTERS / f"article.{'ja' if language == 'ja' else 'en'}.txt",
            TITLE=title.to(language),
            QUOTED=toml(title.to(language)),
            DATE=date.today().isoformat(),
        )
    return files
