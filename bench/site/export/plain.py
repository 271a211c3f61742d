"""HTML as the Markdown that GitHub, Hugo, Zenn and Qiita all read: CommonMark, tables and footnotes.

It holds no HTML, which Hugo and Zenn drop, and no line break in a paragraph, which Zenn and Qiita show.
"""

import re
from collections.abc import Callable
from itertools import count, product
from unicodedata import category

from bs4 import Tag
from markdownify import MarkdownConverter

_SPECIAL = re.compile(r"[\\*`$~]|<(?=\S)|&(?=#?\w+;)|(?<![^\W_])_|_(?![^\W_])|\](?=[(\[:])|(?<=\[)\^")
_OPENS_A_BLOCK = re.compile(r"^(\d+(?=[.)](?: |$))|(?=[-+] |#+ |>|:::))", re.MULTILINE)
_RAISED = str.maketrans("0123456789+-−", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻")
_LOWERED = str.maketrans("0123456789+-−", "₀₁₂₃₄₅₆₇₈₉₊₋₋")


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

    def convert_sup(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        """Dropping the tag would turn 10³ into 103."""
        small, mark = (_RAISED, "^") if el.name == "sup" else (_LOWERED, "\\_")
        return text.translate(small) if set(map(ord, text)) <= small.keys() else f"{mark}({text})"

    convert_sub = convert_sup

    def convert_img(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        alt = re.sub(r"[\[\]\\]", r"\\\g<0>", " ".join(str(el.get("alt", "")).split()))
        title = str(el.get("title", "")).replace('"', '\\"')
        return f"![{alt}]({el.get('src', '')}" + (f' "{title}")' if title else ")")

    def convert_summary(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        """A fold is opened out, under its title."""
        return f"\n\n{text.strip()}\n\n" if el.h3 else f"\n\n**{text.strip()}**\n\n"

    convert_dt = convert_summary

    def convert_dd(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return f"\n\n{text.strip()}\n\n"

    def convert_div(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        """The site's coloured code lies in one, with its title and any line numbers."""
        classes = el.get_attribute_list("class")
        if "highlight" not in classes or not el.code:
            return self.convert_dd(el, text, parent_tags)
        language = next((each for each in classes if each.startswith("language-")), "")
        title = "".join(self.escape(each.get_text(), parent_tags) for each in el.select("span.filename"))
        return f"\n\n{title}\n\n{_fenced(el.code.get_text(), language.removeprefix('language-'))}\n\n"

    def convert_pre(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return f"\n\n{_fenced(text, '')}\n\n"

    def convert_table(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        """`text` is its caption, since each cell keeps its own words."""
        rows = _grid(el)
        lines = [f"| {' | '.join(str(cell['written']) for cell in row)} |" for row in rows]
        if rows:
            lines.insert(1, f"| {' | '.join('---:' if _is_number(cell) else '---' for cell in rows[0])} |")
        return f"\n\n{text.strip()}\n\n" + "\n".join(lines) + "\n\n"

    def convert_tr(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return ""

    def convert_td(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        el["written"] = " ".join(text.split()).replace("|", "\\|")
        return ""

    convert_th = convert_td

    def convert_note_mark(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return f"[^{el['name']}]"

    def convert_note(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return f"\n\n[^{el['name']}]: {' '.join(text.split())}\n\n"


def _fenced(code: str, language: str) -> str:
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", code))])
    return f"{fence}{language}\n{code.rstrip()}\n{fence}"


def _grid(table: Tag) -> list[list[Tag]]:
    """A cell that spans several rows or columns stands in each, so that no value moves to another column."""
    rows: list[dict[int, Tag]] = [{} for _ in table.select("tr")]
    for top, row in enumerate(table.select("tr")):
        for cell in row.select("th, td"):
            left = next(column for column in count() if column not in rows[top])
            down, across = (int(str(cell.get(span) or 1)) for span in ("rowspan", "colspan"))
            for spanned, column in product(rows[top : top + down], range(left, left + across)):
                spanned[column] = cell
    return [[row[column] for column in sorted(row)] for row in rows if row]


def _is_number(header: Tag) -> bool:
    return "number" in header.get_attribute_list("class") or "right" in str(header.get("style"))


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
