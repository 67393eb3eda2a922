"""The agent that judges a move by random games."""

from random import Random

from tictactoe.agents.protocol import ensure_rng
from tictactoe.engine import Board, GameState, Position, tactics
from tictactoe.engine.game import require_unfinished
from tictactoe.errors import AgentError
from tictactoe.search import SearchStats, check_cancelled
from tictactoe.search.rollouts import mean_score

DEFAULT_SIMULATIONS = 2000
_GAMES_BETWEEN_CANCEL_CHECKS = 1000


class MonteCarloRolloutAgent:
    """An agent that plays random games after each move, and picks the move that scores best.

    This is flat Monte Carlo: it builds no tree. The `simulations`, or random games, are shared
    equally among the moves, with at least one for each.
    """

    def __init__(self, simulations: int = DEFAULT_SIMULATIONS, rng: Random | None = None) -> None:
        if simulations < 1:
            raise AgentError(f"The number of simulations must be at least 1, not {simulations}.")
        self.simulations = simulations
        self.last_stats: SearchStats | None = None
        self._rng = ensure_rng(rng)

    def choose_move(self, state: GameState) -> Position:
        require_unfinished(state)
        # Take a win at once, and avoid a move that loses at once. Left to the random games, such
        # a move could tie with another by chance.
        moves = tactics.wins(state) or tactics.playable(state)
        games_each = max(1, self.simulations // len(moves))
        scores = {move: self._total_score(state.board, move, games_each) for move in moves}
        self.last_stats = SearchStats(rollouts=games_each * len(moves))
        best = max(scores.values())
        return self._rng.choice([move for move in moves if scores[move] == best])

    def _total_score(self, board: Board, move: Position, games: int) -> float:
        """Add up the scores of `games` random games that start with `move`."""
        total = 0.0
        for played in range(0, games, _GAMES_BETWEEN_CANCEL_CHECKS):
            check_cancelled()
            batch = min(_GAMES_BETWEEN_CANCEL_CHECKS, games - played)
            total += batch * mean_score(board, move, batch, self._rng)
        return total
