"""The page's worker and the command, given the same bytes, must give the same answer and report."""

import base64
import hashlib
import json
import re
from contextlib import contextmanager
from dataclasses import asdict, replace
from pathlib import Path
from types import SimpleNamespace

import pytest

from bench.messages import RefusalError, Voice
from bench.predictions import assessment, handout
from bench.predictions.comparison import result as comparison
from bench.predictions.comparison.findings import find_contest
from bench.predictions.document import Source
from bench.predictions.document.html import as_page
from bench.predictions.findings import find
from bench.predictions.inputs import Goal
from bench.predictions.loading.models.layouts import read_models
from bench.predictions.loading.models.picks import Picks
from bench.predictions.loading.rows import about_test_rows, select_rows
from bench.predictions.wording import for_browser
from bench.reading.table import read_table

SCRIPTS = Path(__file__).parents[2] / "docs/assets/js"
SITE = "https://example.org/lab/"
ASK = """async (text) => {
  const {language, command, sums, site, ...request} = JSON.parse(text);
  window.worker ??= new Worker("check/worker.js", {type: "module"});
  for (const source of [request.source, request.test].filter(Boolean)) {
    source.content = new Blob([Uint8Array.from(atob(source.content), (each) => each.charCodeAt(0))]);
    source.id = window.id = (window.id ?? 0) + 1;
  }
  worker.postMessage({...request, shared: shared[language]});
  const reply = await new Promise((done) => (worker.onmessage = ({data}) => done(data)));
  const {refusal, result} = (command === "check" ? reply : reply.comparison) ?? {};
  const {key, message, data, sections, handout} = refusal ?? result ?? {};
  Object.assign((await import("./check/shared.js")).shared, shared[language]);
  const report = handout && sums && (await import("./document/html.js")).asPage(handout, sums, site);
  return JSON.stringify({key, message, data, sections, report: report || undefined});
}"""
AS_THE_BROWSER_WRITES = """(html) => {
  const {outerHTML} = new DOMParser().parseFromString(html.trim(), "text/html").documentElement;
  return `<!DOCTYPE html>\\n${outerHTML}\\n`;
}"""
PICKS = {"label", "score", "positive", "split", "weight"}
GOAL_OPTIONS = [
    "objective",
    "method",
    "target",
    "beta",
    "miss_cost",
    "false_alarm_cost",
    "prevalence",
    "direction",
    "baseline",
]
SELECTOR = {"cp932": "shift_jis", "cp1252": "windows-1252"}
GOALS = [
    {"objective": "f1"},
    {"objective": "youden"},
    {"objective": "cost", "miss_cost": 0.1, "method": "empirical"},
    {"objective": "cost", "miss_cost": 7},
    {"objective": "recall", "target": 0.8},
    {"objective": "precision", "target": 0.5},
    {"objective": "budget", "target": 0.1},
    {"objective": "specificity", "target": 0.95},
    {"objective": "fbeta", "beta": 2},
    {"objective": "mcc"},
    {"objective": "cost", "miss_cost": "amount", "false_alarm_cost": 300},
]


@contextmanager
def agreeing(browser, serve_folder, command):
    page = browser.new_page()
    page.goto(serve_folder(SCRIPTS))
    shared = {language: json.loads(for_browser(language)) for language in ("en", "ja")}
    page.evaluate("(text) => { window.shared = JSON.parse(text); }", json.dumps(shared))

    def agree(data, options, *, language="en", encoding="utf-8", name="mine.csv", test=None, report=False):
        files = {name: data, **({} if test is None else {"test.csv": test})}
        sums = [Source(name, hashlib.sha256(content).hexdigest()) for name, content in files.items()]
        picks = {key: options[key] for key in options.keys() & PICKS}
        stated = {key: options[key] for key in options.keys() - PICKS - {"metric"}}
        unchecked = SimpleNamespace(**asdict(Goal()) | stated)  # the browser must refuse a bad one itself
        request = {
            "language": language,
            "command": command,
            "sums": report and [{"name": each.name, "sha256": each.sha256} for each in sums],
            "site": SITE + "en/" * (language == "en"),
            "picks": picks,
            "goal": {option: Goal.used(unchecked, option) for option in GOAL_OPTIONS},
            "metric": options.get("metric", "pr_auc"),
        }
        for role, (own_name, content) in zip(("source", "test"), files.items(), strict=False):
            text = base64.b64encode(content).decode()
            request[role] = {"content": text, "name": own_name, "encoding": SELECTOR.get(encoding, encoding)}
        in_browser = json.loads(page.evaluate(ASK, json.dumps(request)))
        say = Voice(language, language)  # names the page's controls in place of flags
        try:
            goal, table = Goal(**stated), read_table(data, encoding, name)
            with about_test_rows():
                held_out = None if test is None else replace(read_table(test, encoding), source="test.csv")
            describe, from_files = _COMMANDS[command](table, held_out, picks, goal, request["metric"])
        except RefusalError as error:
            in_python = {"key": error.message.key, "message": say.say(error.message)}
        else:
            in_python = _plain(describe(say), language)
        expected = {
            path: pytest.approx(value, rel=1e-6, abs=1e-9) if isinstance(value, float) else value
            for path, value in _leaves(in_python)
        }
        saved, found = in_browser.pop("report", None), dict(_leaves(in_browser))
        paths = [path for path in found | expected if found.get(path, ...) != expected.get(path, ...)]
        assert [(path, found.get(path), expected.get(path)) for path in paths] == [], (options, data[:300])
        if report and "data" in in_python:
            with pytest.MonkeyPatch.context() as patch:
                patch.setenv("IMBALANCE_LAB_SITE_URL", SITE)
                document = describe(Voice(language, "shell")).document()
            written = as_page(from_files(document, sums, None if encoding == "utf-8" else encoding))
            assert _tags(saved) == _tags(page.evaluate(AS_THE_BROWSER_WRITES, written)), options
        return in_python

    yield agree
    page.close()


def codes(answer):
    return [warning["code"] for warning in answer["data"]["warnings"]]


def _check(table, held_out, picks, goal, _):
    rows = select_rows(table, **picks, **goal.cost_columns, test=held_out, direction=goal.direction)
    findings = find(rows, goal)
    return lambda say: assessment.describe(findings, say), handout.from_files


def _compare(table, _, picks, goal, metric):
    columns = {role: picks[role] for role in ("split", "weight") if role in picks} | goal.cost_columns
    named = Picks(
        picks.get("label"), positive=picks.get("positive"), direction=goal.direction, columns=columns
    )
    contest = find_contest(read_models([table], named), goal, metric)
    return lambda say: comparison.describe(contest, say), comparison.from_files


_COMMANDS = {"check": _check, "compare": _compare}


def _plain(result, language):
    data = result.to_dict()
    for warning in data["warnings"]:
        warning["link"] = warning["link"] and warning["link"].split(f"{language}/")[-1]
    return {"data": data, "sections": [asdict(each) for each in result.sections if each.key != "warnings"]}


def _tags(html):
    """Split, so that a failure shows the tag that differs."""
    return re.split("(?=<)", html)


def _leaves(value, path=""):
    if isinstance(value, dict | list):
        for key, each in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _leaves(each, f"{path}/{key}")
    else:
        yield path, value
