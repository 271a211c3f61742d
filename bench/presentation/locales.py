"""Dates and the names of languages, as each language writes them."""

from datetime import date

from babel import Locale, UnknownLocaleError
from babel.dates import format_date

from bench.presentation.language import Language


def written_date(day: date, language: Language) -> str:
    """
    >>> [written_date(date(2026, 1, 31), language) for language in ("en", "ja", "de")]
    ['January 31, 2026', '2026年1月31日', '31. Januar 2026']
    """
    locale = _locale(language)
    return format_date(day, "long", locale) if locale else day.isoformat()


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
