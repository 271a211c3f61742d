"""Every command that a page shows is one that the program takes."""

import re
import shlex

import pytest
from typer.main import get_command

from bench.cli import app
from bench.experiments.lab import Lab

TEMPLATES = Lab.find().templates
SHOWN = re.compile(r"(?:^|`)imbalance-lab ([^`\n]+)", re.MULTILINE)
COMMANDS = {
    line for path in TEMPLATES.glob("*/*.md") for line in SHOWN.findall(path.read_text(encoding="utf-8"))
}


@pytest.mark.parametrize("line", sorted(COMMANDS))
def test_a_pages_command_and_its_options_exist(line):
    name, *words = shlex.split(line)
    options = {flag for parameter in get_command(app).commands[name].params for flag in parameter.opts}
    assert {word for word in words if word.startswith("--")} <= options
