"""A template as its reader meets it: the typed words, with a mark wherever an expression prints."""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Iterator

from jinja2 import nodes

from bench.presentation.language import Language
from bench.presentation.locales import number_marks
from bench.site.pages.maths import FORMULA

RESULT, DIRECTION, CLAIM, SHARE, OTHER = "\ue000", "\ue001", "\ue002", "\ue003", "\ue004"

_MARKS_OF_CALLS = {"designed": SHARE} | dict.fromkeys(
    ("fixed", "install", "download", "name", "label", "sample", "conditions", "caller"), OTHER
)
_MARKS_OF_FILTERS = {"direction": DIRECTION, "versus": DIRECTION, "about": RESULT}
_TEXT_FILTERS = ("capitalised", "capitalize", "lower", "upper", "trim", "e", "safe")
_KEY = re.compile(r"[a-z][\w.-]*", re.ASCII)
_NOT_PROSE = re.compile(
    r"""
      ^[ ]*(```|~~~).*?^[ ]*\1                                    # code
    | (?<!`)`[-A-Za-z][^`\n]*`(?![A-Za-z])
    | \]\([^)]*\) | https?://[!-~]+ | \[\^[^\]]*\]                # links
    | \{[ ][^}\n]*\} | </?[a-z][^>\n]*>                           # attributes and tags
    """,
    re.VERBOSE | re.MULTILINE | re.DOTALL,
)
_FRONT_MATTER = re.compile(r"\s*---\n.*?^---$", re.MULTILINE | re.DOTALL)
# With the lines that continue it. Only these three are read as sentences.
_PLAIN_ENTRY = re.compile(r"^(?!(?:title|description|nav):)[\w-]+:.*(?:\n(?:[ ]|-[ ]).*)*", re.MULTILINE)
# A claim's mark follows the full stop of its sentence.
_SENTENCE_END = re.compile(
    rf"""
      (?: (?<!e\.g)(?<!i\.e)(?<!\bvs)(?<!\bal)\.(?=[\s*_"”){CLAIM}]) | [!?。] ) [*_"”)」]* (?:\s*{CLAIM})*
    | \n(?=[ ]*(?:\n | [-*+:|>][ ] | \d+\.[ ] | \#+[ ] | [a-z]+:[ ] | ---))
    | ^\#+[ ].*
    """,
    re.VERBOSE | re.MULTILINE,
)


class Prose:
    def __init__(self, template: nodes.Template, language: Language) -> None:
        self.language = language
        self.text = ""
        """Code, formulas, addresses, tags and settings are blanked out. Full-width digits are plain ones."""
        self.claims: dict[int, str] = {}
        """How each claim is cited, by the place of its mark."""
        self.selections: list[tuple[int, str, object]] = []
        """The place of each mark whose call has an argument such as `k=5`, with that name and value."""
        self._starts: list[int] = []
        self._lines: list[int] = []
        self._asides: list[nodes.Node] = []
        self._statement(template)
        for aside in self._asides:  # grows meanwhile
            self._add("\n\n", aside.lineno)
            (self._expression if isinstance(aside, nodes.Expr) else self._statement)(aside)
        self.typed = self.text
        self.whole = self.text = _with_english_marks(self.text, language)
        """With nothing blanked out. Its numbers have the marks of English, and those of `typed` do not."""
        if front := _FRONT_MATTER.match(self.text):
            self.text = _PLAIN_ENTRY.sub(_blank, front[0]) + self.text[front.end() :]
        self.text = _NOT_PROSE.sub(_blank, self.text)
        self.formulas = {
            each.start(): each["display"] or each["inline"] for each in FORMULA.finditer(self.text)
        }
        self.text = FORMULA.sub(_blank, self.text)

    def line(self, place: int) -> int:
        piece = bisect_right(self._starts, place) - 1
        return self._lines[piece] + self.text.count("\n", self._starts[piece], place)

    def sentences(self) -> Iterator[tuple[int, str]]:
        """Each with its place in the text."""
        start = 0
        for end in (*(match.end() for match in _SENTENCE_END.finditer(self.text)), len(self.text)):
            yield start, self.text[start:end]
            start = end

    def _add(self, text: str, line: int) -> None:
        self._starts.append(len(self.text))
        self._lines.append(line)
        self.text += unicodedata.normalize("NFKC", text)

    def _statement(self, node: nodes.Node) -> None:
        apart = isinstance(node, nodes.CallBlock | nodes.Macro | nodes.AssignBlock)
        self._add("\n\n" * apart, node.lineno or 1)
        for child in node.iter_child_nodes():
            if isinstance(node, nodes.Output):
                self._expression(child)
            elif isinstance(child, nodes.Expr):
                self._set_aside(child)
            elif isinstance(child, nodes.Macro | nodes.AssignBlock):  # it prints nothing where it stands
                self._asides.append(child)
            else:
                self._statement(child)
        self._add("\n\n" * apart, node.lineno or 1)

    def _expression(self, node: nodes.Node) -> None:
        match node:
            case nodes.TemplateData(data=text) | nodes.Const(value=str(text)):
                self._add(text, node.lineno)
            case nodes.Concat(nodes=parts):
                for part in parts:
                    self._expression(part)
            case nodes.CondExpr(expr1=first, expr2=second):
                for branch in filter(None, (first, second)):
                    self._expression(branch)
                    self._add(" ", node.lineno)
            case nodes.Filter(name=name, node=nodes.Node() as text) if name in _TEXT_FILTERS:
                self._expression(text)
            case nodes.Filter(name=name) if name in _MARKS_OF_FILTERS:
                self._add(_MARKS_OF_FILTERS[name], node.lineno)
            case nodes.Call(args=arguments) if called(node) == "claim":
                self.claims[len(self.text)] = str(getattr(arguments[0], "value", "")) if arguments else ""
                self._add(CLAIM, node.lineno)
            case nodes.Call(args=[key, *words]) if called(node) == "term":
                self._expression(words[0] if words else key)
            case nodes.Call() if called(node) in _MARKS_OF_CALLS:
                self._add(_MARKS_OF_CALLS[called(node)], node.lineno)
            case _:
                self.selections += [
                    (len(self.text), each.key, each.value.value)
                    for each in node.find_all(nodes.Keyword)
                    if isinstance(each.value, nodes.Const)
                ]
                self._add(RESULT, node.lineno)
                for child in node.iter_child_nodes():
                    self._set_aside(child)

    def _set_aside(self, node: nodes.Node) -> None:
        """Text among an expression's arguments, such as a figure's `alt`, is read as a paragraph."""
        if called(node) == "fixed" or (isinstance(node, nodes.Filter) and node.name in _MARKS_OF_FILTERS):
            return
        is_text = (
            isinstance(node, nodes.Const) and isinstance(node.value, str) and not _KEY.fullmatch(node.value)
        )
        if is_text or isinstance(node, nodes.Concat):
            self._asides.append(node)
        else:
            for child in node.iter_child_nodes():
                self._set_aside(child)


def _with_english_marks(text: str, language: Language) -> str:
    """1.000,5 becomes 1,000.5. What is no number in that language, such as Python 3.11, stays."""
    decimal, group = (unicodedata.normalize("NFKC", each) for each in number_marks(language))
    whole = rf"[1-9]\d{{0,2}}(?:{re.escape(group)}\d{{3}})+|\d+"
    number = rf"(?<!\d)(?<!\d[.,])(?:{whole})(?:{re.escape(decimal)}\d+)?(?![.,]?\d)"
    return re.sub(number, lambda found: found[0].translate({ord(decimal): ".", ord(group): ","}), text)


def _blank(match: re.Match[str]) -> str:
    return re.sub(r".", " ", match[0])


def called(node: nodes.Node) -> str:
    """The name of the function or method, if the node is a call."""
    match node:
        case nodes.Call(node=nodes.Name(name=name) | nodes.Getattr(attr=name)):
            return name
    return ""
