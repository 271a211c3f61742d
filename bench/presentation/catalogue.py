"""The engine's own words. They are written in English, and each other language has one catalogue."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from difflib import get_close_matches
from functools import cache
from importlib.metadata import distribution
from pathlib import Path

from bench.errors import LabError
from bench.presentation.entries import read_entries
from bench.presentation.language import Language

CATALOGUES = Path(__file__).with_name("catalogues")
LAB_CATALOGUE = "words.yml"
_GAP = re.compile(r"%.?")


@dataclass(frozen=True)
class Catalogue:
    """Call it with the English. What no catalogue translates stays in English.

    >>> Catalogue("ja")("Glossary"), Catalogue("de")("Glossary")
    ('用語集', 'Glossary')
    """

    language: Language
    supplied: Mapping[str, str] = field(default_factory=dict)
    """The lab's translations, which come before ours."""

    def __call__(self, en: str, ja: str | None = None) -> str:
        """A study may give its Japanese in place."""
        if en in self.supplied:
            return self.supplied[en]
        return ja if ja is not None and self.language == "ja" else _ours(self.language).get(en, en)

    @classmethod
    def read(cls, language: Language, templates: Path) -> "Catalogue":
        path = templates / language / LAB_CATALOGUE
        supplied = {en: words for en, words in read_entries(path).items() if words}
        for en, words in supplied.items():
            if not isinstance(words, str):
                raise LabError(f"{path}: the translation of {en!r} must be text. Put it in quotes.")
            if re.search("%[sd]", en) and _GAP.findall(words.replace("%%", "")) != _GAP.findall(en):
                gaps = " and ".join(_GAP.findall(en))
                raise LabError(f"{path}: the translation of {en!r} must keep {gaps}, and have no other %.")
        return cls(language, supplied)


def check_language(code: object) -> Language:
    """Refuses a code that the theme has no words for."""
    known = _material_languages()
    if code not in known:
        spelled = {each.lower(): each for each in known}
        near = [spelled[each] for each in get_close_matches(str(code).lower(), spelled, cutoff=0.5)]
        hint = f"The nearest: {', '.join(near)}. " if near else ""
        raise LabError(f"There is no language {code!r}. {hint}All: {', '.join(known)}.")
    return str(code)


@cache
def _material_languages() -> list[Language]:
    folder = distribution("mkdocs-material").locate_file("material/templates/partials/languages")
    return sorted(path.stem for path in Path(str(folder)).glob("*.html"))


@cache
def _ours(language: Language) -> dict[str, str]:
    return read_entries(CATALOGUES / f"{language}.yml")
