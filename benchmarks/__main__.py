"""Runs the benchmarks and prints Markdown tables."""

import argparse
import compileall
import os
import platform
from pathlib import Path

import tictactoe
from benchmarks import (
    arena,
    coach,
    estimates,
    ladder,
    matches,
    screen,
    solver,
    storage,
    strength,
    threats,
)
from benchmarks.measure import print_table

SECTIONS = (
    "solver",
    "threats",
    "rapfi",
    "release",
    "estimates",
    "ladder",
    "coach",
    "screen",
    "arena",
    "audit",
    "storage",
    "strength",
)
DATA = Path(__file__).parents[1] / "tests" / "data"


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("--only", choices=SECTIONS, help="run one section")
    parser.add_argument("--labels", type=Path, default=DATA / "labels.tsv", help="solved positions")
    parser.add_argument(
        "--forced-wins", type=Path, default=DATA / "forced-wins.tsv", help="wins to prove"
    )
    parser.add_argument(
        "--rapfi", type=Path, help="Rapfi's program; without it that match is skipped"
    )
    parser.add_argument("--release", type=Path, help="a Python that has another release to play")
    parser.add_argument("--seed", type=int, default=1, help="for the games that are played")
    args = parser.parse_args()
    # As an install would; otherwise every process might be timed compiling the source.
    compileall.compile_dir(Path(tictactoe.__file__).parent, quiet=1)
    print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} CPUs")
    rows = {
        "solver": solver.rows(args.labels),
        "threats": threats.rows(args.forced_wins),
        "rapfi": matches.rapfi_rows(args.rapfi, args.seed),
        "release": matches.release_rows(args.release, args.seed),
        "estimates": estimates.rows(args.seed),
        "ladder": ladder.rows(args.seed),
        "coach": coach.rows(args.seed),
        "screen": screen.rows(),
        "arena": arena.rows(),
        "audit": arena.audit_rows(),
        "storage": storage.rows(),
    }
    for section in [args.only] if args.only else SECTIONS:
        if section == "strength":
            strength.print_tables()
        else:
            print_table(section, rows[section])


if __name__ == "__main__":
    main()
