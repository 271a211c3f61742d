"""The command line. Commands import what they need when called, so that each starts quickly."""

import atexit
import gc
import sys
from typing import Annotated

import typer

from bench.cli.audit import audit
from bench.cli.check import check
from bench.cli.compare import compare
from bench.cli.model import predict, train
from bench.cli.new import new
from bench.cli.publishing import build, export, summary
from bench.cli.studies import add, list_studies, run, status, verify
from bench.errors import LabError

app = typer.Typer(
    help="Which metric, which threshold, which remedy? Rerun the experiments, build the site, "
    "or get advice on your own predictions.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for command in (check, compare, audit, new, add, run, status, verify, build, export, summary, train, predict):
    app.command()(command)
app.command("list")(list_studies)


def _print_version(is_asked: bool) -> None:
    if is_asked:
        from importlib.metadata import version

        typer.echo(f"imbalance-lab {version('imbalance-lab')}")
        raise typer.Exit


@app.callback()
def _before_any_command(
    _: Annotated[
        bool, typer.Option("--version", help="Print the version.", callback=_print_version, is_eager=True)
    ] = False,
) -> None:
    pass


def main() -> None:
    # Searching the loaded modules for garbage, as they load and again at the end, slows every command.
    gc.set_threshold(10_000)
    atexit.register(gc.freeze)
    try:
        app(prog_name="imbalance-lab")
    except LabError as error:
        sys.exit(f"Error: {error}")
    except OSError as error:
        sys.exit(f"Error: {error}. Check the path, its permissions and the free space, then try again.")
