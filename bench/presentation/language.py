"""Languages, and one thing said in several."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, TypeAlias

Language: TypeAlias = str
"""A code as Material for MkDocs spells it, such as `de` or `pt-BR`."""

LANGUAGES: tuple[Language, ...] = ("ja", "en")
"""Those of our own site, and of the reports on predictions."""


@dataclass(frozen=True, init=False)
class Text:
    """One thing, said in one language or more. The first words stand in for any translation that it lacks.

    >>> greeting = Text("Hello", "こんにちは", pt_BR="Olá")
    >>> greeting.to("ja"), greeting.to("pt-BR"), greeting.to("de")
    ('こんにちは', 'Olá', 'Hello')
    """

    first: str
    translations: tuple[tuple[Language, str], ...]

    def __init__(self, first: str | None = None, /, ja: str | None = None, **others: str) -> None:
        given = {code.replace("_", "-"): words for code, words in others.items()}
        given |= {} if ja is None else {"ja": ja}
        if first is None:
            first = given.pop("en") if "en" in given else next(iter(given.values()), "")
        object.__setattr__(self, "first", first)
        object.__setattr__(self, "translations", tuple(sorted(given.items())))

    @classmethod
    def of(cls, stated: Any) -> "Text":
        """From words for every language, a pair of English and Japanese, or words by language."""
        if isinstance(stated, Text):
            return stated
        if isinstance(stated, Mapping):
            return cls(**{code: str(words) for code, words in stated.items()})
        return cls(*stated) if isinstance(stated, tuple | list) else cls(str(stated))

    def to(self, language: Language) -> str:
        return dict(self.translations).get(language, self.first)

    @property
    def spellings(self) -> list[str]:
        """In every language that it has."""
        return list(dict.fromkeys([self.first, *(words for _, words in self.translations)]))
