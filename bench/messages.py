"""What the tools say of a user's rows, in both languages. Each package keeps its own wording.json."""

import json
import os
import re
import unicodedata
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from bench.errors import InputError

WORDING: dict[str, dict[str, Any]] = defaultdict(dict)
for _package in ("reading", "predictions"):
    for _file in sorted(Path(__file__).with_name(_package).rglob("wording.json")):
        for _part, _entries in json.loads(_file.read_bytes()).items():
            WORDING[_part] |= _entries
SENTENCES = WORDING["report"] | WORDING["warnings"] | WORDING["refusals"] | WORDING["page"]
_LONGEST_QUOTE = 80
_LONGEST_LIST = 12


@dataclass(frozen=True)
class Message:
    """A sentence not yet put into a language.

    Among its values, a whole number is a count, a string is ready to print, and a list holds the user's
    own text, which is quoted and made harmless.
    """

    key: str
    values: Mapping[str, "Value"] = field(default_factory=dict)


Value = int | str | list[str] | Message


class RefusalError(InputError):
    """Input that the check cannot use. `Voice.say(error.message)` gives the reason in either language."""

    def __init__(self, key: str, **values: Value) -> None:
        self.message = Message(key, values)
        super().__init__(Voice("en", "shell").say(self.message))


@dataclass(frozen=True)
class Voice:
    """A language, and whether options are named for the "shell", for "python" or for that language's page."""

    language: str
    surface: str

    def __call__(self, key: str, **values: Value) -> str:
        return self.say(Message(key, values))

    def say(self, message: Message) -> str:
        def fill(slot: re.Match[str]) -> str:
            value = message.values.get(slot[1], slot[1])
            if isinstance(value, Message):
                return self.say(value)
            if isinstance(value, list):
                return self._quote(value)
            if slot[1] == "option" or slot[1].startswith("@"):
                return str(WORDING["options"][str(value).lstrip("@")][self.surface])
            return f"{value:,}" if isinstance(value, int) else value

        sentence = re.sub(r"\{(@?\w+)\}", fill, SENTENCES[message.key][self.language])
        return re.sub(" (?=「)|(?<=」) ", "", sentence)  # these brackets bring their own space

    def link(self, key: str) -> str | None:
        """The article that explains a warning, under IMBALANCE_LAB_SITE_URL when that is set."""
        if key not in WORDING["links"]:
            return None
        site = os.environ.get("IMBALANCE_LAB_SITE_URL", "").rstrip("/")
        return "/".join(filter(None, [site, "en" if self.language == "en" else "", WORDING["links"][key]]))

    def _quote(self, texts: Sequence[str]) -> str:
        quotes = [self("quoted", text=harmless(text)) for text in texts[:_LONGEST_LIST]]
        return self("comma").join(quotes + ["…"] * (len(texts) > _LONGEST_LIST))


def harmless(text: str) -> str:
    """A user's text, cut short and `spelled_out`."""
    return spelled_out(text[:_LONGEST_QUOTE]) + "…" * (len(text) > _LONGEST_QUOTE)


def spelled_out(text: str) -> str:
    """The text with escapes for the characters that could steer a terminal."""
    return "".join(
        f"\\u{ord(each):04x}" if unicodedata.category(each) in ("Cc", "Cf", "Cs", "Zl", "Zp") else each
        for each in text
    )
