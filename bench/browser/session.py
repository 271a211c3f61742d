"""Answers the page's requests. docs/assets/js/check/python.js has the types of requests and replies."""

import json
import os
import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any

from bench.browser import view
from bench.browser.form import Outcome, arranged, read_options, work_out
from bench.messages import RefusalError, Voice
from bench.predictions import File, Options, Result
from bench.reading import Sheet
from bench.reading.conventions import LIMITS
from bench.reading.sheet import check_bytes

_BROWSERS_LIMITS = {"bytes": 200_000_000, "cells": 30_000_000}  # its Python has 4 GB at most
_MOST_CLASSES_LISTED = 200


def start() -> Callable[[str, Callable[[str], Any]], str]:
    """What the worker calls with each request as JSON, and a function from a file's id to its ArrayBuffer."""
    LIMITS.update(_BROWSERS_LIMITS)
    session = Session()

    def answer(text: str, read: Callable[[str], Any]) -> str:
        request = json.loads(text)
        os.environ["IMBALANCE_LAB_SITE_URL"] = request["site"]  # where a saved report's links lead
        return json.dumps(session.answer(request, lambda file: read(file).to_bytes()))

    return answer


class Session:
    """Holds the files on the page, so that each is read once, and the last outcome, which may be saved."""

    def __init__(self) -> None:
        self._files: dict[str, File] = {}
        self._last: tuple[object, Outcome] | None = None

    def answer(self, request: dict[str, Any], read: Callable[[str], bytes]) -> dict[str, Any]:
        say, values = Voice(request["language"], "page"), request["options"]
        task, options = values.get("task", [None])[0], read_options(values)
        try:
            given = self._hold(request["files"], read)
        except RefusalError as refusal:
            return {"parts": view.of_refusal(refusal, say)}
        if (roles := arranged(given, task, options)) is None:
            names = {key: file.name for key, file in self._files.items() if given[file] == "rows"}
            return {"parts": view.which_is_test(names, say)}

        question = roles, task, options, say
        if self._last is None or self._last[0] != question:
            self._last = question, work_out(*question)
        command, answer = self._last[1]
        files = [file for file, role in roles.items() if role == "rows"]
        reply: dict[str, Any] = {
            "roles": {key: roles[file] for key, file in self._files.items() if roles[file] != given[file]},
            "choices": _choices(_sheets(files, options), options, answer),
            "traits": ["compare"] * (command == "compare") + ["classes"] * _is_of_classes(answer),
        }
        if isinstance(answer, RefusalError):
            return reply | {"parts": view.of_refusal(answer, say), "invalid": answer.options[:1]}
        if kind := request.get("save"):
            return {"parts": {}, "saved": _saved(answer, files[0].name, command, kind)}
        notice = view.why_compared(len(files), say) if command == "compare" and not task else {}
        found = {name: each for name, each in answer.settings.items() if isinstance(each, str)}
        return reply | {"parts": notice | view.of_result(answer, request["site"]), "found": found}

    def _hold(self, sources: list[dict[str, Any]], read: Callable[[str], bytes]) -> dict[File, str]:
        """Each file, with the role that the page gave it. Those of earlier requests are let go first."""
        if gone := self._files.keys() - {source["id"] for source in sources}:
            self._last = None
            self._files = {key: file for key, file in self._files.items() if key not in gone}
        for source in sources:
            if (key := source["id"]) not in self._files:
                check_bytes(source["size"])
                name = self._unused_name(source["name"])
                is_saved = source["kind"] == "file" and name == source["name"]
                self._files[key] = File(name, read(key), is_saved)
        return {self._files[source["id"]]: source["role"] for source in sources}

    def _unused_name(self, name: str) -> str:
        """Files from two folders may share a name, and the page is not told the folders."""
        while any(file.name == name for file in self._files.values()):
            name = re.sub(r"(?=\.|$)", " (2)", name, count=1)
        return name


def _sheets(files: Iterable[File], options: Options) -> list[Sheet]:
    sheets = []
    for file in files:
        with suppress(RefusalError):  # the outcome tells of it
            sheets.append(file.sheet(options.encoding))
    return sheets


def _choices(sheets: list[Sheet], options: Options, answer: Result | RefusalError) -> dict[str, list[str]]:
    """They come with a refusal too, which they may settle."""
    columns = [column for sheet in sheets for column in sheet.columns]
    names = [name for column in columns for name in (column.origin, column.name) if name]
    label = options.label[0] if options.label else None
    classes: list[str] = []
    if isinstance(answer, Result):
        label = label or str(answer.settings.get("label"))
    elif answer.options[:1] == ["positive"]:
        classes = answer.choices
    if labels := [column for column in columns if column.name == label]:
        with suppress(RefusalError):
            classes = labels[0].as_labels(options.positive).classes.names
    return {"columns": list(dict.fromkeys(names)), "classes": classes[:_MOST_CLASSES_LISTED]}


def _is_of_classes(answer: Result | RefusalError) -> bool:
    """Only several classes have a matrix of costs."""
    return "costs" in (answer.options if isinstance(answer, RefusalError) else answer.settings)


def _saved(result: Result, source: str, command: str, kind: str) -> dict[str, str]:
    stem = re.sub(r"(\.[^.]+)?(\.gz)?$", "", source, count=1, flags=re.IGNORECASE)
    if kind == "html":
        return {"name": f"{stem}-{command}.html", "type": "text/html", "text": result.to_html()}
    text = json.dumps(result.to_dict(), indent=2, allow_nan=False)
    return {"name": f"{stem}-{command}.json", "type": "application/json", "text": text}
