"""What the tools say of a user's rows, in both languages.

The sentences are in each `wording.json` under `reading` and `predictions`. In one, `{name}` is a value and
`{@name}` is an option, which is spelled as its reader would give it.
"""

import json
import locale
import os
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from bench.errors import InputError

Surface = Literal["shell", "python", "page"]

WORDING: dict[str, dict[str, Any]] = defaultdict(dict)
for _package in ("reading", "predictions"):
    for _file in sorted(Path(__file__).with_name(_package).rglob("wording.json")):
        for _part, _entries in json.loads(_file.read_bytes()).items():
            WORDING[_part] |= _entries
SENTENCES = {
    key: sentence
    for part, entries in WORDING.items()
    if part not in ("options", "links")
    for key, sentence in entries.items()
}
_SLOT = re.compile(r"\{(@?\w+)\}")
_LONGEST_QUOTE = 80
_LONGEST_LIST = 12


@dataclass(frozen=True)
class Message:
    """A sentence not yet put into a language. Its values are given as to `dict`.

    Among them, a whole number is a count, a string is ready to print, and a list holds the user's own text,
    which is quoted and made harmless.
    """

    key: str
    values: Mapping[str, "Value"]

    def __init__(self, key: str, values: Mapping[str, "Value"] | None = None, **more: "Value") -> None:
        object.__setattr__(self, "key", key)
        object.__setattr__(self, "values", {**(values or {}), **more})

    @property
    def cause(self) -> "Message":
        """The message itself, without those around it that say which file or model it is about."""
        problem = self.values.get("problem")
        return problem.cause if isinstance(problem, Message) else self

    def option_in(self, slot: str) -> str | None:
        """The option that a slot of the sentence names, if it names one."""
        return str(self.values[slot]) if slot == "option" else slot[1:] if slot.startswith("@") else None


Value = int | str | list[str] | Message
Text = str | Message


class RefusalError(InputError):
    """Input that cannot be used. `Voice.say(error.message)` gives the reason in either language."""

    def __init__(self, key: str, **values: Value) -> None:
        self.message = Message(key, values)
        super().__init__(Voice("en", "shell").say(self.message))

    @property
    def options(self) -> list[str]:
        """Those that would settle it."""
        cause = self.message.cause
        named = map(cause.option_in, _SLOT.findall(SENTENCES[cause.key]["en"]))
        return list(dict.fromkeys(filter(None, named)))

    @property
    def choices(self) -> list[str]:
        """What the first of `options` could be."""
        values = self.message.cause.values
        listed = values.get("choices", values.get("candidates"))
        return listed if isinstance(listed, list) else []

    @property
    def command(self) -> str | None:
        """Another command that the files are meant for."""
        return "compare" if self.message.cause.key in ("test_is_other_model", "models_are_stacked") else None


@dataclass(frozen=True)
class Voice:
    """A language, and how options are named: as flags, as keywords, or on a page in plain words."""

    language: str
    surface: Surface

    def __call__(self, key: str, **values: Value) -> str:
        return self.say(Message(key, values))

    def say(self, message: Text) -> str:
        if isinstance(message, str):
            return message

        def fill(slot: re.Match[str]) -> str:
            if option := message.option_in(slot[1]):
                return self._option(option)
            value = message.values[slot[1]]
            if isinstance(value, list):
                return self._quote(value)
            return f"{value:,}" if isinstance(value, int) else self.say(value)

        sentence = _SLOT.sub(fill, SENTENCES[message.key][self.language])
        return re.sub(" (?=「)|(?<=」) ", "", sentence)  # these brackets bring their own space

    def plain_name(self, option: str) -> str:
        return str(WORDING["options"].get(option, {}).get(self.language, option))

    def article(self, key: str) -> str | None:
        """The place on our site that explains a warning, from the site's root."""
        place = WORDING["links"].get(key)
        return place and f"{'en/' if self.language == 'en' else ''}{place}"

    def _option(self, name: str) -> str:
        if self.surface == "page":
            return self._quote([self.plain_name(name)])
        usual = f"--{name.replace('_', '-')}" if self.surface == "shell" else f"`{name}`"
        return str(WORDING["options"].get(name, {}).get(self.surface, usual))

    def _quote(self, texts: Sequence[str]) -> str:
        quotes = [self("quoted", text=harmless(text)) for text in texts[:_LONGEST_LIST]]
        return self("comma").join(quotes + ["…"] * (len(texts) > _LONGEST_LIST))


@contextmanager
def speaking(language: str | None, surface: Surface) -> Iterator[Voice]:
    """A voice in that language or the locale's, in which a refusal is then raised too."""
    if language not in (None, "ja", "en"):
        raise InputError(f"There is no language {language!r}. Use 'ja' or 'en'.")
    say = Voice(language or local_language(), surface)
    try:
        yield say
    except RefusalError as error:
        raise InputError(say.say(error.message)) from None


def local_language() -> str:
    names = [*map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG")), locale.setlocale(locale.LC_CTYPE)]
    return "ja" if next(filter(None, names), "").lower().startswith("ja") else "en"


def harmless(text: str) -> str:
    """A user's text, cut short and `spelled_out`."""
    return spelled_out(text[:_LONGEST_QUOTE]) + "…" * (len(text) > _LONGEST_QUOTE)


def spelled_out(text: str) -> str:
    """The text with escapes for the characters that could steer a terminal."""
    return "".join(
        f"\\u{ord(each):04x}" if unicodedata.category(each) in ("Cc", "Cf", "Cs", "Zl", "Zp") else each
        for each in text
    )
