"""HTML as the Markdown that GitHub, Hugo, Zenn and Qiita all read: CommonMark, tables and footnotes.

It holds no HTML, which Hugo and Zenn drop, and no line break in a paragraph, which Zenn and Qiita show.
"""

import re
from collections.abc import Callable
from unicodedata import category

from bs4 import Tag
from markdownify import MarkdownConverter

_SPECIAL = re.compile(r"[\\*`$~]|<(?=\S)|&(?=#?\w+;)|(?<![^\W_])_|_(?![^\W_])|\](?=[(\[:])|(?<=\[)\^")
_OPENS_A_BLOCK = re.compile(r"^(\d+(?=[.)](?: |$))|(?=[-+] |#+ |>|:::))", re.MULTILINE)


class PlainMarkdown(MarkdownConverter):
    def __init__(self, formula: Callable[[str, bool], str]) -> None:
        """`formula` writes TeX, given whether it stands on a line of its own."""
        super().__init__(heading_style="atx", bullets="-", wrap=True, wrap_width=None)
        self._formula = formula

    def escape(self, text: str, parent_tags: set[str]) -> str:
        return _SPECIAL.sub(r"\\\g<0>", text)

    def convert_p(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        text = text if el.select("math[display=block]") else _OPENS_A_BLOCK.sub(r"\1\\", text.strip())
        return f" {text} " if "_inline" in parent_tags else f"\n\n{text.strip()}\n\n"

    convert_figcaption = convert_p

    def convert_math(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        if el.get("display") == "block" and "_inline" not in parent_tags:
            return f"\n\n{self._formula(str(el['alttext']), True)}\n\n"
        return _spaced(el, self._formula(str(el["alttext"]), False), always=True)

    def convert_strong(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return text if "_noformat" in parent_tags else _emphasis(el, text, "**")

    def convert_em(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return text if "_noformat" in parent_tags else _emphasis(el, text, "*")

    convert_b, convert_i = convert_strong, convert_em

    def convert_summary(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        """A fold is opened out, under its title."""
        return f"\n\n{text.strip()}\n\n" if el.h3 else f"\n\n**{text.strip()}**\n\n"

    convert_dt = convert_summary

    def convert_dd(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return f"\n\n{text.strip()}\n\n"

    def convert_pre(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        code = el.code or el
        names = (name for name in code.get_attribute_list("class") if name.startswith("language-"))
        fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
        title = el.get("title") or code.get("title")
        block = f"{fence}{next(names, '').removeprefix('language-')}\n{text.rstrip()}\n{fence}"
        return f"\n\n{self.escape(str(title), parent_tags)}\n\n{block}\n\n" if title else f"\n\n{block}\n\n"

    def convert_table(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        headers = el.select("tr")[0].select("th, td")
        is_number = (
            "number" in each.get_attribute_list("class") or "right" in str(each.get("style"))
            for each in headers
        )
        head, _, body = text.strip().partition("\n")
        return f"\n\n{head}\n|{''.join(' ---: |' if each else ' --- |' for each in is_number)}\n{body}\n\n"

    def convert_tr(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return f"|{text}\n"

    def convert_td(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        cell = " ".join(text.split()).replace("|", "\\|")
        return f" {cell} |" + " |" * (int(str(el.get("colspan", "1"))) - 1)

    convert_th = convert_td

    def convert_note_mark(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return f"[^{el['name']}]"

    def convert_note(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return f"\n\n[^{el['name']}]: {' '.join(text.split())}\n\n"


def _emphasis(el: Tag, text: str, mark: str) -> str:
    if not text.strip():
        return text
    before, after = (" " if end.isspace() else "" for end in (text[0], text[-1]))
    return before + _spaced(el, f"{mark}{text.strip()}{mark}", always=False) + after


def _spaced(el: Tag, written: str, *, always: bool) -> str:
    """CommonMark leaves **「重要」**です as typed, as GitHub does a formula that touches a letter."""
    inside = el.get_text().strip() or " "

    def gap(own: str, neighbour: str) -> str:
        needed = always or category(own)[0] in "PS"
        return " " if needed and neighbour and (neighbour.isalnum() or (always and neighbour > "~")) else ""

    before, after = (each.get_text() if each else "" for each in (el.previous_sibling, el.next_sibling))
    return gap(inside[0], before[-1:]) + written + gap(inside[-1], after[:1])
