"""Our glossary, and the reading of a lab's. The glossary page lists terms, and search knows their aliases."""

import re
import unicodedata
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from bench.errors import LabError
from bench.presentation.entries import read_entries
from bench.presentation.language import Language, Text


class Term(NamedTuple):
    name: Text
    meaning: Text
    aliases: tuple[str, ...] = ()
    reading: str = ""
    """The Japanese name in kana, for one that begins with kanji."""


def read_glossary(path: Path) -> dict[str, Term]:
    """An entry that is only text is the meaning of a term named as its key."""
    terms = {}
    for key, stated in read_entries(path).items():
        entry = stated if isinstance(stated, dict) else {"meaning": stated}
        if not entry.get("meaning") or entry.keys() - Term._fields:
            raise LabError(
                f"{path}: the term {key!r} needs a `meaning`, and may have `name`, `aliases` and `reading`."
            )
        aliases = entry.get("aliases") or ()
        terms[term_anchor(key)] = Term(
            Text.of(entry.get("name") or key),
            Text.of(entry["meaning"]),
            (aliases,) if isinstance(aliases, str) else tuple(aliases),
            entry.get("reading", ""),
        )
    return terms


def term_anchor(key: str) -> str:
    """No word of it ends in an underscore, which Markdown would read as emphasis.

    >>> term_anchor("Big O"), term_anchor("C++"), term_anchor("_a_")
    ('big-o', 'c_2b_2b', '_a_5f')
    """
    words = "-".join(key.lower().split())
    return re.sub(r"[^\w-]|_(?![^\W_])", lambda mark: f"_{ord(mark[0]):x}", words)


GLOSSARY = read_glossary(Path(__file__).with_suffix(".yml"))

_TO_HIRAGANA = {code: code - 0x60 for code in range(ord("ァ"), ord("ヶ") + 1)}
_SOUND_MARKS = str.maketrans("ぁぃぅぇぉっゃゅょ", "あいうえおつやゆよ", "\u3099\u309aー -")


def lab_glossary(templates: Path) -> dict[str, Term]:
    """The terms that a lab defines itself."""
    return read_glossary(templates / "glossary.yml")


def sorted_glossary(language: Language, terms: Mapping[str, Term] = GLOSSARY) -> dict[str, Term]:
    """From A to Z, and in Japanese then by reading, in the order of the syllabary."""

    def place(key: str) -> str:
        spelled = (language == "ja" and terms[key].reading) or terms[key].name.to(language)
        return unicodedata.normalize("NFD", spelled.casefold().translate(_TO_HIRAGANA)).translate(
            _SOUND_MARKS
        )

    return {key: terms[key] for key in sorted(terms, key=place)}
