"""The agent that plays at random."""

from random import Random

from tictactoe.agents.protocol import ensure_rng
from tictactoe.engine import GameState, Position, Rules, available_moves, tactics
from tictactoe.engine.game import require_unfinished
from tictactoe.engine.geometry import lines_through


class RandomAgent:
    """Picks uniformly among the empty cells."""

    def __init__(self, rng: Random | None = None) -> None:
        self._rng = ensure_rng(rng)

    def choose_move(self, state: GameState) -> Position:
        require_unfinished(state)
        return self._rng.choice(available_moves(state.board))


class HeuristicAgent:
    """Wins, else blocks, else takes the centre, a corner, an edge. A fork beats it.

    That order is "the cell on the most lines", which is how it carries over to larger boards.
    In misère it completes no line while it can, and takes the cell on the fewest.
    """

    def __init__(self, rng: Random | None = None) -> None:
        self._rng = ensure_rng(rng)

    def choose_move(self, state: GameState) -> Position:
        require_unfinished(state)
        return self._rng.choice(tactics.wins(state) or tactics.blocks(state) or _best_placed(state))


def _best_placed(state: GameState) -> list[Position]:
    strength = {move: _strength(move, state.rules) for move in tactics.playable(state)}
    best = (min if state.rules.misere else max)(strength.values())
    return [move for move in strength if strength[move] == best]


def _strength(position: Position, rules: Rules) -> tuple[int, float]:
    middle = (rules.size - 1) / 2
    off_centre = abs(position.row - middle) + abs(position.col - middle)
    return len(lines_through(rules.size, rules.k)[position.to_index(rules.size)]), -off_centre
