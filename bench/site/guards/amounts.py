"""Finds amounts typed into prose, in digits or in words."""

import re
from collections.abc import Iterator

from bench.presentation.numbers import pct
from bench.site.guards.labels import labels_in
from bench.site.guards.objection import NO_RESULTS, Design, Objection, typed_number, typed_share
from bench.site.guards.prose import SHARE, Prose
from bench.site.guards.settings import settings_in, value_of

_NUMBER = re.compile(
    r"""
      (?<![A-Za-z\d.])(?<![A-Za-z\d]_)          # not the digits of a name: F1, x_1, UTF-8
      (?:(?<![A-Z]-)\d+(?:,\d{3})*(?:\.\d+)?|\d*\.\d+)(?:[ ]?%)?
    | (?<![\d.])\d+(?:\.\d+)?% | (?<=[A-Za-z]{2})0\.\d+   # what no name ends in: AUC73%, AUC0.73
    """,
    re.VERBOSE,
)
_TYPESETTING = re.compile(r"\\[,;! ]|\\(?:text\w*|math\w+|operatorname)|\\(?=%)|[{}]")
_STATED_VALUE = re.compile(
    r"""
    (?:(?P<name>[^=]*?)\s*(?:=|\\approx|\\sim)\s*)? [-+]?(?P<number>[\d,]*\.?\d+%?)
    (?:\s*\\pm\s*[\d.]+%?)? (?:\s*\\times(?:\s*10\^-?\d+)?)?
    """,
    re.VERBOSE,
)
_COUNTER = re.compile(r"(?<![\d.,])\d[つ種本]")
_FEW_THINGS = re.compile(r"(?<![\d.,])(?:[12][つ種本]|[345]つ(?![でのは]?(?:データ|シード|実データ|で)))")

_LEVEL = rf"(?:[\d.]+\s?%|{SHARE})"
_LEVELS = rf"{_LEVEL}(?:(?:,?\s(?:and|or|to)\s|,\s|\s?(?:[、・~〜–と]|から|や)\s?){_LEVEL})*"
_NAMED_SHARE = re.compile(
    rf"""
      {_LEVELS}\s(?:positives?|prevalence|minority|fraud)\b
    | {_LEVELS}\s(?:of\s(?:the\s)?rows\s)?are\spositive
    | (?:prevalences?|(?:minority|positive)\sshares?)\s(?:of|at)\s{_LEVELS}
    | \bAt\s{_LEVELS}(?=,)
    | (?:陽性率|陽性の割合|少数派の割合|陽性|少数派)[がは]?{_LEVELS}(?!しか)
    | {_LEVELS}が陽性
    """,
    re.VERBOSE,
)
_CONFIDENCE = re.compile(
    r"95%\s?(?:の?[^\W\d]{0,4}区間|(?:[\w-]+\s){0,2}(?:interval|confidence|level|CIs?\b))|信頼水準は?95%"
    r"|95[ -]?%[ -]\w*(?i:interval)|[Ii]nterval(?:le|o)s?\s(?:\w+\s){1,3}95\s?%"
)

_FEW = "one|two|three|four|five"
_MANY = (
    "six|seven|eight|nine|ten|eleven|twelve|(?:thir|four|fif|six|seven|eigh|nine)teen"
    "|(?:twen|thir|for|fif|six|seven|eigh|nine)ty|dozen|hundred|thousand|million"
)
_PART = "third|quarter|fifth|sixth|seventh|eighth|ninth|tenth|hundredth"
_KANJI = "[〇一二三四五六七八九十百千万]"
_IN_WORDS = re.compile(
    rf"""
      \b(?:{_MANY})\b
    | \b(?:half|halve[sd]|twice|doubl(?:e[sd]|ing)|tripl(?:e[sd]?|ing)|(?:two|three|four|five|ten)fold)\b
    | \b(?:{_FEW})[\s-](?:{_PART})s?\b | \ba\s(?:{_PART})(?=\s(?:of|as|to)\b|[.,;])
    | \b(?:{_FEW}|[012]|0\.5)\s(?:times|per\s?cent|percentage|points|(?:in|out\sof)\s(?:{_FEW}|\d))\b
    | \b(?:three|four|five)\s(?:of|runs|seeds|data\ssets|positives|misses|false\salarms)\b
    | (?<![\d.])[012][/⁄]\d
    | (?:(?<![\d.,])[012]|{_KANJI}+)(?:割(?!合)|倍|パーセント|ポイント|分の(?:\d|{_KANJI}))
    | (?<![数何])(?:{_KANJI}{{2,}}|[三四五六七八九十百千])(?:件|回|個|種|行|人|本|勝|敗|%)
    | [六七八九]つ | {_KANJI}[点・]{_KANJI} | 半分|半数|半減|倍増
    """,
    re.VERBOSE | re.IGNORECASE | re.ASCII,
)


def typed_amounts(prose: Prose, design: Design) -> Iterator[Objection]:
    text = prose.text
    harmless = _covered(text, _FEW_THINGS, _CONFIDENCE)
    harmless |= labels_in(text, prose.language) | settings_in(prose, design.factors)
    harmless |= _covered(text, *(_as_a_name(name) for name in design.results if value_of(name) is None))
    yield from _results_in_formulas(prose, design)
    named, counters = _covered(text, _NAMED_SHARE), _covered(text, _COUNTER)
    levels = {written: share for share in design.shares for written in (str(pct(share)), f"{share:g}")}
    for match in _NUMBER.finditer(text):
        number, place = match[0], match.start()
        if place in harmless or number in map(str, NO_RESULTS):
            continue
        if number not in levels:
            certain = number != "95%" and place not in counters
            yield typed_number(
                prose.line(place), number, certain=certain, typed=prose.typed[place : match.end()]
            )
        elif place not in named:
            yield typed_share(prose.line(place), number, levels[number])
    for match in _IN_WORDS.finditer(text.replace("_", " ")):
        words = " ".join(match[0].split())
        advice = (
            'Print it from the records, check it as in {{ ratio | about("half") }}, '
            f'or write {{{{ fixed("{words}") }}}} if it is no result.'
        )
        yield Objection(prose.line(match.start()), f'the amount "{words}" is typed. {advice}', certain=False)


def _results_in_formulas(prose: Prose, design: Design) -> Iterator[Objection]:
    """A formula is no result, unless it is a mere number or gives a measured column's value."""
    results = {_letters(name) for name in design.results}
    for place, formula in prose.formulas.items():
        stated = _STATED_VALUE.fullmatch(_TYPESETTING.sub("", formula).strip())
        if stated and stated["number"] not in map(str, NO_RESULTS):
            is_level = any(factor.has(stated["number"]) for factor in design.factors)
            if _letters(stated["name"]) in results if stated["name"] else not is_level:
                yield typed_number(prose.line(place), stated["number"], certain=True)


def _as_a_name(column: str) -> re.Pattern[str]:
    """Such as recall@10, or "top 5" for top_5."""
    words = map(re.escape, re.split(r"[ _-]", column))
    return re.compile(rf"(?<![\d.]){'[ _-]'.join(words)}(?![.,]?\d|%)", re.IGNORECASE)


def _letters(name: str) -> str:
    return re.sub(r"[\W_]", "", name).lower()


def _covered(text: str, *patterns: re.Pattern[str]) -> set[int]:
    return {place for each in patterns for match in each.finditer(text) for place in range(*match.span())}
