"""Numbers that name something, and measure nothing: dates, years, versions and references."""

import re
from collections.abc import Iterator

from bench.presentation.language import Language
from bench.presentation.locales import month_names

_MONTH = (
    r"(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)(?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?\b"
)
_YEAR = r"(?<![\d.,])(?:1[6-9]|20)\d\d(?![.,]?\d)"
_DAY = r"(?<![\d.,])[0-3]?\d(?:st|nd|rd|th)?(?![.,]?\d|\s?%)"
UNIT = (
    r"\s?(?:[%×件回個行人倍秒円]|ミリ秒|(?:[mµμn]?s|x|sec|seconds|min|times|[Mm]al|[KMG]i?B|bytes|points)\b)"
)
_PART = (
    r"Figure|Fig\.|Table|Part|Step|Eq\.|(?i:section|chapter|equation|theorem|appendix|volume|vol\.)|"
    r"Abbildung|Abb\.|Tabelle|Teil|Schritt|Abschnitt|Kapitel|Band"
)
_SOFTWARE = (
    "C?Python|PyPy|NumPy|SciPy|pandas|Polars|scikit-learn|sklearn|Matplotlib|LightGBM|XGBoost|CatBoost|"
    "PyTorch|TensorFlow|Keras|JAX|Numba|Cython|statsmodels|SymPy|NetworkX|Pillow|OpenCV|PyArrow|DuckDB|"
    r"SQLite|PostgreSQL|MySQL|Redis|Spark|Dask|Django|Flask|MkDocs|Jupyter|Node(?:\.js)?|Java|Rust|Julia|"
    "Ruby|PHP|Perl|GCC|Clang|LLVM|CUDA|Docker|Git|Linux|Ubuntu|Debian|Fedora|macOS|iOS|Android|Windows|"
    "Chrome|Chromium|Firefox|Safari|Excel|Unicode|TLS|USB|HTTP|Apache|GPL"
)
_LABEL = re.compile(
    rf"""
      ^[ #]*\d+\.(?=[ ])                                                    # an item or a heading
    | (?:[Ss]eed\s|シード[ ]?)\d+
    | {_YEAR}([-/])[01]?\d\1[0-3]?\d(?!\d) | {_YEAR}年(?:[01]?\d月(?:[0-3]?\d日)?)?
    | (?:{_DAY}\s(?:of\s)?)?{_MONTH}\.?(?:\s{_DAY})?(?:,?\s{_YEAR})? | {_YEAR}(?=s\b|[);])
    | (?<![\d.])\d+\.\d+\.\d+(?!\.?\d)                                      # a version in three parts
    | (?i:\bversion|\brelease|バージョン)\s?\d+(?:\.\d+)?
    | (?<![A-Za-z])(?:(?i:{_SOFTWARE})[\s/]|[A-Z][A-Za-z]+-)[1-9]\d?(?:\.\d+)?(?![.,]?\d|{UNIT})
    | \b[A-Z][A-Za-z]+-[1-9]\d\d\b | \b(?:8|16|32|64|128|256)-bit | \b\d\d(?:st|nd|rd|th)\spercentile
    | (?:\b(?:{_PART})\s|[図表式第§])[1-9]\d?(?:\.\d)?(?![.,]?\d|{UNIT})
    | \b(?:RFC|ISO|IEEE|PEP)\s\d+ | \b(?:pp?\.|page|S\.|Seite)\s\d+(?:[-–]\d+)?(?![.,]?\d|{UNIT})
    """,
    re.VERBOSE | re.MULTILINE,
)
_YEARS = re.compile(rf"{_YEAR}(?:(?:\s(?:and|or|to)\s|[-–~〜]|から){_YEAR})*")
_LEADS_TO_AN_AMOUNT = re.compile(
    r"""(?: \b(?: (?<!year\s)(?:is|are|was|were) | takes? | took | needs? | needed | reache[sd] | costs?
                | (?:mean|average|median|total|maximum|minimum|gain|count|score)\sof )
          | [=$€£¥はが約] ) [\s*_]* $""",
    re.VERBOSE,
)
_PLURAL = re.compile(r"\s(?!(?:was|has|this|its|his|shows|says|finds)\b)[a-z]{2,}(?<![siu])s\b")


def labels_in(text: str, language: Language) -> set[int]:
    """The places that they cover."""
    days = re.finditer(rf"{_DAY}\.?\s(?:de\s)?(?:{'|'.join(map(re.escape, month_names(language)))})\b", text)
    spans = (*(each.span() for each in (*_LABEL.finditer(text), *days)), *_years(text, language))
    return {place for span in spans for place in range(*span)}


def _years(text: str, language: Language) -> Iterator[tuple[int, int]]:
    """Four digits with no comma are a year, unless the words around them make them an amount."""
    for match in _YEARS.finditer(text):
        start, end = match.span()
        is_counted = re.match(UNIT, text[end:]) or (language == "en" and _PLURAL.match(text, end))
        if not (is_counted or _LEADS_TO_AN_AMOUNT.search(text, max(0, start - 20), start)):
            yield start, end
