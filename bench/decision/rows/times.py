"""Reading times, and cutting them into periods."""

import re
import unicodedata
from collections.abc import Iterator
from datetime import UTC, date, datetime
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from bench.decision.inputs import Floats, Ints, factorise, one_column
from bench.errors import InputError

FEWEST_PERIODS, MOST_PERIODS = 6, 36
_EQUAL_PERIODS = 12

_YEAR_FIRST = re.compile(r"(\d{4})[-/.年] ?(\d{1,2})(?:[-/.月] ?(\d{1,2})日?|月)?(?:[T ]+(.+))?")
_YEAR_LAST = re.compile(r"(\d{1,2})[-/.](\d{1,2})[-/.](\d{4}|\d\d)(?:[T, ]+(.+))?")
_MONTH_FIRST = re.compile(r"(\d{1,2})[-/](\d{4})")
_QUARTER = re.compile(r"(\d{4})[- ]?Q([1-4])")
_MONTH_NAME = re.compile(
    r"(?:(\d{1,2})[- /]?)?([A-Z]{3})[A-Z]*\.?[- /]?(?:(\d{1,2}),? )?(\d{4}|(?<=-)\d\d)(?:[T, ]+(.+))?"
)
_ISO = re.compile(r"\d{4}-\d\d-\d\d(?:[T ]\d\d:\d\d[\d:.+Z-]*)?")
_DIGITS = re.compile(r"((?:19|20)\d\d[01]\d)(?:(\d\d)((?:\d\d){1,3})?)?")
_JAPANESE_CLOCK = re.compile(r" ?(\d{1,2})時(?:(\d{1,2})分(?:(\d{1,2})秒)?)?")
_ERA = re.compile(r"(令和|平成|昭和)(\d+|元)")
_ERAS = {"令和": 2018, "平成": 1988, "昭和": 1925}
# A day of the week, and the end of a period that is written from its start to its end.
_NEEDLESS = re.compile(r"^(MON|TUE|WED|THU|FRI|SAT|SUN)[A-Z]*,? |\([月火水木金土日]\)|/\d{4}-\d\d-\d\d$")
# Counts since an epoch: the lowest, the highest, the microseconds in one, and the count on 1970-01-01.
_COUNTS = [
    (7306, 73050, 86400e6, 25569),  # a spreadsheet's days, from 1920 to 2099
    *((3e8 * each, 4.1e9 * each, 1e6 / each, 0) for each in (1, 1e3, 1e6, 1e9)),  # from 1979 to 2099
]
_CLOCK = re.compile(r"(\d{1,2})(:\d\d(?::\d\d(?:[.,]\d+)?)?) ?([AP]M)? ?(?:UTC|GMT)?(Z|[+-][\d:]+)?")
_MONTHS = ("JAN", "FEB", "MAR", "APR", "MAY", "JUN", "JUL", "AUG", "SEP", "OCT", "NOV", "DEC")


def time_array(times: ArrayLike) -> NDArray[Any]:
    """One column of numbers or of `datetime64`, from numbers, dates, datetimes or their text.

    Times with a zone are moved to UTC. A date such as 03/04/2024 is read only when the column shows whether
    the day or the month comes first.

    >>> time_array(["2024/3/9", "2024-03-10 08:00+09:00"]).astype("datetime64[h]").astype(str).tolist()
    ['2024-03-09T00', '2024-03-09T23']
    """
    column = one_column(times, "times")
    if column.dtype.kind in "OUST":
        distinct, codes = factorise(column)
        column = _read(distinct.astype(str).tolist() if column.dtype.kind == "S" else distinct.tolist())[
            codes
        ]
    if column.dtype.kind not in "iufMm":
        raise InputError("The times are neither dates nor numbers. Give a date or a number for each row.")
    if missing := column.size - np.count_nonzero(np.isfinite(column)):
        raise InputError(f"{missing} of the times are missing. Leave those rows out.")
    return column


def split_periods(times: NDArray[Any]) -> tuple[Ints, tuple[str, ...]]:
    """Each row's period, numbered in order from 0, and the periods' names.

    Dates go by the longest calendar unit that gives enough periods. Failing that, each time is its own
    period if there are few, and otherwise the periods hold about equally many rows.
    """
    distinct, codes = np.unique(times, return_inverse=True)
    if times.dtype.kind == "M":
        for unit in ("Y", "3M", "M", "W", "D", "h"):
            starts, periods = np.unique(_start_of(distinct, unit), return_inverse=True)
            if FEWEST_PERIODS <= starts.size <= MOST_PERIODS:
                names = np.datetime_as_string(starts).tolist()
                if unit == "3M":
                    names = [f"{name[:-3]}-Q{int(name[-2:]) // 3 + 1}" for name in names]
                return periods[codes], tuple(names)
    if distinct.size <= MOST_PERIODS:
        return codes, tuple(map(_name, distinct))
    rows = np.bincount(codes)
    _, firsts, periods = np.unique(
        (rows.cumsum() - rows) * _EQUAL_PERIODS // times.size, return_index=True, return_inverse=True
    )
    spans = zip(distinct[firsts], distinct[np.append(firsts[1:], distinct.size) - 1], strict=True)
    return periods[codes], tuple(" – ".join(dict.fromkeys(map(_name, span))) for span in spans)


def _start_of(times: NDArray[Any], unit: str) -> NDArray[Any]:
    if unit == "W":  # NumPy's weeks start on Thursday
        return np.busday_offset(times.astype("datetime64[D]"), 0, roll="backward", weekmask="Mon")
    return times.astype(f"datetime64[{unit}]")


def _name(time: Any) -> str:
    if isinstance(time, np.datetime64):
        return str(np.datetime_as_string(time, unit="auto"))
    return np.format_float_positional(time, trim="-") if isinstance(time, np.floating) else str(time)


def _read(values: list[Any]) -> NDArray[Any]:
    if any(value is None or str(value).strip().lower() in ("", "nan", "nat", "<na>") for value in values):
        raise InputError("Some times are missing. Leave those rows out.")
    if all(isinstance(value, Real | str) for value in values):
        try:
            numbers = np.array(values, dtype=float)
        except ValueError:
            pass
        else:
            # As numbers, the months "2024.1" and "2024.10" would be one.
            if not any(re.fullmatch(r"\d{4}\.10", value) for value in values if isinstance(value, str)):
                return numbers
    texts = list(map(str, values))
    doubtful = [text for text in map(_plain, texts) if _YEAR_LAST.fullmatch(text)]
    if (day_first := day_comes_first(doubtful)) is None:
        raise InputError(
            f"The time {doubtful[0]!r} could have the day or the month first. Write dates as 2024-03-09."
        )
    dates = read_dates(texts, day_first)
    if (unread := np.isnat(dates)).any():
        raise InputError(
            f"The time {values[unread.argmax()]!r} cannot be read. Give numbers, or dates such as 2024-03-09."
        )
    return dates


def read_dates(texts: list[str], day_first: bool) -> NDArray[np.datetime64]:
    """NaT for a text that is no date. Times with a zone are moved to UTC."""

    def read(text: str) -> datetime | None:
        try:
            moment = datetime.fromisoformat(text if _ISO.fullmatch(text) else _iso(_plain(text), day_first))
            return moment.astimezone(UTC).replace(tzinfo=None) if moment.tzinfo else moment
        except (ValueError, OverflowError):
            return None

    return np.array(list(map(read, texts)), dtype="datetime64[us]")


def dates_of_numbers(numbers: Floats) -> NDArray[np.datetime64] | None:
    """Digits such as 20240131 or 2024013109, spreadsheet serials, or Unix times. None for any other numbers.

    A number or two that do not fit the others, such as 0 or 99999999, stand for no date.
    """
    if not (known := np.isfinite(numbers)).any():
        return None
    middle = np.sort(numbers[known])[known.sum() // 2]
    for dates in _readings(numbers, middle):
        strays = numbers[known & np.isnat(dates)]
        if np.unique(strays).size <= 2 and 2 * strays.size < known.sum():
            return dates
    return None


def _readings(numbers: Floats, middle: float) -> Iterator[NDArray[np.datetime64]]:
    """Digits come first: 2024013109 is a Unix time too, but few Unix times spell a date and an hour."""
    if not np.isnat(_dates_of_digits([middle])[0]):
        distinct, codes = np.unique(numbers, return_inverse=True)
        yield _dates_of_digits(distinct.tolist())[codes]
    for low, high, microseconds, epoch in _COUNTS:
        if low <= middle <= high:
            elapsed = np.where((low <= numbers) & (numbers <= high), numbers - epoch, np.nan) * microseconds
            yield np.datetime64(0, "us") + elapsed.round(-3).astype("timedelta64[us]")


def _dates_of_digits(numbers: list[float]) -> NDArray[np.datetime64]:
    parts = (_DIGITS.fullmatch(f"{number:.15g}") for number in numbers)
    texts = [f"{each[1]}{each[2] or '01'}T{each[3] or '00'}" if each else "" for each in parts]
    return read_dates(texts, day_first=False)


def day_comes_first(texts: list[str]) -> bool | None:
    """In dates that end in their year. None if they do not show it."""
    found = [match for text in texts if (match := _YEAR_LAST.fullmatch(_plain(text)))]
    first, second = ({int(match[part]) for match in found} for part in (1, 2))
    if not found or max(first | second) > 12:
        return sum(part > 12 for part in first) > sum(part > 12 for part in second)
    return first == {1} if {1} in (first, second) else None  # each month's first day


def _plain(text: str) -> str:
    """In capitals, without a day of the week, and with a Japanese era or clock in common digits."""
    text = _NEEDLESS.sub("", unicodedata.normalize("NFKC", text).upper()).strip()
    text = _JAPANESE_CLOCK.sub(lambda clock: " {}:{:0>2}:{:0>2}".format(*clock.groups("0")), text)
    if era := _ERA.match(text):
        return f"{_ERAS[era[1]] + int(era[2].replace('元', '1'))}{text[era.end() :]}"
    return text


def _iso(text: str, day_first: bool) -> str:
    """The same time as `datetime.fromisoformat` reads it."""
    if match := _YEAR_FIRST.fullmatch(text):
        year, month, day, clock = match.groups()
    elif match := _YEAR_LAST.fullmatch(text):
        month, day, year, clock = match.group(*((2, 1, 3, 4) if day_first else (1, 2, 3, 4)))
    elif match := _MONTH_NAME.fullmatch(text):
        year, month, day, clock = match[4], str(_MONTHS.index(match[2]) + 1), match[1] or match[3], match[5]
    elif match := _MONTH_FIRST.fullmatch(text):
        year, month, day, clock = match[2], match[1], None, None
    elif match := _QUARTER.fullmatch(text):
        year, month, day, clock = match[1], str(3 * int(match[2]) - 2), None, None
    else:
        return text
    year = year if len(year) == 4 else str(datetime.strptime(year, "%y").year)
    if parts := _CLOCK.fullmatch(clock or ""):
        hour = int(parts[1]) % 12 + 12 * (parts[3] == "PM") if parts[3] else int(parts[1])
        clock = f"{hour:02}{parts[2]}{parts[4] or ''}"
    return f"{date(int(year), int(month), int(day or 1))}T{clock or '00:00'}"
