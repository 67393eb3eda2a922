"""The two easier levels, `beginner` and `casual`."""

from random import Random

from tictactoe.agents.protocol import ensure_rng
from tictactoe.engine import GameState, Position, tactics
from tictactoe.engine.game import require_unfinished
from tictactoe.search import SearchStats, solve

_CASUAL_PERFECT_SHARE = 0.6


class BeginnerAgent:
    """An agent that takes a win if it has one, and otherwise plays at random."""

    def __init__(self, rng: Random | None = None) -> None:
        self._rng = ensure_rng(rng)

    def choose_move(self, state: GameState) -> Position:
        require_unfinished(state)
        return self._rng.choice(tactics.wins(state) or tactics.playable(state))


class CasualAgent:
    """An agent that always wins or blocks if it can.

    Otherwise it plays the solver's best move 60% of the time, and a random move the rest.
    """

    def __init__(self, rng: Random | None = None) -> None:
        self.last_stats: SearchStats | None = None
        self._rng = ensure_rng(rng)

    def choose_move(self, state: GameState) -> Position:
        require_unfinished(state)
        self.last_stats = SearchStats()
        if urgent := tactics.wins(state) or tactics.blocks(state):
            return self._rng.choice(urgent)
        if self._rng.random() >= _CASUAL_PERFECT_SHARE:
            return self._rng.choice(tactics.playable(state))
        solution = solve(state.board, best_only=True)
        self.last_stats = solution.stats
        return self._rng.choice(solution.choices)
