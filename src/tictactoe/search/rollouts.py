"""Rollouts, which are random games played to the end, for the Monte Carlo agent.

Each side's marks are one long int, with a 5-bit counter for each line:

    ... | line 2 | line 1 | line 0
        | 01011  | 01101  | 01100

A counter starts at 16 - k, so its top bit is set as soon as its line is complete. Making a move is
then one `+`, and testing for a win is one `&`.
"""

from functools import cache
from random import Random

from tictactoe.engine import Board, Cell, Position
from tictactoe.engine.geometry import all_lines

_COUNTER_BITS = 5
_TOP_BIT = 1 << (_COUNTER_BITS - 1)


def mean_score(board: Board, move: Position, games: int, rng: Random) -> float:
    """Return the mover's average score over `games` random games that start with `move`.

    A win scores 1, a draw ½, and a loss 0.
    """
    start, complete, steps = _counters(board.size, board.rules.k)
    mover = board.to_move
    cells = list(zip(board.place(move, mover).cells, steps, strict=True))
    mover_start = start + sum(step for cell, step in cells if cell is mover)
    replier_start = start + sum(step for cell, step in cells if cell is mover.opponent)
    empty = [step for cell, step in cells if cell is Cell.NONE]
    countdown = range(len(empty), 0, -1)
    random = rng.random

    lead = 0  # How many more games the mover has ended with a line than the replier has.
    if mover_start & complete:  # The move itself ends every game.
        lead, countdown = games, range(0)
    for _ in range(games):
        free, active, waiting = empty.copy(), replier_start, mover_start
        for left in countdown:
            active += free.pop(int(random() * left))
            if active & complete:
                lead += 1 if (len(empty) - left) % 2 else -1
                break
            active, waiting = waiting, active
    return 0.5 + (-lead if board.rules.misere else lead) / (2 * games)


@cache
def _counters(size: int, k: int) -> tuple[int, int, list[int]]:
    """Return the counters of a side with no marks, their top bits, and what each cell adds."""
    units = {line: 1 << (_COUNTER_BITS * number) for number, line in enumerate(all_lines(size, k))}
    steps = [sum(units[line] for line in units if cell in line) for cell in range(size * size)]
    return (_TOP_BIT - k) * sum(units.values()), _TOP_BIT * sum(units.values()), steps
