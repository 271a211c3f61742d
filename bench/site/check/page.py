"""What the build writes into the check page: where its Python is served, and the example with its result."""

import json
from pathlib import Path
from typing import NamedTuple

import pandas as pd

from bench.browser import Session
from bench.files import digest
from bench.presentation.language import Language
from bench.site.check.runtime import NoRuntimeError, package_archive, runtime_folder
from bench.site.macros import Macros

_FOLDER = "assets/python"
_EXAMPLE_OPTIONS = {"objective": ["f1"], "split": ["split"]}  # as the form gives them


class CheckPage(NamedTuple):
    has_runtime: bool
    json: str
    """Safe inside a script element."""


def check_page(macros: Macros, notices: list[str], scores: pd.DataFrame) -> CheckPage:
    """With an example from a study's `scores`. All languages share the runtime under the site's root."""
    root = "../" if macros.at_root else "../../"
    runtime = None
    try:
        served = _runtime_files(macros.lab.cache)
    except NoRuntimeError as error:
        notices.append(f"The check page has no Python runtime, so it cannot read a reader's file: {error}.")
    else:
        macros.files.update(served if macros.at_root else {})
        runtime = _for_the_worker(served, root)
    built = {"root": root, "runtime": runtime, "example": _example(scores, macros.language, root)}
    text = json.dumps(built, ensure_ascii=False, separators=(",", ":"))
    return CheckPage(runtime is not None, text.replace("<", "\\u003c"))


def _runtime_files(cache: Path) -> dict[str, Path | bytes]:
    """Named after their contents, so that a browser's cache never mixes two releases."""
    folder, package = runtime_folder(cache), package_archive()
    files: dict[str, Path | bytes] = {f"{folder.name}/{path.name}": path for path in sorted(folder.iterdir())}
    files[f"bench-{digest(package)[:12]}.zip"] = package
    return {f"{_FOLDER}/{name}": content for name, content in files.items()}


def _for_the_worker(served: dict[str, Path | bytes], root: str) -> dict[str, object]:
    libraries = next(name for name in served if name.endswith("libraries.zip"))
    *_, package = served
    fetched = (content for name, content in served.items() if not name.endswith(".mjs"))
    return {
        "folder": root + libraries.removesuffix("libraries.zip"),
        "archives": [root + libraries, root + package],
        "bytes": sum(each.stat().st_size if isinstance(each, Path) else len(each) for each in fetched),
    }


def _example(scores: pd.DataFrame, language: Language, root: str) -> dict[str, object]:
    rarest = scores.query("model == 'lightgbm' and minority_share == minority_share.min()")
    table = rarest[["label", "score", "part"]].rename(columns={"part": "split"})
    rows = table.to_csv(index=False, float_format="%.4g", lineterminator="\n")
    file = {"id": "example", "role": "rows", "kind": "example", "name": "example.csv", "size": len(rows)}
    request = {"files": [file], "options": _EXAMPLE_OPTIONS, "language": language, "site": root}
    reply = Session().answer(request, lambda _: rows.encode())
    return {"rows": rows, "options": _EXAMPLE_OPTIONS, "reply": reply}
