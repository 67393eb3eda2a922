"""The top two levels on 9x9 with k=5, from level openings, against the gomoku engine Rapfi."""

import re
import subprocess
import time
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from random import Random

from benchmarks.measure import Row
from tictactoe import GameState, Outcome, Player, Position, Rules, make_move, parse_moves
from tictactoe.agents import AgentRegistry

OPENINGS = Path(__file__).with_name("openings-9x9.txt").read_text().splitlines()
RAPFI_NODES = 100_000


class Rapfi:
    """An agent that asks a running Rapfi for its moves, by the Gomocup protocol."""

    def __init__(self, process: subprocess.Popen[str]) -> None:
        self._process = process

    def tell(self, *lines: str) -> None:
        print(*lines, sep="\n", file=self._process.stdin, flush=True)

    def choose_move(self, state: GameState) -> Position:
        owner = {state.next_player: 1, state.next_player.opponent: 2}
        stones = [f"{at.col},{at.row},{owner[state.board[at]]}" for at in state.positions]
        time.sleep(0.1)  # Rapfi drops a command that comes straight after its move.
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


def rows(rapfi: Path | None, seed: int) -> Iterator[Row]:
    """Yield each level's results as O. Without Rapfi's program there are no rows."""
    for level in ("impossible", "expert") if rapfi else ():
        with ProcessPoolExecutor() as pool:
            outcomes = Counter(pool.map(partial(play, level, rapfi.resolve(), seed), OPENINGS))
        wins, draws, losses = (outcomes[o] for o in (Outcome.O_WINS, Outcome.DRAW, Outcome.X_WINS))
        yield Row(
            f"`{level}` as O, {len(OPENINGS)} openings",
            f"{wins} won, {draws} drawn, {losses} lost",
            f"Rapfi, {RAPFI_NODES:,} nodes a move",
        )


def play(level: str, rapfi: Path, seed: int, opening: str) -> Outcome:
    """Play one game from `opening`, with Rapfi as X and `level` as O."""
    state = parse_moves(opening, Rules(9, 5, early_draw=True))
    ours = AgentRegistry().create(level, Random(f"{seed} {opening}"))
    with start_rapfi(rapfi) as engine:
        while not state.is_over:
            agent = engine if state.next_player is Player.X else ours
            state = make_move(state, agent.choose_move(state))
    return state.outcome
