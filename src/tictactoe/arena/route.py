"""An opponent that steers an agent towards the blunders that it is known to make."""

import math
from collections.abc import Sequence

from tictactoe.arena.answer_log import AnswerLog
from tictactoe.engine import Board, GameState, Player, Position, make_move
from tictactoe.search import solve

# An agent that varies may also play a best move that it has not been seen to. A route that needs
# one is worth trying, but only where there is no other.
_COST_OF_AN_UNSEEN_MOVE = 100


class RouteToDefeat:
    """Heads for the agent's quickest defeat, taking it that it may repeat any logged answer."""

    def __init__(self, seat: Player, logs: Sequence[AnswerLog]) -> None:
        self._seat = seat
        self._logs = logs
        self._distances: dict[Board, float] = {}

    def exists_from(self, state: GameState) -> bool:
        """Can the agent still be led to a loss or a forfeit?"""
        return self._distance(state) < math.inf

    def reply(self, state: GameState) -> Position | None:
        """The opponent's move, or None if there is no use in playing on."""
        if not self.exists_from(state):
            return None
        return min(state.board.empty_positions, key=lambda move: self._distance_by(state, move))

    def _distance(self, state: GameState) -> float:
        if state.is_over:
            return 0 if state.outcome.winner is self._seat.opponent else math.inf
        if state.board not in self._distances:
            self._distances[state.board] = min(
                cost + self._distance_by(state, move) for move, cost in self._costs(state).items()
            )
        return self._distances[state.board]

    def _distance_by(self, state: GameState, move: Position | None) -> float:
        return 0 if move is None else self._distance(make_move(state, move))

    def _costs(self, state: GameState) -> dict[Position | None, int]:
        board = state.board
        if state.next_player is not self._seat:
            return dict.fromkeys(board.empty_positions, 1)
        seen = [move for log in self._logs for move in log.moves.get(board, ())]
        return {
            **dict.fromkeys(solve(board).best, _COST_OF_AN_UNSEEN_MOVE),
            **dict.fromkeys(seen, 1),
        }
