"""What a template can call. One `Macros` serves one page, and collects its downloads and its claims."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from difflib import get_close_matches
from functools import partial
from html import escape
from itertools import count
from pathlib import Path, PurePosixPath
from typing import Any

import numpy as np
import pandas as pd
from jinja2 import Environment

from bench.experiments.design import SAMPLE_TABLE
from bench.experiments.lab import Lab
from bench.experiments.records import file_name
from bench.experiments.records.manifest import Manifest
from bench.experiments.status import absent_inputs, listed
from bench.presentation.chart import Chart
from bench.presentation.glossary import GLOSSARY, lab_glossary, term_anchor
from bench.presentation.language import Language
from bench.presentation.names import as_typed
from bench.presentation.numbers import pct
from bench.presentation.svg import draw
from bench.presentation.tables import TableRow
from bench.reporting.claims import Verdict
from bench.reporting.conditions import conditions_table
from bench.reporting.exhibits import own_drawing, plot_means, summary_table
from bench.reporting.report import Report
from bench.site.derived import study_figure, study_table, table_forms
from bench.site.pages.blocks import figure_block, fold_block, inline, table_block
from bench.site.pages.design import design_shares
from bench.site.pages.environment import environment
from bench.site.pages.explorer import explorer_files, explorer_html
from bench.site.pages.notebook import needs_bench, notebook
from bench.site.pages.reports import Reports
from bench.site.repository import install_line
from bench.sources.values import spelled

_EXPLORED_STUDY = "threshold-tuning"
_TABLE_OPTIONS = ("anchor", "digits", "intervals")
_PLOT_OPTIONS = ("anchor", "log")


@dataclass
class Macros:
    page: str
    language: Language
    reports: Reports
    at_root: bool = True
    """Whether the page is shown under the site's root, and not in a further language's folder."""
    files: dict[str, str | bytes | Path] = field(default_factory=dict)
    cited: dict[str, Verdict] = field(default_factory=dict)
    """By the name that the page cites it by."""
    studies_used: dict[str, Report] = field(default_factory=dict)
    says_how_to_install: bool = False
    anchors: set[str] = field(default_factory=set)

    @property
    def lab(self) -> Lab:
        return self.reports.lab

    @property
    def jinja(self) -> Environment:
        return environment(self.lab.templates, self.language)

    def context(self) -> dict[str, Any]:
        calls = (self.study, self.claim, self.table, self.figure, self.sample, self.conditions, self.explorer)
        more = (self.download, self.versions, self.term, self.fold, self.install, self.designed, self.columns)
        return {call.__name__: call for call in (*calls, *more, self.summary, self.plot)}

    def study(self, name: str | None = None) -> Report:
        """A study's report: by default that of the page's own study."""
        name = name or self.page
        return self.studies_used.setdefault(name, self.reports[name])

    def claim(self, reference: str) -> str:
        """A link to the evidence for `name`, or for `study.name` from another page."""
        study, _, name = reference.rpartition(".")
        verdicts = self.study(study).verdicts
        if name not in verdicts:
            raise LookupError(f"there is no claim {reference!r}")
        verdict = self.cited[reference] = verdicts[name]
        word = self._say("evidence") if verdict.holds else self._say("no longer holds")
        return f"[{word}](claims.md#{verdict.anchor}){{ .evidence }}"

    def term(self, key: str, words: str | None = None) -> str:
        """A link to the glossary: to one of the lab's own terms, or else to one of ours."""
        terms, anchor = GLOSSARY | lab_glossary(self.lab.templates), term_anchor(key)
        if anchor not in terms:
            raise LookupError(
                f"the glossary has no term {key!r}. The nearest: {get_close_matches(anchor, terms)}. "
                "Define your own in templates/glossary.yml"
            )
        return self._link("glossary", anchor, words or as_typed(terms[anchor].name.to(self.language)), "term")

    def fold(self, title: str, anchor: str | None = None, *, caller: Callable[[], str]) -> str:
        """Detail that opens on a click. With an anchor it is a section, which search and links lead to."""
        return fold_block(inline(title), anchor, caller())

    def install(self, extra: str = "") -> str:
        self.says_how_to_install = True
        return install_line(self.lab.root, self.lab.say(self.language), extra)

    def designed(self, share: float) -> str:
        """A share that the design of this page's study, or of a study that it has used, really sets."""
        studies = [report.study for report in self.studies_used.values()]
        if share not in design_shares(studies or self.lab.studies.values()):
            raise LookupError(f"no study on this page has the level {share} in its design")
        return pct(share)

    def table(self, name: str, caller: Callable[[], str], rows: Any = None) -> str:
        if rows is None:
            report = self.study()
            forms = study_table(report, name, self.lab.cache, partial(report.table, name))
        else:
            forms = table_forms(rows)
        return self._table(name, *forms, inline(caller()))

    def figure(self, name: str, alt: str, caller: Callable[[], str], study: str | None = None) -> str:
        report = self.study(study)
        drawing = study_figure(report, name, self.lab.cache, partial(own_drawing, report, name))
        return figure_block(name, drawing, alt, inline(caller()), self.lab.say(self.language))

    def summary(
        self,
        measured: str | Sequence[str],
        /,
        rows: str | Sequence[str] = (),
        columns: str | Sequence[str] = (),
        *,
        caller: Callable[[], str],
        **given: Any,
    ) -> str:
        """A table of means. What else is given is a factor's level, or else one of `_TABLE_OPTIONS`."""
        report = self.study(given.pop("study", None))
        options, levels = _options(report, given, _TABLE_OPTIONS)
        measured, rows, columns = (
            [each] if isinstance(each, str) else list(each) for each in (measured, rows, columns)
        )
        name = options.pop("anchor", None) or "-".join(["mean", *measured])

        def make() -> list[TableRow]:
            results = [report.results(each, *rows, *columns, *levels).at(levels) for each in measured]
            return summary_table(report, results, rows, columns, **options)

        forms = study_table(report, spelled([measured, rows, columns, levels, options]), self.lab.cache, make)
        return self._table(name, *forms, inline(caller()))

    def plot(
        self,
        measured: str,
        /,
        x: str,
        by: str | None = None,
        *,
        alt: str,
        caller: Callable[[], str],
        **given: Any,
    ) -> str:
        """A figure of means with their intervals."""
        report = self.study(given.pop("study", None))
        options, levels = _options(report, given, _PLOT_OPTIONS)
        name = self._anchor("figure", options.pop("anchor", None) or f"mean-{measured}")

        def paint(chart: Chart) -> None:
            plot_means(report, report.results(measured, x, *levels).at(levels), x, by, chart, **options)

        what = spelled([name, measured, x, by, levels, options])
        drawing = study_figure(
            report, what, self.lab.cache, partial(draw, paint, f"{report.study.name}-{name}")
        )
        return figure_block(name, drawing, alt, inline(caller()), self.lab.say(self.language))

    def sample(self) -> str:
        report = self.study()
        sample = report.study.sample
        if sample is None:
            raise LookupError(f"{self.page} has no sample.py")
        outputs = report.records.tables[SAMPLE_TABLE].output.tolist()
        source = sample.source(self.language)
        line = install_line(self.lab.root, report.catalogue) if needs_bench(sample) else ""
        script = f"# {line}\n{source}" if line else source
        downloads = {"py": script, "ipynb": notebook(sample, outputs, report.catalogue, line)}
        for stem in (self.page, "sample"):  # links to the second are out there
            self.files |= {f"{self.page}/{stem}.{suffix}": text for suffix, text in downloads.items()}
        return self._shared(
            "sample.md",
            source=source,
            output="".join(outputs),
            install="" if self.says_how_to_install else line,
        )

    def conditions(self) -> str:
        report, tables = self.study(), {}
        for name in report.study.experiment.tables:
            file = file_name(self.page, name)
            link, columns = self.download(file), self.columns(file)
            caption = self._say("The runs behind %s. %s") % (link, columns)
            forms = study_table(report, file, self.lab.cache, partial(conditions_table, report, name))
            tables[file] = self._table(f"conditions-{name}", *forms, caption)
        return self._shared("conditions.md", tables=tables)

    def explorer(
        self,
        share: float | None = None,
        model: str = "",
        *,
        caller: Callable[[], str],
        study: str = _EXPLORED_STUDY,
        scores: pd.DataFrame | None = None,
        names: dict[str, str] | None = None,
        **opening: Any,
    ) -> str:
        """On the study's table `scores`, or a part. One without a `minority_share` is a single data set.

        `rule` and `miss_cost` say what it shows first.
        """
        report = self.study(study)
        scores = report.records.tables["scores"] if scores is None else scores
        if "minority_share" not in scores:
            scores = scores.assign(
                minority_share=float(f"{np.average(scores['label'], weights=scores.get('weight')):.2g}")
            )
        self.files |= explorer_files(scores)
        share = scores["minority_share"].iloc[0] if share is None else share
        names = names or {name: report.name(name) for name in report.study.models}
        return explorer_html(
            self.jinja,
            scores,
            static=caller(),
            share=share,
            model=model,
            names=names,
            **opening,
        )

    def download(self, file: str) -> str:
        """A link to a file of records. All languages share the one copy under the site's root."""
        up = "../" * ((self.page != "index") + (not self.at_root))
        return f'<a href="{up}data/{escape(file)}" download>{escape(file)}</a>'

    def columns(self, file: str) -> str:
        """A link to what the columns of a file of records mean."""
        return self._link("claims", f"columns-{file}", self._say("Its columns"), "download")

    def versions(self) -> list[TableRow]:
        manifests = [self.study(name).records.manifest for name in self.lab.studies]
        headers = self._say("library"), self._say("version")
        return [dict(zip(headers, each, strict=True)) for each in _software(manifests)]

    def provenance(self) -> str:
        """When, and with which versions, the records that this page used were made."""
        manifests = [report.records.manifest for report in self.studies_used.values()]
        if not manifests:
            return ""
        software = [" ".join(each) for each in _software(manifests)]
        dates = sorted({each.date for each in manifests})
        return self._shared("provenance.md", dates=dates, software=software, caveats=self._caveats())

    def _caveats(self) -> list[str]:
        reports = self.studies_used.values()
        absent = [name for each in reports for name in absent_inputs(each.study, each.records)]
        names = listed([*dict.fromkeys(PurePosixPath(name).name for name in absent)])
        caveats = {
            self._say("The code that made them was not checked."): any(
                each.records.manifest.code is None for each in reports
            ),
            self._say("They were not checked against %s, which was absent when the site was built.")
            % names: absent,
        }
        return [caveat for caveat, applies in caveats.items() if applies]

    def _anchor(self, kind: str, wanted: str) -> str:
        """With a number if the page has that one already."""
        stem = name = re.sub(r"[^\w-]+", "-", wanted).strip("-")
        for number in count(2):
            if f"{kind}-{name}" not in self.anchors:
                break
            name = f"{stem}-{number}"
        self.anchors.add(f"{kind}-{name}")
        return name

    def _table(self, name: str, html: str, csv: str, caption: str) -> str:
        name = self._anchor("table", name)
        self.files[f"{self.page}/tables/{name}.csv"] = csv.encode()
        folder = "index/" if self.page == "index" else ""
        download = (
            f'<a class="download" href="{folder}tables/{name}.csv" download="{self.page}-{name}.csv">CSV</a>'
        )
        return table_block(name, html, caption, download, self.lab.say(self.language))

    def _link(self, page: str, anchor: str, words: str, kind: str) -> str:
        """As HTML, so that a caption can hold it."""
        return (
            f'<a class="{kind}" href="{"../" * (self.page != "index")}{page}/#{escape(anchor)}">{words}</a>'
        )

    def _shared(self, template: str, **values: object) -> str:
        return self.jinja.get_template(f"shared/{template}").render(page=self.page, **values)

    def _say(self, en: str, ja: str | None = None) -> str:
        return self.lab.say(self.language)(en, ja)


def _options(
    report: Report, given: dict[str, Any], known: Sequence[str]
) -> tuple[dict[str, Any], dict[str, Any]]:
    """The options, and the levels. A factor may have an option's name, and then it wins."""
    columns = {column for table in report.records.tables.values() for column in table}
    options = {name: given[name] for name in known if name in given and name not in columns}
    return options, {name: _as_list(level) for name, level in given.items() if name not in options}


def _as_list(level: Any) -> Any:
    """What a filter such as `select` or a frame's column gives. A cache key could not tell two apart."""
    return list(level) if isinstance(level, Iterator) or getattr(level, "ndim", 0) > 0 else level


def _software(manifests: list[Manifest]) -> list[tuple[str, str]]:
    used = ({"Python": each.python, **each.versions} for each in manifests)
    return list(dict.fromkeys(pair for versions in used for pair in versions.items()))
