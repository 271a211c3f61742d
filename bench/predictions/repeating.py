"""What it takes to repeat a result: its files, its settings, and the command that gives them again."""

from collections.abc import Mapping, Sequence

from bench.decision.rows.labels import number_text
from bench.messages import Voice, spelled_out
from bench.predictions.options import File

Setting = str | float | Sequence[str] | File | None


def record(files: Sequence[File], settings: Mapping[str, Setting], say: Voice) -> list[tuple[str, str]]:
    """As names and values. A setting of None played no part, and is left out."""
    from importlib.metadata import version  # slow to load, and only a saved report needs it

    entries = []
    for file in _all_files(files, settings):
        entries += [(say("doc_file"), file.short_name), ("SHA-256", file.checksum())]
    entries += [(say.plain_name(name), text) for name, each in settings.items() for text in _texts(each)]
    entries.append((say("doc_program"), f"imbalance-lab {version('imbalance-lab')}"))
    return [(name, spelled_out(value)) for name, value in entries]


def command_line(command: str, files: Sequence[File], settings: Mapping[str, Setting]) -> list[str]:
    """The arguments for the folder that holds the files, and none if it could not hold them all.

    >>> command_line("check", [File("data/a.csv", b"")], {"miss_cost": 5.0, "beta": None})
    ['imbalance-lab', 'check', 'a.csv', '--miss-cost=5']
    """
    read = _all_files(files, settings)
    have_own_names = len({each.short_name for each in read}) == len({each.name for each in read})
    if not (have_own_names and all(each.is_saved for each in read)):
        return []
    names = [f"./{each.short_name}" if each.short_name[:1] == "-" else each.short_name for each in files]
    flags = [f"--{name.replace('_', '-')}={text}" for name, each in settings.items() for text in _texts(each)]
    return ["imbalance-lab", command, *names, *flags]


def _all_files(files: Sequence[File], settings: Mapping[str, Setting]) -> list[File]:
    return [*files, *(each for each in settings.values() if isinstance(each, File))]


def _texts(setting: Setting) -> list[str]:
    """As it would be typed, once for each time that its option is given."""
    if setting is None:
        return []
    if isinstance(setting, str | File):
        return [setting.short_name if isinstance(setting, File) else setting]
    return list(setting) if isinstance(setting, Sequence) else [number_text(float(setting))]
