"""Tournament speed against easyAI, the gain from a second process, and memory over long runs."""

import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks import peers
from benchmarks.measure import Row, run_tictactoe, span, timed

GAMES = 200_000


def rows() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder:
        home = Path(folder)
        yield from _speed_rows(home)
        yield from _memory_rows(home)


def _speed_rows(home: Path) -> Iterator[Row]:
    command = f"tournament --x minimax --o random --games {GAMES} --seed 1"
    theirs = peers.easyai_games_a_second(30_000)
    for work, flags in (("", "--no-record"), (", recorded in the history", "")):
        ours = GAMES / run_tictactoe(f"{command} {flags}", home, repeats=3).seconds
        yield Row(
            f"3x3 minimax v random, games a second, whole process{work}",
            f"{ours:,.0f}",
            f"easyAI {theirs:,.0f}: {ours / theirs:.2f}x",
            "at least 0.5x",
            ours >= theirs / 2,
        )
    for work, long_run in (
        (f"{GAMES:,} games of minimax v random", f"{command} --no-record"),
        ("1,000 games of mcts v mcts", "tournament --x mcts --o mcts --games 1000 --seed 1"),
    ):
        one, two = (run_tictactoe(f"{long_run} --jobs {jobs}", home, 3).seconds for jobs in (1, 2))
        against = f"`--jobs 1` {span(one)}: {one / two:.2f}x"
        yield Row(f"`--jobs 2`, {work}", span(two), against, "1.5x", one / two >= 1.5)
    # How much the machine itself gains from a second process is the ceiling for the rows above.
    alone, together = (_seconds_for_copies(copies) for copies in (1, 2))
    yield Row(
        "Two unrelated Python loops at once", f"{2 * alone / together:.2f}x one", "", "", True
    )


def _seconds_for_copies(copies: int) -> float:
    loop = [
        sys.executable,
        "-c",
        "d = {}\nfor i in range(20_000_000): d[i & 1023] = (i, str(i & 7))",
    ]
    return timed(
        lambda: [each.wait() for each in [subprocess.Popen(loop) for _ in range(copies)]], 3
    )


def _memory_rows(home: Path) -> Iterator[Row]:
    command = "tournament --x random --o random --seed 1 --games"
    short, long = (run_tictactoe(f"{command} {games}", home).megabytes for games in (10**5, 10**6))
    against = f"100,000 games {short:.0f} MB: {long / short:.2f}x"
    yield Row(
        "Peak memory, 1,000,000 random games",
        f"{long:.0f} MB",
        against,
        "within 2x",
        long <= 2 * short,
    )
