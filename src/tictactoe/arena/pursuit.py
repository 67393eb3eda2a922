"""An opponent that leads an agent, from the empty board, into a blunder that it has made."""

from collections import Counter

from tictactoe.arena.examiner import Examiner
from tictactoe.arena.grading import AnswerLog, Blunder
from tictactoe.engine import Board, GameState, Position, abandon, make_move
from tictactoe.search import solve

# A position is asked this many times for each different move that it has drawn. A further move
# that is as likely as those is then missed at most once in 30,000 times.
_ASKS_A_MOVE = 15


class Pursuit:
    """Steers for one blunder that loses. The marks of its position can be played in any order.

    The further questions that finding a route takes are logged in `probes`.
    """

    def __init__(self, blunder: Blunder, examiner: Examiner, probes: AnswerLog, seed: int) -> None:
        self.blunder = blunder
        self._goal = blunder.state.board
        self._examiner = examiner
        self._probes = probes
        self._seed = seed
        # For each board that has been explored, the move that leads on to the goal, if any does.
        self._route: dict[Board, Position | None] = {}

    def has_route(self, state: GameState) -> bool:
        """Tell whether the agent's own moves can lead from `state` to the blunder's position."""
        if state.board == self._goal:
            return True
        if state.board not in self._route:
            steps = (move for move in self._missing_marks(state) if self._may_follow(state, move))
            onward = (move for move in steps if self.has_route(make_move(state, move)))
            self._route[state.board] = next(onward, None)
        return self._route[state.board] is not None

    def seeds(self) -> dict[Board, int]:
        """Return the seeds under which the agent made each move of the route, and the blunder."""
        steps = [*self._route.items(), (self._goal, self.blunder.move)]
        known = self._examiner.seed_of
        return {board: known[board, move] for board, move in steps if (board, move) in known}

    def move(self, state: GameState) -> GameState:
        """Make the opponent's move: towards the goal, then to win. Abandon a game that strays."""
        if state.board.filled_count > self._goal.filled_count:
            solution = solve(state.board)
            return (
                make_move(state, solution.best[0]) if solution.value.worst > 0 else abandon(state)
            )
        if any(self._goal[move.position] is not move.player for move in state.history):
            return abandon(state)
        return make_move(state, self._route.get(state.board) or self._missing_marks(state)[0])

    def _missing_marks(self, state: GameState) -> list[Position]:
        """Return the cells that the side to move has yet to mark, on the way to the goal."""
        cells = state.board.empty_positions
        return [cell for cell in cells if self._goal[cell] is state.next_player]

    def _may_follow(self, state: GameState, move: Position) -> bool:
        """Tell whether `move` can come next. The agent is asked until that is clear."""
        if state.next_player is not self.blunder.side:
            return True
        while (state.board, move) not in self._examiner.seed_of:
            drawn = self._probes.moves.get(state.board, Counter())
            if drawn.total() >= _ASKS_A_MOVE * max(len(drawn), 1):
                return False
            self._examiner.drop_into([state], self._seed + drawn.total(), self._probes)
        return True
