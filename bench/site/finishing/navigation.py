"""The site's menu, from the pages' front matter: `section`, `order`, and `nav` for a short name."""

from collections.abc import Mapping
from math import inf
from typing import Any

from bench.presentation.language import Language, Text

MANUAL = "manual/"

SECTIONS = {
    "start": Text("Start here", "はじめに"),
    "metrics": Text("Which metric?", "どの指標で測るか"),
    "thresholds": Text("Which threshold?", "しきい値をどう決めるか"),
    "remedies": Text("Which model or remedy?", "モデルと対策をどう選ぶか"),
    "beyond": Text("Several classes, and time", "多クラスと時間の変化"),
    "articles": Text("Articles", "記事"),
    "reference": Text("Reference", "資料"),
    "manual": Text("Manual", "マニュアル"),
}

Entry = str | dict[str, str]


def navigation(language: Language, pages: Mapping[str, Mapping[str, Any]]) -> list[dict[str, list[Entry]]]:
    """MkDocs's `nav` for `pages`, which maps each page's path to its front matter."""
    entries: dict[str, list[Entry]] = {section: [] for section in SECTIONS}
    for path in sorted(pages, key=lambda path: (pages[path].get("order", inf), path)):
        name = pages[path].get("nav")
        # Without a short name, MkDocs takes the page's title.
        entries[_section(path, pages[path])].append({str(name): path} if name else path)
    return [{SECTIONS[section].to(language): items} for section, items in entries.items() if items]


def _section(path: str, front_matter: Mapping[str, Any]) -> str:
    if path.startswith(MANUAL):
        return "manual"
    section = str(front_matter.get("section"))
    return section if section in SECTIONS else "articles"
