"""`make benchmark`, or `make benchmark ONLY="sweep site"`. Each figure is a ratio within one run."""

import platform
import sys
from importlib import import_module

from bench.experiments.running.pool import usable_cores

BENCHMARKS = (
    "rerun",
    "scaling",
    "sweep",
    "real_rows",
    "site",
    "predictions",
    "classifier",
    "rule",
    "audit",
    "check_page",
    "own",
    "predict",
    "labels",  # last: its large arrays would count in the peak memory of every later process
)


def main(names: list[str]) -> None:
    if unknown := set(names) - set(BENCHMARKS):
        sys.exit(f"There is no benchmark {unknown.pop()!r}. The benchmarks are: {', '.join(BENCHMARKS)}.")
    print(f"{platform.system()}, {usable_cores()} cores, Python {platform.python_version()}\n")
    print("| Work | Ours | Baseline | Ours / baseline | Target |\n|---|--:|--:|--:|---|")
    for name in names or BENCHMARKS:
        for what, ours, baseline, target in import_module(f"tests.benchmarks.{name}").measure():
            print(f"| {what} | {ours:.3g} | {baseline:.3g} | {ours / baseline:.3g} | {target} |", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
