"""The agent that plays what the solver proves."""

from enum import StrEnum
from random import Random

from tictactoe.agents.protocol import AgentError, ensure_rng
from tictactoe.engine import GameState, Position, available_moves
from tictactoe.engine.game import require_unfinished
from tictactoe.search import SearchStats, solve

_EASY_RANDOM_SHARE = 0.4
_MEDIUM_DEPTH = 2


class Difficulty(StrEnum):
    """How well minimax plays."""

    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"


class MinimaxAgent:
    """Takes the fastest win, else a draw, else the slowest loss; uniformly among equals.

    `depth` limits it to that many plies. Medium is depth 2; easy moves at random 40% of the time.
    The memoised alpha-beta search itself is in `tictactoe.search`.
    """

    def __init__(
        self,
        difficulty: Difficulty | str = Difficulty.HARD,
        depth: int | None = None,
        rng: Random | None = None,
    ) -> None:
        if difficulty not in list(Difficulty):
            raise AgentError(f"The difficulty must be easy, medium or hard, not {difficulty!r}.")
        if depth is not None and depth < 1:
            raise AgentError(f"The depth must be at least 1, not {depth}.")
        self.difficulty = Difficulty(difficulty)
        self.depth = depth or (_MEDIUM_DEPTH if difficulty == Difficulty.MEDIUM else None)
        self.last_stats: SearchStats | None = None
        self._random_share = _EASY_RANDOM_SHARE if difficulty == Difficulty.EASY else 0.0
        self._rng = ensure_rng(rng)

    def choose_move(self, state: GameState) -> Position:
        require_unfinished(state)
        if self._random_share and self._rng.random() < self._random_share:
            self.last_stats = SearchStats()
            return self._rng.choice(available_moves(state.board))
        solution = solve(state.board, horizon=self.depth, best_only=True)
        self.last_stats = solution.stats
        return self._rng.choice(solution.choices)
