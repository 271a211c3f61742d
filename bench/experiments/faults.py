"""A mistake in a study's own code is told in one line that names the file and the line to look at."""

import pickle
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from bench.errors import LabError
from bench.sources.syntax import is_labs


def explain(error: BaseException, suspect: Path | None = None) -> str:
    """Blames the innermost line of the lab's own code that the error passed through, or else `suspect`."""
    frames = [(Path(frame.filename), frame.lineno) for frame in traceback.extract_tb(error.__traceback__)]
    if isinstance(error, SyntaxError) and error.filename:
        frames.append((Path(error.filename), error.lineno))
    own = [(file, line) for file, line in frames if _is_own(file)]
    cause = str(error) if isinstance(error, LabError) else f"{type(error).__name__}: {error}"
    if not own:
        return f"{suspect}: {cause}" if suspect else cause
    (first_file, first_line), (file, line) = own[0], own[-1]
    if isinstance(error, ModuleNotFoundError) and (file.parent / f"{error.name}.py").is_file():
        cause += f". For the file beside this one, write `from . import {error.name}`."
    if isinstance(error, FileNotFoundError) and suspect and suspect.name == "experiment.py":
        cause += ". To build without a data file, read it inside the function that uses it."
    caller = f" (called from {first_file.name}, line {first_line})" * (first_file != file)
    return f"{file}, line {line}{caller}: {cause}"


@contextmanager
def study_code(suspect: Path | None = None) -> Iterator[None]:
    """Whatever is raised inside comes out as a LabError, so that no command or server dies of it."""
    try:
        yield
    except (Exception, SystemExit) as error:
        raise LabError(explain(error, suspect)) from error


def require_sendable(value: object, what: str, advice: str) -> None:
    try:
        pickle.dumps(value)
    except (pickle.PicklingError, AttributeError, TypeError) as error:
        raise LabError(f"{what} cannot be sent to a worker: {error}. {advice}") from error


def _is_own(file: Path) -> bool:
    return file.suffix == ".py" and file.is_absolute() and is_labs(file)
