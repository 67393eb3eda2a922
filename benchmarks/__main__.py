"""Runs the benchmarks and prints Markdown tables."""

import argparse
import os
import platform
from pathlib import Path

from benchmarks import arena, solver, storage
from benchmarks.measure import print_table

SECTIONS = ("solver", "arena", "storage")
LABELS = Path(__file__).parents[1] / "tests" / "data" / "labels.tsv"


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("--only", choices=SECTIONS, help="run one section")
    parser.add_argument("--labels", type=Path, default=LABELS, help="solved positions to time")
    args = parser.parse_args()
    print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} CPUs")
    rows = {"solver": solver.rows(args.labels), "arena": arena.rows(), "storage": storage.rows()}
    for section in [args.only] if args.only else SECTIONS:
        print_table(section, rows[section])


if __name__ == "__main__":
    main()
