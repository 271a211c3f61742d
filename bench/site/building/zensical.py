"""Zensical runs no hooks, so the rendered pages are written to a folder for it to build."""

import re
import shutil
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from urllib.parse import quote

import yaml
from pathspec import GitIgnoreSpec

from bench.errors import LabError
from bench.site.building.edition import Edition, Prepared
from bench.site.render import Content, as_bytes

VERSION = "0.1.6"
_COLOUR = re.compile(r"\x1b\[[\d;]*m")
_ADDRESS_IN_HTML = re.compile(
    r"""(?s:(`+).+?\1)  # code stays as it is
    | (?P<before> <\w[^<>]*?\s(?:href|src)=["'] ) (?![#/?"']|[\w+.-]+:)""",
    re.VERBOSE,
)
_NEVER_PUBLISHED = ".*\n/templates/"


def build_edition(edition: Edition, site_dir: Path) -> None:
    """Build one language into `site_dir`, adding what is wrong to the edition's problems."""
    root, settings = edition.lab.root, _read_settings(edition.lab.root / "mkdocs.yml")
    address = edition.site_url or settings.get("site_url")
    edition.site_url = address and f"{address.rstrip('/')}/"
    prepared = edition.prepare(_written(root / settings.get("docs_dir", "docs"), settings))
    if edition.problems:
        return
    with TemporaryDirectory() as name:  # it passes over a hidden folder, such as the build's own
        folder, config = Path(name), Path(name, "mkdocs.yml")
        for path, content in prepared.files.items():
            (folder / "docs" / path).parent.mkdir(parents=True, exist_ok=True)
            (folder / "docs" / path).write_bytes(as_bytes(_rebased(path, content)))
        shutil.copytree(root / settings["theme"]["custom_dir"], folder / "theme")
        stated = yaml.dump(_settings_for(edition, prepared, settings), allow_unicode=True, sort_keys=False)
        config.write_text(stated, encoding="utf-8")
        command = [sys.executable, "-m", "zensical", "build", "--strict", "--config-file", str(config)]
        done = subprocess.run(command, capture_output=True, encoding="utf-8", errors="replace")
        if done.returncode:
            said = _COLOUR.sub("", done.stdout + done.stderr).strip()
            edition.problems.append(f"Zensical could not build the {edition.language} pages:\n{said}")
            return
        (folder / "site" / "search.json").unlink(missing_ok=True)  # the empty index of its own search
        shutil.move(folder / "site", site_dir)
    edition.finish(site_dir)


def _rebased(path: str, content: Content) -> Content:
    """In a page's HTML, Zensical reads an address from the Markdown file, and not from the built page."""
    name = Path(path).stem
    if not path.endswith(".md") or name in ("index", "README"):
        return content
    return _ADDRESS_IN_HTML.sub(
        lambda found: found[0] + f"{quote(name)}/" * bool(found["before"]), str(content)
    )


def _read_settings(path: Path) -> dict[str, Any]:
    if not find_spec("zensical"):
        raise LabError(f"Zensical is not installed. Run `pip install zensical=={VERSION}`.")
    from zensical.config import _yaml_load  # its public reader gives settings that it cannot read again

    with path.open(encoding="utf-8") as file:
        return _yaml_load(file)


def _written(docs: Path, settings: dict[str, Any]) -> dict[str, Path]:
    patterns = "\n".join(
        [_NEVER_PUBLISHED, *(settings.get(key) or "" for key in ("exclude_docs", "draft_docs"))]
    )
    excluded = GitIgnoreSpec.from_lines(patterns.splitlines())
    files = {path.relative_to(docs).as_posix(): path for path in sorted(docs.rglob("*")) if path.is_file()}
    return {name: path for name, path in files.items() if not excluded.match_file(name)}


def _settings_for(edition: Edition, prepared: Prepared, settings: dict[str, Any]) -> dict[str, Any]:
    theme = settings["theme"] | {"custom_dir": "theme", "language": edition.language, "variant": "classic"}
    extensions: dict[str, Any] = {}
    for each in settings["markdown_extensions"]:
        extensions |= each if isinstance(each, dict) else {each: {}}
    for name, options in prepared.markdown_extensions.items():
        extensions[name] = (extensions.get(name) or {}) | options
    return {key: value for key, value in settings.items() if key not in ("hooks", "watch")} | {
        "site_name": edition.lab.title.to(edition.language),
        "site_url": edition.url,
        "docs_dir": "docs",
        "site_dir": "site",
        "nav": prepared.nav,
        "theme": theme,
        "markdown_extensions": [{name: options} for name, options in extensions.items()],
        "plugins": [{"search": {"enabled": False}}],  # ours knows the glossary, and how to match Japanese
        "extra": settings["extra"] | {"lab": prepared.theme_values | {"search_dialog": True}},
    }
