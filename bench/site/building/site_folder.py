"""The folder of the built site. A build replaces only what a build wrote, and does it whole or not at all."""

import json
import shutil
import signal
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from tempfile import mkdtemp

from filelock import FileLock, Timeout

from bench.errors import LabError
from bench.files import write_whole

BUILD_MARKER = ".imbalance-lab"
"""Lists the files that the last build wrote. In a site whose marker is empty, their origin is unknown."""

_WORKSHOP, _LOCK = ".building-", "lock"
_HOST_FILES = {"CNAME", "robots.txt"}


def refuse_foreign_folder(site_dir: Path) -> None:
    if not (site_dir / BUILD_MARKER).exists() and _files(site_dir) - _HOST_FILES:
        raise LabError(
            f"{site_dir} holds files that no earlier build wrote. "
            "Empty it, or choose another folder with --site-dir."
        )


def added_files(site_dir: Path) -> list[str]:
    """The files there that no build wrote, as far as is known."""
    written, unknown = _origins(site_dir)
    return sorted(_files(site_dir) - written - (unknown - _HOST_FILES))


def mark_as_built(site_dir: Path) -> None:
    _write_marker(site_dir, _files(site_dir), set())


@contextmanager
def workshop(site_dir: Path) -> Iterator[Path]:
    """A hidden folder inside `site_dir`, so that moving the site into place is only renaming."""
    _clear_abandoned_workshops(site_dir)
    undo = ExitStack()
    try:
        with _uninterrupted():
            if not site_dir.exists():
                site_dir.mkdir(parents=True)
                undo.callback(_remove_if_empty, site_dir)
            folder = Path(mkdtemp(prefix=_WORKSHOP, dir=site_dir))
            undo.callback(shutil.rmtree, folder, ignore_errors=True)
            undo.enter_context(FileLock(folder / _LOCK))
        yield folder
    finally:
        with _uninterrupted():
            undo.close()


def replace_site(site_dir: Path, new: Path, spare: Path) -> None:
    """Move the files of `new` into `site_dir`. Those that they replace wait in `spare`, in case one fails."""
    written, unknown = _origins(site_dir)
    present, coming = _files(site_dir), _files(new)
    needed = coming | {folder.as_posix() for name in coming for folder in Path(name).parents}
    if in_the_way := sorted(needed & present - written - unknown):  # a link to a folder is listed as a file
        raise LabError(
            f"No build wrote {site_dir / in_the_way[0]}, and this one would replace it. "
            f"Move it away. {site_dir} is as it was."
        )
    leaving = present & (written | coming)
    with _uninterrupted(), ExitStack() as undo:
        marker = site_dir / BUILD_MARKER
        if marker.exists():
            undo.callback(write_whole, marker, marker.read_bytes())
        else:
            undo.callback(marker.unlink, missing_ok=True)
        _write_marker(site_dir, written | coming, unknown)  # true at every step, should the process be killed
        for source, target, names in ((site_dir, spare, leaving), (new, site_dir, coming)):
            for name in sorted(names):
                undo.callback(_move_back, target, source, name)
                _move(source, target, name)
        _write_marker(site_dir, coming, unknown & present - coming)
        undo.pop_all()


def _move(source: Path, target: Path, name: str) -> None:
    (target / name).parent.mkdir(parents=True, exist_ok=True)
    (source / name).rename(target / name)
    for folder in Path(name).parents[:-1]:
        _remove_if_empty(source / folder)


def _move_back(source: Path, target: Path, name: str) -> None:
    if not (target / name).exists():  # or else the move never happened
        _move(source, target, name)


def _remove_if_empty(folder: Path) -> None:
    with suppress(OSError):
        folder.rmdir()


def _files(folder: Path) -> set[str]:
    """Hidden entries at the top, such as `.git`, are never a build's."""
    tops = list(folder.glob("[!.]*"))
    paths = (*tops, *(path for top in tops if not top.is_symlink() for path in top.rglob("*")))
    return {path.relative_to(folder).as_posix() for path in paths if path.is_symlink() or not path.is_dir()}


def _origins(site_dir: Path) -> tuple[set[str], set[str]]:
    """The files that a build wrote, and those of unknown origin, which it may replace but never removes."""
    try:
        listed = json.loads((site_dir / BUILD_MARKER).read_bytes())
        return set(listed["written"]), set(listed["unknown"])
    except FileNotFoundError:
        return set(), set()
    except (ValueError, LookupError, TypeError):
        return set(), _files(site_dir)


def _write_marker(site_dir: Path, written: set[str], unknown: set[str]) -> None:
    listed = {"written": sorted(written), "unknown": sorted(unknown)}
    write_whole(site_dir / BUILD_MARKER, json.dumps(listed, indent=0).encode())


def _clear_abandoned_workshops(site_dir: Path) -> None:
    """Those of builds that were killed. A build at work holds its lock."""
    for lock in site_dir.glob(f"{_WORKSHOP}*/{_LOCK}"):
        with suppress(Timeout), FileLock(lock, timeout=0):
            shutil.rmtree(lock.parent, ignore_errors=True)


@contextmanager
def _uninterrupted() -> Iterator[None]:
    """Ctrl-C, or a request to end, takes effect when the block is done."""
    heard: list[int] = []
    on_main_thread = threading.current_thread() is threading.main_thread()  # no other is interrupted
    numbers = (signal.SIGINT, signal.SIGTERM) if on_main_thread else ()
    handlers = {number: signal.signal(number, lambda number, _: heard.append(number)) for number in numbers}
    try:
        yield
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)
        if heard:
            signal.raise_signal(heard[0])
