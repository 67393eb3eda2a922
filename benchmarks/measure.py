"""Timing, peak memory, and the table that results go in."""

import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterable
from pathlib import Path
from statistics import median
from typing import NamedTuple


class Row(NamedTuple):
    """One measurement, and what it is compared with."""

    work: str
    ours: str
    against: str = ""


class Usage(NamedTuple):
    """What a whole process took."""

    seconds: float
    megabytes: float


def timed(work: Callable[[], object], repeats: int = 1) -> float:
    """The median time of some runs."""
    times = []
    for _ in range(repeats):
        began = time.perf_counter()
        work()
        times.append(time.perf_counter() - began)
    return median(times)


def run_python(*arguments: str, home: Path, repeats: int = 1) -> Usage:
    """The median time and peak memory of a Python process that keeps data in `home`."""
    environment = os.environ | {"TICTACTOE_HOME": str(home)}
    # A child's peak starts from its parent's, so a small process in between does the measuring.
    command = [sys.executable, "-S", "-c", _MEASURER, sys.executable, *arguments]
    usages = []
    for _ in range(repeats):
        output = subprocess.check_output(command, env=environment, stdin=subprocess.DEVNULL)
        seconds, peak, status = map(float, output.split())
        if status:
            raise RuntimeError(f"{arguments} failed")
        usages.append(Usage(seconds, peak / (1 << 20 if sys.platform == "darwin" else 1 << 10)))
    return Usage(median(use.seconds for use in usages), max(use.megabytes for use in usages))


_MEASURER = """
import os, sys, time
quiet = [(os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0)]
began = time.perf_counter()
child = os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ, file_actions=quiet)
_, status, usage = os.wait4(child, 0)
print(time.perf_counter() - began, usage.ru_maxrss, status)
"""


def run_tictactoe(command: str, home: Path, repeats: int = 1) -> Usage:
    """`run_python` for a `tictactoe` command line."""
    return run_python("-m", "tictactoe", *command.split(), home=home, repeats=repeats)


def span(seconds: float) -> str:
    """A time, to three digits."""
    return f"{seconds:.3g} s" if seconds >= 1 else f"{seconds * 1000:.3g} ms"


def print_table(title: str, rows: Iterable[Row]) -> None:
    """Print each row as it is measured."""
    print(f"\n### {title.capitalize()}\n")
    print("| Work | Ours | Against |\n|---|---|---|")
    for row in rows:
        print("|", " | ".join(row), "|", flush=True)
