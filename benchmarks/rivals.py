"""Opponents for 9x9 that run as other programs: an earlier release of ours, and Rapfi."""

import os
import re
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from tictactoe import GameState, Position
from tictactoe.agents import Agent

RAPFI_NODES = 100_000

_ANSWER_WITH_MINIMAX = """
import random, sys
from tictactoe import Position, Rules, make_move, new_game
from tictactoe.agents import MinimaxAgent
agent = MinimaxAgent(rng=random.Random(sys.argv[1]))
for line in sys.stdin:
    state = new_game(Rules(9, 5))
    for index in line.split():
        state = make_move(state, Position(*divmod(int(index), 9)))
    move = agent.choose_move(state)
    print(f"{move.col},{move.row}", flush=True)
"""


class _Program:
    """Is told the position, and answers with a line `column,row`."""

    def __init__(self, process: subprocess.Popen[str]) -> None:
        self._process = process

    def tell(self, *lines: str) -> None:
        print(*lines, sep="\n", file=self._process.stdin, flush=True)

    def read_move(self) -> Position:
        for line in self._process.stdout or ():
            if answer := re.fullmatch(r"(\d),(\d)", line.strip()):
                return Position(int(answer[2]), int(answer[1]))
        raise RuntimeError(f"{self._process.args!r} ended without a move")


class _Release(_Program):
    def choose_move(self, state: GameState) -> Position:
        self.tell(" ".join(str(move.to_index(9)) for move in state.positions))
        return self.read_move()


class _Rapfi(_Program):
    def choose_move(self, state: GameState) -> Position:
        owner = {state.next_player: 1, state.next_player.opponent: 2}
        stones = [f"{at.col},{at.row},{owner[state.board[at]]}" for at in state.positions]
        self.tell("BOARD", *stones, "DONE")
        return self.read_move()


@contextmanager
def release(source: Path, seed: str) -> Iterator[Agent]:
    """Hard minimax from the package in the folder `source`."""
    command = [sys.executable, "-S", "-c", _ANSWER_WITH_MINIMAX, seed]
    with _start(command, env=os.environ | {"PYTHONPATH": str(source)}) as process:
        yield _Release(process)


@contextmanager
def rapfi(program: Path) -> Iterator[Agent]:
    """Rapfi, by the Gomocup protocol. Only its node limit binds, so its play is repeatable."""
    with _start([str(program)], cwd=program.parent) as process:
        engine = _Rapfi(process)
        limits = ["timeout_turn 100000", "timeout_match 0", f"max_node {RAPFI_NODES}"]
        engine.tell("START 9", "INFO rule 0", *(f"INFO {limit}" for limit in limits))
        yield engine
        engine.tell("END")


def _start(
    command: list[str], cwd: Path | None = None, env: dict[str, str] | None = None
) -> subprocess.Popen[str]:
    pipe = subprocess.PIPE
    return subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True, cwd=cwd, env=env)
