"""Tables and figures that need no code: means by their factors, and an author's own DataFrame or figure."""

import inspect
import math
from collections.abc import Callable, Mapping, Sequence
from itertools import pairwise
from numbers import Integral, Real
from typing import Any

import pandas as pd

from bench.errors import LabError
from bench.experiments.calls import has_labels
from bench.presentation import palette
from bench.presentation.chart import Chart, Panel, Series
from bench.presentation.names import Label
from bench.presentation.numbers import Number, count, interval, marked, num
from bench.presentation.palette import Look
from bench.presentation.svg import Drawing, draw, draw_own
from bench.presentation.tables import TableRow
from bench.reporting.report import Report
from bench.reporting.results import Mean, Results

_BLANK = "–"
_COLOURS = (palette.BLUE, palette.VERMILION, palette.GREEN, palette.ORANGE, palette.PURPLE, palette.SKY)
_MARKERS = "os^Dv"
_DASHES = ((), (5, 2), (2, 1.5), (6, 1.5, 1.5, 1.5))
_MOST_TICKS = 7


def summary_table(
    report: Report,
    results: Sequence[Results],
    rows: Sequence[str],
    columns: Sequence[str],
    digits: int | None = None,
    intervals: bool = False,
) -> list[TableRow]:
    """A factor that is neither named nor fixed joins the rows, so that no mean mixes its levels."""
    if twice := set(rows) & set(columns):
        raise LabError(f"{twice.pop()} cannot be both the rows and the columns.")
    rows = [*rows, *dict.fromkeys(name for each in results for name in each.open_factors(*rows, *columns))]
    table: dict[object, dict[str, str]] = {}
    headers: dict[str, None] = {}
    for measured in results:
        cells = (cell for _, cell in measured.split([*columns, *rows]))
        form = _form([cell.mean() for cell in cells if not cell.is_blank], digits)
        for across, part in measured.split(columns):
            says_what = len(results) > 1 or not columns
            header = _joined(
                report, [report.name(measured.column)] * says_what + _titles(report, measured, across)
            )
            headers[header] = None
            for down, cell in part.split(rows):
                stub = {report.name(factor): _level(report, level) for factor, level in down.items()}
                row = table.setdefault(tuple(down.values()), stub)
                if header in row:
                    raise LabError(f"Two columns of the table would be headed {header!r}.")
                row[header] = _BLANK if cell.is_blank else _mean(cell.mean(), form, intervals)
    stubs = [report.name(factor) for factor in rows]
    in_order = dict.fromkeys([*(tuple(down.values()) for down, _ in results[0].split(rows)), *table])
    return [{name: table[key].get(name, _BLANK) for name in (*stubs, *headers)} for key in in_order]


def plot_means(
    report: Report, results: Results, x: str, by: str | None, chart: Chart, log: str | None = None
) -> None:
    """A factor that is neither named nor fixed gets a line for each level, or else a panel."""
    if log not in (None, "", "x", "y", "xy"):
        raise LabError(f'`log` is "x", "y", "xy", or "" for neither axis. It is {log!r}.')
    factors = [by, *results.open_factors(x, by)] if by else results.open_factors(x)
    lines, panels = factors[:1], factors[1:]
    series = {
        tuple(level.values()): Series(_joined(report, _titles(report, results, level)), _look(place))
        for place, (level, _) in enumerate(results.split(lines))
    }
    levels, name = results.levels(x), report.name(results.column)
    is_scale = not any(isinstance(each, str | bool) or math.isinf(each) for each in levels)
    for at, shown in results.split(panels):
        title = _joined(report, _titles(report, results, at))
        means = {
            series[tuple(level.values())]: {
                where[x]: cell.mean() for where, cell in line.split([x]) if not cell.is_blank
            }
            for level, line in shown.split(lines)
        }
        if is_scale:
            _draw_lines(chart.panel(title, x=report.name(x), y=name), sorted(levels), means, log)
        else:
            height = 90 + len(levels) * max(30, 12 * len(series))
            panel = chart.panel(title, x=name, y=report.name(x), height=height)
            dots = {key: [each.get(level, math.nan) for level in levels] for key, each in means.items()}
            panel.rows([_level(report, level) for level in levels], dots)
            if log:
                _logarithmic(panel, "x", _all_of(means))
    chart.share("y" if is_scale else "x")


def as_rows(table: Any) -> list[TableRow]:
    return _frame_table(table) if isinstance(table, pd.DataFrame | pd.Series) else list(table)


def own_drawing(report: Report, name: str) -> Drawing:
    """What the report's `<name>_figure` draws on the chart that it takes, or else returns."""
    make, salt = report.exhibit(name, "figure"), f"{report.study.name}-{name}"
    return (draw if inspect.signature(make).parameters else draw_own)(make, salt)


def _frame_table(frame: pd.DataFrame | pd.Series) -> list[TableRow]:
    """Its index leads each row, unless that only numbers the rows. A lone column's numbers may be levels."""
    frame = frame.to_frame(frame.name or "") if isinstance(frame, pd.Series) else frame
    is_keyed = frame.shape[1] == 1 and not frame.index.equals(pd.RangeIndex(len(frame)))
    has_index = has_labels(frame.index) or is_keyed
    stubs = [" " * place if name is None else name for place, name in enumerate(frame.index.names, 1)]
    headers = [_text(name) for name in (*(stubs if has_index else ()), *frame.columns)]
    if len(set(headers)) < len(headers):
        raise LabError(f"The DataFrame has two columns of one name, among {', '.join(headers)}.")
    forms = [_form([each for each in column if _is_measured(each)]) for _, column in frame.items()]
    table: list[TableRow] = []
    for index, *values in frame.itertuples(name=None):
        levels = (index if len(stubs) > 1 else (index,)) if has_index else ()
        table.append(dict(zip(headers, [*map(_text, levels), *map(_value, values, forms)], strict=True)))
    return table


def _draw_lines(
    panel: Panel, levels: list[Any], means: Mapping[Series, Mapping[Any, Mean]], log: str | None
) -> None:
    for series, found in means.items():
        places = sorted(found)
        if all(each.runs > 1 for each in found.values()):
            panel.estimates(places, [found[each] for each in places], series)
        else:
            panel.line(places, [found[each] for each in places], series)
    for axis in "x" * _multiplies(levels) if log is None else log:
        _logarithmic(panel, axis, levels if axis == "x" else _all_of(means))
    if len(levels) <= _MOST_TICKS:
        panel.ticks("x", levels, _text)


def _multiplies(levels: list[Any]) -> bool:
    """As 1, 5, 25 do, which a linear axis would crowd at one end."""
    if len(levels) < 3 or levels[0] <= 0 or levels[-1] < 8 * levels[0]:
        return False
    steps = [high - low for low, high in pairwise(levels)]
    return bool(steps[-1] >= 3 * steps[0])


def _all_of(means: Mapping[Series, Mapping[Any, Mean]]) -> list[Mean]:
    return [mean for line in means.values() for mean in line.values()]


def _logarithmic(panel: Panel, name: str, shown: Sequence[float]) -> None:
    """Matplotlib's own labels are TeX, which a panel does not read."""
    from matplotlib.ticker import LogFormatter

    if any(each <= 0 for each in shown):
        raise LabError(f"A logarithmic axis cannot show {min(shown):g}. Leave out `log`.")
    panel.axes.set(**{f"{name}scale": "log"})
    axis = getattr(panel.axes, f"{name}axis")
    axis.set_major_formatter(lambda value, _: _text(value))
    axis.set_minor_formatter(LogFormatter())


def _look(place: int) -> Look:
    return Look(*(each[place % len(each)] for each in (_COLOURS, _MARKERS, _DASHES)))  # type: ignore[arg-type]


def _titles(report: Report, results: Results, levels: Mapping[str, Any]) -> list[str]:
    """A word stands alone. Anything else needs its factor beside it."""

    def is_word(level: object) -> bool:
        is_text = isinstance(level, str) and level not in ("None", "True", "False", *results.frame)
        return is_text and str(level)[:1].isalpha()

    return [
        _level(report, level)
        if all(map(is_word, results.levels(factor)))
        else Label(f"{report.name(factor)} = {_level(report, level)}")
        for factor, level in levels.items()
    ]


def _joined(report: Report, titles: Sequence[str]) -> str:
    return titles[0] if len(titles) == 1 else Label(report.say(", ").join(titles))


def _level(report: Report, level: object) -> str:
    return report.name(level) if isinstance(level, str) else _text(level)


def _text(label: Any) -> str:
    """A level or a heading, in full. A year gets no comma."""
    if isinstance(label, tuple):
        return Label(", ".join(filter(None, map(_text, label))))
    if isinstance(label, bool) or not isinstance(label, int | float) or math.isnan(label):
        return Label(str(label).removesuffix(" 00:00:00"))
    if abs(label) >= 10_000 and float(label).is_integer():
        return count(label)
    return Number(marked(f"{label:.10g}"), value=label)


def _is_measured(value: object) -> bool:
    return isinstance(value, Real) and not isinstance(value, Integral)


def _value(value: Any, form: Callable[[float], Number]) -> str:
    if isinstance(value, str):
        return value if isinstance(value, Number) else Label(value)
    if pd.api.types.is_scalar(value) and pd.isna(value):
        return _BLANK
    return form(float(value)) if _is_measured(value) else _text(value)


def _mean(mean: Mean, form: Callable[[float], Number], with_interval: bool) -> Number:
    return interval(mean, form=lambda value, _: form(value)) if with_interval else form(mean)


def _form(values: Sequence[float], digits: int | None = None) -> Callable[[float], Number]:
    """Alike for all of the values: three decimals, or fewer where they are large.

    Only a value that would read as next to nothing gets more.
    """
    if digits is not None:
        return lambda value: num(value, digits)
    sizes = [math.floor(math.log10(abs(each))) for each in values if each and math.isfinite(each)] or [0]
    usual = min(3, max(0, 2 - min(sizes), 3 - max(sizes)))

    def form(value: float) -> Number:
        if 0 < abs(value) < 1e-6:
            return Number(marked(f"{value:.2e}"), value=value)
        return num(value, 2 - math.floor(math.log10(abs(value))) if 0 < abs(value) < 0.01 else usual)

    return form
