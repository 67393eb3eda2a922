"""The arena: speed against easyAI, the cost of a user's bot, memory, and false verdicts."""

import compileall
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from statistics import median

from benchmarks import peers
from benchmarks.matches import FIRST_RELEASE, unpack
from benchmarks.measure import Row, run_tictactoe, span, timed
from tictactoe.arena import run_tournament

GAMES = 200_000
BOTS = """\
import random
from tictactoe import available_moves

class Random:
    def choose_move(self, state):
        return random.choice(available_moves(state.board))

class First:
    def choose_move(self, state):
        return available_moves(state.board)[0]
"""


def rows() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder:
        home = Path(folder)
        yield from _own_bot_rows(home)
        yield from _speed_rows(home)
        yield from _memory_rows(home)
    yield from _verdict_rows()


def _own_bot_rows(home: Path) -> Iterator[Row]:
    (home / "bots.py").write_text(BOTS)

    def run(command: str, source: Path | None = None) -> None:
        environment = os.environ | {"TICTACTOE_HOME": str(home)}
        if source:
            environment["PYTHONPATH"] = str(source)
        words = [sys.executable, "-m", "tictactoe", *command.split(), "--seed", "1"]
        subprocess.run(words, cwd=home, env=environment, stdout=subprocess.DEVNULL, check=True)

    for games, repeats in ((10_000, 5), (100_000, 1)):
        command = f"tournament --o random --games {games} --no-record --x"
        own, built_in = (partial(run, f"{command} {x}") for x in ("bots.py:Random", "random"))
        work = f"An own random bot v random, {games:,} games"
        yield _ratio_row(work, own, "built in", built_in, repeats)

    exec(BOTS, bots := {})
    own, built_in = (
        partial(run_tournament, [agent, "random"], 10_000, 1)
        for agent in (bots["Random"](), "random")
    )
    built_in()  # So that neither pays to fill the engine's memo.
    yield _ratio_row("The same by `run_tournament`, 20,000 games", own, "built in", built_in, 5)

    if earlier := unpack(FIRST_RELEASE, home):
        compileall.compile_dir(earlier, quiet=1)
        for bot, cell in (("Random", "a random cell"), ("First", "the first cell")):
            now, before = (partial(run, f"audit bots.py:{bot}", each) for each in (None, earlier))
            work = f"`audit` of an own bot that takes {cell}"
            yield _ratio_row(work, now, f"commit {FIRST_RELEASE}", before, 3)


def _ratio_row(
    work: str, ours: Callable[[], object], rival: str, theirs: Callable[[], object], repeats: int
) -> Row:
    """The two take turns, so that a change in the machine's speed falls on both."""
    times = [(timed(ours), timed(theirs)) for _ in range(repeats)]
    our_time, their_time = map(median, zip(*times, strict=True))
    ratio = our_time / their_time
    against = f"{rival} {span(their_time)}: {ratio:.2f}x"
    return Row(work, span(our_time), against)


def _verdict_rows() -> Iterator[Row]:
    def called_stronger(agents: list[str], games: int, openings: int, runs: int) -> list[str]:
        results = (run_tournament(agents, games, seed, openings=openings) for seed in range(runs))
        return [name for result in results if (name := result.comparison().stronger)]

    runs = 1000
    for agent, games, openings in (
        ("random", 100, 0),
        ("random", 10, 0),
        ("minimax:medium", 30, 4),
    ):
        wrong = len(called_stronger([agent, agent], games, openings, runs)) / runs
        work = f"{agent} v itself, `--games {games} --swap --openings {openings}`, {runs:,} seeds"
        yield Row(work, f"one called stronger in {wrong:.1%}")
    found = called_stronger(["minimax", "minimax:medium"], 100, 4, 100).count("minimax")
    work = "minimax v minimax:medium, `--games 100 --openings 4`, 100 seeds"
    yield Row(work, f"minimax called stronger in {found}%")


def _speed_rows(home: Path) -> Iterator[Row]:
    command = f"tournament --x minimax --o random --games {GAMES} --seed 1"
    bundled = peers.easyai_games_a_second(peers.BundledGame(), 20_000)
    bare = peers.easyai_games_a_second(peers.BitboardGame(3, 3), 100_000)
    for work, flags in (("", "--no-record"), (", recorded", "")):
        ours = GAMES / run_tictactoe(f"{command} {flags}", home, repeats=3).seconds
        row = partial(Row, f"3x3 minimax v random, games a second{work}", f"{ours:,.0f}")
        against = f"easyAI on its own 3x3 game {bundled:,.0f}: {ours / bundled:.2f}x"
        yield row(against)
        if flags:
            against = f"easyAI on a bitboard game {bare:,.0f}: {ours / bare:.2f}x"
            yield row(against)
    for work, long_run in (
        (f"{GAMES:,} games of minimax v random", f"{command} --no-record"),
        ("1,000 games of mcts v mcts", "tournament --x mcts --o mcts --games 1000 --seed 1"),
    ):
        one, two = (run_tictactoe(f"{long_run} --jobs {jobs}", home, 3).seconds for jobs in (1, 2))
        against = f"`--jobs 1` {span(one)}: {one / two:.2f}x"
        yield Row(f"`--jobs 2`, {work}", span(two), against)


def _memory_rows(home: Path) -> Iterator[Row]:
    command = "tournament --x random --o random --seed 1 --games"
    short, long = (run_tictactoe(f"{command} {games}", home).megabytes for games in (10**5, 10**6))
    against = f"100,000 games {short:.0f} MB: {long / short:.2f}x"
    yield Row("Peak memory, 1,000,000 random games", f"{long:.0f} MB", against)
