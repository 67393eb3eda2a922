"""Random games played to the end, quickly.

A side's marks are kept as one long int with a 5-bit counter for each line. Counters start at
16 - k, so the k-th mark carries into the top bit:

    k = 3:   01101  ->  01110  ->  01111  ->  10000     a complete line

A move is then one addition, and the test for any complete line one `&`.
"""

from functools import cache
from random import Random

from tictactoe.engine import Board, Cell, Position
from tictactoe.engine.geometry import all_lines

_COUNTER_BITS = 5
_COMPLETE = 1 << (_COUNTER_BITS - 1)


@cache
def _counters(size: int, k: int) -> tuple[tuple[int, ...], int, int]:
    """What a mark on each cell adds; the counters of an empty board; and their top bits."""
    units = {line: 1 << (_COUNTER_BITS * lane) for lane, line in enumerate(all_lines(size, k))}
    steps = tuple(
        sum(unit for line, unit in units.items() if index in line) for index in range(size * size)
    )
    every_line = sum(units.values())
    return steps, (_COMPLETE - k) * every_line, _COMPLETE * every_line


def mean_score(board: Board, move: Position, games: int, rng: Random) -> float:
    """The mover's average in random games that start with `move`: a win 1, a draw ½, a loss 0."""
    steps, start, complete = _counters(board.size, board.rules.k)
    mover = board.to_move
    cells = list(zip(board.place(move, mover).cells, steps, strict=True))
    mover_start = start + sum(step for cell, step in cells if cell is mover)
    replier_start = start + sum(step for cell, step in cells if cell is mover.opponent)
    empty = [step for cell, step in cells if cell is Cell.NONE]
    countdown = range(len(empty), 0, -1)
    random = rng.random

    lead = 0  # Lines that the mover completed first, less those that the replier did.
    if mover_start & complete:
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
