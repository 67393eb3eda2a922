"""The two agents that do not look ahead: one plays at random, and one by rules of thumb."""

from random import Random

from tictactoe.agents.protocol import ensure_rng
from tictactoe.engine import GameState, Position, Rules, available_moves, tactics
from tictactoe.engine.game import require_unfinished
from tictactoe.engine.geometry import lines_through


class RandomAgent:
    """An agent that picks any empty cell, each with the same chance."""

    def __init__(self, rng: Random | None = None) -> None:
        self._rng = ensure_rng(rng)

    def choose_move(self, state: GameState) -> Position:
        require_unfinished(state)
        return self._rng.choice(available_moves(state.board))


class HeuristicAgent:
    """An agent that wins if it can, else blocks, else takes the centre, a corner or an edge.

    That order puts first the cells that lie on the most lines, which is its rule on any board. In
    misère it avoids completing a line, and takes the cell on the fewest lines. It does not foresee
    a fork, which is two threats at once.
    """

    def __init__(self, rng: Random | None = None) -> None:
        self._rng = ensure_rng(rng)

    def choose_move(self, state: GameState) -> Position:
        require_unfinished(state)
        return self._rng.choice(tactics.wins(state) or tactics.blocks(state) or _best_placed(state))


def _best_placed(state: GameState) -> list[Position]:
    """Return the playable cells with the highest `_strength` or, in misère, the lowest."""
    strength = {move: _strength(move, state.rules) for move in tactics.playable(state)}
    best = (min if state.rules.misere else max)(strength.values())
    return [move for move in strength if strength[move] == best]


def _strength(position: Position, rules: Rules) -> tuple[int, float]:
    """Rank a cell by the number of lines through it, and then by how near the centre it is."""
    middle = (rules.size - 1) / 2
    off_centre = abs(position.row - middle) + abs(position.col - middle)
    return len(lines_through(rules.size, rules.k)[position.to_index(rules.size)]), -off_centre
