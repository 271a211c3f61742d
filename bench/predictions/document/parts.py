"""What a document is made of. All of it is plain text, which each format escapes as it needs."""

import shlex
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from importlib.metadata import version
from pathlib import PurePath

from bench.messages import Message, Voice, spelled_out
from bench.predictions.document.figure import Figure
from bench.predictions.section import Section
from bench.presentation.language import Language
from bench.reading.conventions import number_text

Setting = str | float | Sequence[str] | None


@dataclass(frozen=True)
class Caution:
    code: str
    message: str
    link: str | None

    @classmethod
    def of(cls, message: Message, say: Voice) -> "Caution":
        return cls(message.key, say.say(message), say.link(message.key))

    @property
    def address(self) -> str | None:
        """The link, if it works from outside the site."""
        return self.link if self.link and self.link.startswith(("https://", "http://")) else None


@dataclass(frozen=True)
class Source:
    """A file that was read, and the SHA-256 of its bytes."""

    path: str
    sha256: str

    @property
    def name(self) -> str:
        """Without its folder, which is of no use to the report's reader and may be none of their business."""
        return PurePath(self.path).name


@dataclass(frozen=True)
class Document:
    """Set in this order. The first section is the decision, and `command` the arguments that repeat it all.

    A setting of None played no part, and is left out.
    """

    title: str
    language: Language
    sections: Sequence[Section]
    figures: Sequence[Figure] = ()
    warnings: Sequence[Caution] = ()
    settings: Mapping[str, Setting] = field(default_factory=dict)
    sources: Sequence[Source] = ()
    command: Sequence[str] = ()

    @property
    def say(self) -> Voice:
        return Voice(self.language, "shell")

    @property
    def record(self) -> list[tuple[str, str]]:
        """What it takes to repeat the result, as names and values."""
        files = [
            each
            for source in self.sources
            for each in ((self.say("doc_file"), source.name), ("SHA-256", source.sha256))
        ]
        used = [(_dashed(name), text) for name, value in self.settings.items() for text in _texts(value)]
        program = (self.say("doc_program"), f"imbalance-lab {version('imbalance-lab')}")
        return [(name, spelled_out(value)) for name, value in [*files, *used, program]]

    @property
    def command_text(self) -> str:
        return spelled_out(shlex.join(self.command))


def command_line(command: str, sources: Iterable[Source], options: Mapping[str, Setting]) -> list[str]:
    """The arguments that run a command in the folder of those files.

    >>> command_line("check", [Source("data/a.csv", "")], {"miss_cost": 5.0, "beta": None})
    ['imbalance-lab', 'check', 'a.csv', '--miss-cost=5']
    """
    files = [f"./{name}" if name[:1] == "-" and name != "-" else name for name in (s.name for s in sources)]
    flags = [f"--{_dashed(name)}={text}" for name, value in options.items() for text in _texts(value)]
    return ["imbalance-lab", command, *files, *flags]


def with_warnings(sections: Sequence[Section], warnings: Sequence[Caution], say: Voice) -> list[Section]:
    """The sections as a terminal shows them, with any warnings last."""
    listed = [
        line
        for each in warnings
        for line in [f"- {each.message}"] + [f"  {say('read_more')}: {each.link}"] * bool(each.link)
    ]
    return [*sections, *[Section(say("warnings"), listed, key="warnings")] * bool(listed)]


def _dashed(name: str) -> str:
    return name.replace("_", "-")


def _texts(value: Setting) -> list[str]:
    if value is None:
        return []
    if isinstance(value, str):
        return [value]
    return list(value) if isinstance(value, Sequence) else [number_text(float(value))]
