"""TeX between dollar signs becomes MathML, which browsers draw with no script or font of ours."""

import re
from functools import lru_cache
from html import escape
from xml.etree.ElementTree import Element, SubElement

from markdown import Markdown
from markdown.blockprocessors import BlockProcessor
from markdown.extensions import Extension
from markdown.inlinepatterns import InlineProcessor
from math_core import LatexError, LatexToMathML

FORMULA = re.compile(
    r"""
      (?<![\\$]) \$\$ (?P<display> (?:[^$\\`\x02]|\\.)+? ) \$\$ (?!\$)
    | (?<![\\$A-Za-z0-9]) \$ (?![\s$])                       # not US$5 or 5$
      (?=(?P<amount>\d)?)
      (?! \d[\d,.]*[kKMB]? (?: [,.;:)]?[\s/]+\(?[A-Za-z]{2} | [^\x00-\u2fff] ) )  # a price, then words
      (?P<inline> (?:[^$\\`\x02\n]|\\.|\n(?!\n))+? )
      (?<![\s(/]) \$ (?!\d) (?(amount)(?![A-Za-z\\]))        # nor the opening of a second price
    """,
    re.VERBOSE | re.DOTALL,
)
"""No space lies just inside either sign, and no digit follows the second. `\\$` is always a dollar."""

_PERCENT = re.compile(r"(?<!\\)%")
_BLOCKS = ("admonition", "def_list", "footnotes", "md_in_html", "pymdownx.details", "pymdownx.superfences")
"""The extensions that decide what is code."""
_CONVERTER = LatexToMathML(allow_unreliable_rendering=True, fancy_error=False)


class FormulaError(ValueError):
    def __init__(self, tex: str, fault: str) -> None:
        super().__init__(f"the formula `{tex}` cannot be read ({fault}). For a dollar sign, write \\$")
        self.tex = tex


def mathml(tex: str, *, display: bool = False) -> str:
    """The TeX stays in `alttext`. A percent sign is no comment here, since a formatted share has one."""
    source = _PERCENT.sub(r"\\%", tex.strip())
    try:
        formula = _CONVERTER.convert_with_local_state(source, displaystyle=display)
    except LatexError as error:
        raise FormulaError(tex.strip(), str(error)) from error
    return formula.replace("<math", f'<math alttext="{escape(" ".join(source.split()))}"', 1)


class Maths(Extension):
    """A formula that cannot be read stays as typed, and is listed in `faults`."""

    def __init__(self) -> None:
        super().__init__()
        self.faults: list[FormulaError] = []

    def extendMarkdown(self, md: Markdown) -> None:  # noqa: N802
        self._stash = md.htmlStash
        md.ESCAPED_CHARS.append("$")
        md.inlinePatterns.register(_InText(self), "maths", 185)  # after code, before escapes
        md.parser.blockprocessors.register(
            _OnItsOwn(md, self), "maths", 79
        )  # before a line of = is a heading

    def stored(self, found: re.Match[str]) -> str | None:
        try:
            formula = mathml(found["display"] or found["inline"], display=bool(found["display"]))
        except FormulaError as fault:
            self.faults.append(fault)
            return None
        return self._stash.store(formula)


@lru_cache(maxsize=256)
def formula_faults(page: str) -> list[FormulaError]:
    """Those of a page of Markdown, outside its code."""
    maths = Maths()
    if FORMULA.search(page):
        Markdown(extensions=[*_BLOCKS, maths]).convert(page)
    return maths.faults


class _InText(InlineProcessor):
    def __init__(self, maths: Maths) -> None:
        super().__init__("")
        self.compiled_re, self._maths = FORMULA, maths

    def handleMatch(self, m: re.Match[str], data: str) -> tuple[str | None, int, int]:  # type: ignore[override]  # noqa: N802
        return self._maths.stored(m), m.start(), m.end()


class _OnItsOwn(BlockProcessor):
    def __init__(self, md: Markdown, maths: Maths) -> None:
        super().__init__(md.parser)
        self._maths = maths

    def test(self, parent: Element, block: str) -> bool:
        return block.lstrip("\n").startswith("$$") and bool(FORMULA.fullmatch(block.strip()))

    def run(self, parent: Element, blocks: list[str]) -> bool:
        found = FORMULA.fullmatch(blocks[0].strip())
        if stored := found and self._maths.stored(found):
            SubElement(parent, "p").text = stored
            del blocks[0]
        return bool(stored)
