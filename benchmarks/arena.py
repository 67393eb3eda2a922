"""Tournament speed against easyAI, the gain from a second process, and memory over long runs."""

import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks import peers
from benchmarks.measure import Row, run_tictactoe, span

GAMES = 200_000


def rows() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder:
        home = Path(folder)
        yield from _speed_rows(home)
        yield from _memory_rows(home)


def _speed_rows(home: Path) -> Iterator[Row]:
    command = f"tournament --x minimax --o random --games {GAMES} --seed 1"
    easyai = {
        "its own 3x3 game": peers.easyai_games_a_second(peers.BundledGame(), 20_000),
        "a bitboard game": peers.easyai_games_a_second(peers.BitboardGame(3, 3), 100_000),
    }
    for work, flags in (("", "--no-record"), (", recorded", "")):
        ours = GAMES / run_tictactoe(f"{command} {flags}", home, repeats=3).seconds
        for game, theirs in easyai.items():
            yield Row(
                f"3x3 minimax v random, games a second{work}",
                f"{ours:,.0f}",
                f"easyAI on {game} {theirs:,.0f}: {ours / theirs:.2f}x",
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
