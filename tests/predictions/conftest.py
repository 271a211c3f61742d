import json

import pytest
from typer.testing import CliRunner

from bench.cli import app


@pytest.fixture(autouse=True)
def plain_environment(monkeypatch):
    monkeypatch.setenv("LC_ALL", "C.UTF-8")
    monkeypatch.delenv("IMBALANCE_LAB_SITE_URL", raising=False)


@pytest.fixture
def command(tmp_path):
    """Runs a command on some bytes, and gives its exit code and what it prints, parsed under --json."""

    def run(command, data, *flags, name="predictions.csv", **options):
        path = tmp_path / name
        path.write_bytes(data.encode() if isinstance(data, str) else data)
        named = [
            f"--{option.replace('_', '-')}={each}"
            for option, value in options.items()
            for each in (value if isinstance(value, list) else [value])
        ]
        result = CliRunner().invoke(app, [command, str(path), *flags, *named], catch_exceptions=False)
        if "--json" in flags and result.stdout:
            return result.exit_code, json.loads(result.stdout, parse_constant=pytest.fail)
        return result.exit_code, result.output

    return run


@pytest.fixture
def check(command):
    """What `check` prints."""

    def run(*arguments, **options):
        code, printed = command("check", *arguments, **options)
        assert code == 0, printed
        return printed

    return run
