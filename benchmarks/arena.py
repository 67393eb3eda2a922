"""The arena: speed against easyAI, the cost of a user's bot, memory, verdicts and audits."""

import os
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from itertools import product
from pathlib import Path
from random import Random
from statistics import median

from benchmarks import peers
from benchmarks.measure import Row, run_tictactoe, span, timed
from tictactoe import Player, Rules
from tictactoe.arena import run_audit, run_tournament
from tictactoe.arena.verdict import Series, compare
from tictactoe.bots.forms import Form, Shape
from tictactoe.engine import reachable_states

GAMES = 200_000
AUDIT_SEEDS = 20
BOTS = """\
import random
from tictactoe import available_moves

class Random:
    def choose_move(self, state):
        return random.choice(available_moves(state.board))
"""
# Minimax as CS50's students write it: a deep copy for each move, with no pruning and no cache.
PLAIN_MINIMAX = """\
from copy import deepcopy

LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]

def actions(board):
    return {(i, j) for i in range(3) for j in range(3) if board[i][j] is None}

def value(board, action):
    board = deepcopy(board)
    board[action[0]][action[1]] = mark = "X" if len(actions(board)) % 2 else "O"
    cells = sum(board, [])
    if any(cells[a] == cells[b] == cells[c] == mark for a, b, c in LINES):
        return 1
    return -max((value(board, each) for each in actions(board)), default=0)

def minimax(board):
    return max(actions(board), key=lambda action: value(board, action))
"""


def rows() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder:
        home = Path(folder)
        yield from _own_bot_rows(home)
        yield from _speed_rows(home)
        yield from _memory_rows(home)
    yield from _verdict_rows()


def audit_rows() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder:
        home = Path(folder)
        (home / "bots.py").write_text(BOTS)
        yield plain_minimax_row(home)
        unit = peers.easyai_solve_seconds(4, 4, repeats=3)
        for work, command in (
            ("a quick bot on 3x3", "bots.py"),
            ("a quick bot on 4x4", "bots.py --size 4"),
            ("a quick bot on 5x5", "bots.py --size 5"),
        ):
            seconds = timed(partial(_run, f"audit {command}", home))
            yield Row(
                f"`audit` of {work}", span(seconds), f"U = {span(unit)}: {seconds / unit:.1f} U"
            )
    for size in (4, 5):
        caught = dict.fromkeys(["minimax:depth=4", "minimax:depth=6", "minimax:hard"], 0)
        for seed, agent in product(range(1, AUDIT_SEEDS + 1), caught):
            caught[agent] += run_audit(agent, Rules(size), seed).grade != "perfect"
        for agent, count in caught.items():
            yield Row(f"{agent} on {size}x{size}", f"caught under {count} of {AUDIT_SEEDS} seeds")


def plain_minimax_row(home: Path) -> Row:
    (home / "plain.py").write_text(PLAIN_MINIMAX)
    exec(PLAIN_MINIMAX, bot := {})
    form = Form(Shape.ROWS, ("X", "O", None))
    boards = [form.arguments(each)[0] for each in reachable_states(Rules()) if not each.is_over]
    return _ratio_row(
        "`audit` of plain minimax, with no pruning or cache",
        partial(_run, "audit plain.py --require perfect", home),
        f"asking it {len(boards):,} positions",
        lambda: list(map(bot["minimax"], boards)),
        repeats=1,
    )


def _run(command: str, home: Path) -> None:
    words = [sys.executable, "-m", "tictactoe", *command.split(), "--seed", "1"]
    environment = os.environ | {"TICTACTOE_HOME": str(home)}
    subprocess.run(words, cwd=home, env=environment, stdout=subprocess.DEVNULL, check=True)


@contextmanager
def _busy_processes(count: int) -> Iterator[None]:
    with ExitStack() as stack:
        for _ in range(count):
            process = stack.enter_context(subprocess.Popen([sys.executable, "-c", "while 1: 0"]))
            stack.callback(process.kill)
        yield


def _own_bot_rows(home: Path) -> Iterator[Row]:
    (home / "bots.py").write_text(BOTS)
    for games, repeats, busy in ((10_000, 5, 0), (100_000, 1, 0), (10_000, 3, 4)):
        command = f"tournament --o random --games {games} --no-record --x"
        own, built_in = (partial(_run, f"{command} {x}", home) for x in ("bots.py", "random"))
        beside = f", beside {busy} busy processes" if busy else ""
        with _busy_processes(busy):
            work = f"An own random bot v random, {games:,} games{beside}"
            row = _ratio_row(work, own, "built in", built_in, repeats)
        yield row

    exec(BOTS, bots := {})
    own, built_in = (
        partial(run_tournament, [agent, "random"], 10_000, 1)
        for agent in (bots["Random"](), "random")
    )
    built_in()  # So that neither pays to fill the engine's cache.
    yield _ratio_row("The same by `run_tournament`, 20,000 games", own, "built in", built_in, 5)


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
    rng, simulations = Random(1), 2000
    for draws in (0, 50, 80, 95):
        odds, worst = [(100 - draws) / 2, draws, (100 - draws) / 2], 0.0
        for pairs in (10, 40, 100, 400):
            series = (
                [
                    Series(side, rng.choices((1, 0, -1), odds, k=pairs))
                    for side in (Player.X, Player.O)
                ]
                for _ in range(simulations)
            )
            worst = max(worst, sum(bool(compare("a", "b", each).stronger) for each in series))
        work = f"Simulated equals, {draws}% draws, 10 to 400 pairs, {simulations:,} runs each"
        yield Row(work, f"one called stronger in at most {worst / simulations:.1%}")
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
