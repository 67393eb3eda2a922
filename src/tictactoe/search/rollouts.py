"""Rollouts, which are random games played to the end, for the Monte Carlo agent.

Each side's marks are one int, encoded as in `threats/counters.py`. So making a move is one `+`,
and testing for a win is one `&`.
"""

from random import Random

from tictactoe.engine import Board, Cell, Position
from tictactoe.search.threats.counters import counters_for


def mean_score(board: Board, move: Position, games: int, rng: Random) -> float:
    """Return the mover's average score over `games` random games that start with `move`.

    A win scores 1, a draw ½, and a loss 0.
    """
    counters = counters_for(board.size, board.rules.k)
    mover, complete = board.to_move, counters.all_lines
    after = board.place(move, mover)
    # With `lacking[0]` added, a counter's top bit is set as soon as its line is complete.
    mover_start = counters.lacking[0] + counters.marks(after, mover)
    replier_start = counters.lacking[0] + counters.marks(after, mover.opponent)
    cells = zip(after.cells, counters.steps, strict=True)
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
