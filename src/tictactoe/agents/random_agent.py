"""The agent that plays at random."""

from random import Random

from tictactoe.agents.rng import ensure_rng
from tictactoe.engine import GameState, Position, available_moves
from tictactoe.engine.game import require_unfinished


class RandomAgent:
    """Picks uniformly among the empty cells."""

    def __init__(self, rng: Random | None = None) -> None:
        self._rng = ensure_rng(rng)

    def choose_move(self, state: GameState) -> Position:
        require_unfinished(state)
        return self._rng.choice(available_moves(state.board))
