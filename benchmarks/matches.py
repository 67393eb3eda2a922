"""Hard minimax on 9x9 with k=5, from level openings, against Rapfi and against another release."""

import re
import subprocess
import time
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from functools import partial
from itertools import product
from pathlib import Path
from random import Random
from statistics import fmean

from benchmarks.measure import Row, span
from tictactoe import GameState, Outcome, Player, Position, Rules, make_move, parse_moves
from tictactoe.agents import AgentRegistry

OPENINGS = Path(__file__).with_name("openings-9x9.txt").read_text().splitlines()
OTHER_OPENINGS = Path(__file__).with_name("other-openings-9x9.txt").read_text().splitlines()
RULES = Rules(9, 5, early_draw=True)
RAPFI_NODES = 100_000
PAIRS = 50
# This runs under another release. It answers each list of moves with a move and the time it took.
RELEASE_PLAYER = """
import random, sys, time
from tictactoe import Rules, parse_moves
from tictactoe.agents import AgentRegistry
agent = AgentRegistry().create("impossible", random.Random(sys.argv[1]))
for moves in sys.stdin:
    state, began = parse_moves(moves, Rules(9, 5, early_draw=True)), time.process_time()
    print(agent.choose_move(state), time.process_time() - began, flush=True)
"""


class Rapfi:
    """An agent that asks a running Rapfi for its moves, by the Gomocup protocol."""

    def __init__(self, process: subprocess.Popen[str]) -> None:
        self._process = process

    def tell(self, *lines: str) -> None:
        print(*lines, sep="\n", file=self._process.stdin, flush=True)

    def choose_move(self, state: GameState) -> Position:
        owner = {state.next_player: 1, state.next_player.opponent: 2}
        stones = [f"{at.col},{at.row},{owner[state.board[at]]}" for at in state.positions]
        time.sleep(0.05)  # Rapfi drops a command that comes straight after its move.
        self.tell("BOARD", *stones, "DONE")
        for line in self._process.stdout or ():
            if line.startswith("ERROR Unknown command"):
                raise RuntimeError(f"Rapfi lost its place: {line}")
            if answer := re.fullmatch(r"(\d),(\d)", line.strip()):
                return Position(int(answer[2]), int(answer[1]))
        raise RuntimeError("Rapfi ended without a move")


@contextmanager
def start_rapfi(program: Path) -> Iterator[Rapfi]:
    """Run Rapfi for one game. Only its node limit binds, so its play is repeatable."""
    pipe = subprocess.PIPE
    with subprocess.Popen([program], stdin=pipe, stdout=pipe, text=True, cwd=program.parent) as run:
        engine = Rapfi(run)
        limits = ["timeout_turn 100000", "timeout_match 0", f"max_node {RAPFI_NODES}"]
        engine.tell("START 9", "INFO rule 0", *(f"INFO {limit}" for limit in limits))
        yield engine
        engine.tell("END")


def rapfi_rows(rapfi: Path | None, seed: int) -> Iterator[Row]:
    """Yield the results as O. Without Rapfi's program there are no rows."""
    for openings in (OPENINGS, OTHER_OPENINGS) if rapfi else ():
        with ProcessPoolExecutor() as pool:
            outcomes = Counter(pool.map(partial(play_rapfi, rapfi.resolve(), seed), openings))
        wins, draws, losses = (outcomes[o] for o in (Outcome.O_WINS, Outcome.DRAW, Outcome.X_WINS))
        yield Row(
            f"As O, {len(openings)} openings",
            f"{wins} won, {draws} drawn, {losses} lost",
            f"Rapfi, {RAPFI_NODES:,} nodes a move",
        )


def play_rapfi(rapfi: Path, seed: int, opening: str) -> Outcome:
    """Play one game from `opening`, with Rapfi as X."""
    state = parse_moves(opening, RULES)
    ours = AgentRegistry().create("impossible", Random(f"{seed} {opening}"))
    with start_rapfi(rapfi) as engine:
        while not state.is_over:
            agent = engine if state.next_player is Player.X else ours
            state = make_move(state, agent.choose_move(state))
    return state.outcome


def release_rows(python: Path | None, seed: int) -> Iterator[Row]:
    """Yield the score against the release that `python` has installed, if one is given."""
    if python is None:
        return
    games = list(product((OPENINGS + OTHER_OPENINGS)[:PAIRS], (Player.X, Player.O)))
    with ProcessPoolExecutor() as pool:
        results = pool.map(partial(play_release, python, seed), *zip(*games, strict=True))
        scores, *times = zip(*results, strict=True)
    counts = f"{scores.count(1)} won, {scores.count(0.5)} drawn, {scores.count(0)} lost"
    yield Row(f"{PAIRS} openings, with each colour", f"{fmean(scores):.1%}: {counts}")
    ours, theirs = ([each for game in side for each in game] for side in times)
    for name, measure in (("Mean", fmean), ("Longest", max)):
        yield Row(f"{name} CPU time a move", span(measure(ours)), span(measure(theirs)))


def play_release(
    python: Path, seed: int, opening: str, side: Player
) -> tuple[float, list[float], list[float]]:
    """Play one game as `side`. Return the score, and the times of our moves and of the others."""
    state, own_times, other_times = parse_moves(opening, RULES), [], []
    ours = AgentRegistry().create("impossible", Random(f"{seed} {opening}"))
    command, pipe = [python, "-I", "-c", RELEASE_PLAYER, f"{seed} {opening}"], subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True) as release:
        while not state.is_over:
            if state.next_player is side:
                began = time.process_time()
                move = ours.choose_move(state)
                own_times.append(time.process_time() - began)
            else:
                print(*state.positions, file=release.stdin, flush=True)
                name, seconds = release.stdout.readline().split()
                move = Position.parse(name)
                other_times.append(float(seconds))
            state = make_move(state, move)
    winner = state.outcome.winner
    return 0.5 if winner is Player.NONE else float(winner is side), own_times, other_times
