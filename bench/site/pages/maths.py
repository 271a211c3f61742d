"""TeX between dollar signs becomes MathML, which browsers draw with no script or font of ours."""

import re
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
_CONVERTER = LatexToMathML(allow_unreliable_rendering=True, fancy_error=False)


def mathml(found: re.Match[str]) -> str:
    """The TeX stays in `alttext`. A formula that cannot be read becomes an `merror`, which fails a build."""
    tex = (found["display"] or found["inline"]).strip()
    source = _PERCENT.sub(r"\\%", tex)  # no comment here, since a formatted share has one
    try:
        formula = _CONVERTER.convert_with_local_state(source, displaystyle=bool(found["display"]))
    except LatexError as error:
        typed, reason = escape(tex), escape(str(error))
        return f'<math><merror data-tex="{typed}" title="{reason}"><mtext>{typed}</mtext></merror></math>'
    return formula.replace("<math", f'<math alttext="{escape(" ".join(source.split()))}"', 1)


class Maths(Extension):
    def extendMarkdown(self, md: Markdown) -> None:  # noqa: N802
        md.ESCAPED_CHARS.append("$")
        md.inlinePatterns.register(_InText(md), "maths", 185)  # after code, before escapes
        md.parser.blockprocessors.register(_OnItsOwn(md.parser), "maths", 79)  # before = makes a heading


class _InText(InlineProcessor):
    def __init__(self, md: Markdown) -> None:
        super().__init__("", md)
        self.compiled_re, self._stash = FORMULA, md.htmlStash

    def handleMatch(self, m: re.Match[str], data: str) -> tuple[str, int, int]:  # type: ignore[override]  # noqa: N802
        return self._stash.store(mathml(m)), m.start(), m.end()


class _OnItsOwn(BlockProcessor):
    def test(self, parent: Element, block: str) -> bool:
        return block.lstrip("\n").startswith("$$") and bool(FORMULA.fullmatch(block.strip()))

    def run(self, parent: Element, blocks: list[str]) -> None:
        formula = FORMULA.sub(mathml, blocks.pop(0).strip())
        SubElement(parent, "p").text = self.parser.md.htmlStash.store(formula)
