"""Dates, numbers and the names of languages, as each language writes them."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date

from babel import Locale, UnknownLocaleError
from babel.dates import format_date, get_month_names
from babel.numbers import get_decimal_symbol, get_group_symbol

from bench.presentation.language import Language
from bench.presentation.numbers import MARKS, Marks


def written_date(day: date, language: Language) -> str:
    """
    >>> [written_date(date(2026, 1, 31), language) for language in ("en", "ja", "de")]
    ['January 31, 2026', '2026年1月31日', '31. Januar 2026']
    """
    locale = _locale(language)
    return format_date(day, "long", locale) if locale else day.isoformat()


def month_names(language: Language) -> list[str]:
    """As they stand in a date."""
    return list(get_month_names(locale=_locale(language) or "en").values())


def number_marks(language: Language) -> Marks:
    locale = _locale(language) or "en"
    return Marks(get_decimal_symbol(locale), get_group_symbol(locale))


@contextmanager
def numbers_in(language: Language) -> Iterator[None]:
    """
    >>> from bench.presentation.numbers import bounds, num, plain
    >>> with numbers_in("de"):
    ...     num(2969.25, 2), plain(1000), bounds(-0.5, 0.25, 2).split()
    ('2.969,25', '1.000', ['[−0,50;', '0,25]'])
    """
    earlier = MARKS.set(number_marks(language))
    try:
        yield
    finally:
        MARKS.reset(earlier)


def language_name(language: Language, written_in: Language) -> str:
    """
    >>> language_name("de", "de"), language_name("en", "ja")
    ('Deutsch', '英語')
    """
    named, locale = _locale(language), _locale(written_in)
    return (named and named.get_display_name(locale or "en")) or language


def _locale(language: Language) -> Locale | None:
    try:
        locale = Locale.parse(language, sep="-")
    except (UnknownLocaleError, ValueError):
        return None
    return locale if locale.display_name else None  # without a name, it has no months either
