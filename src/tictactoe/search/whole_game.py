"""Solving the positions of one game together, so that each proof serves its neighbours."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import partial

from tictactoe.engine import Board, GameState, Position, Rules
from tictactoe.engine.game import timeline
from tictactoe.search.bounded import BoundedSearch
from tictactoe.search.effort import Meter
from tictactoe.search.estimate import likeliest_first
from tictactoe.search.labels import DRAW_OR_LOSS, UNKNOWN, Label, Result
from tictactoe.search.perfect_line import ProofFollower
from tictactoe.search.solution import Solution
from tictactoe.search.solver import SHARED, is_exact
from tictactoe.search.threat_root import ThreatRoot
from tictactoe.search.threats import ThreatSearch
from tictactoe.search.verdict import VerdictSearch

# Shares of the budget for a move of the computer's: for each move of a game, for a second look
# at a position for a hint, and for a move that is judged by itself.
GAME_EFFORT, HINT_EFFORT, MOVE_EFFORT = 0.03, 0.06, 0.2
# Misère has no threat search, so it spends more wherever the move played has a proof to compare.
_MISERE_EFFORT_WITH_A_PROOF = 10
_NODES_FOR_A_SHORT_WIN = 2_000


class GameSolver:
    """One game's positions share the threat search's cache; two games never do."""

    def __init__(self, rules: Rules, effort: float = GAME_EFFORT) -> None:
        self._effort = effort
        self._threats = ThreatSearch(rules, Meter())
        self.follower = ProofFollower(rules, self._threats)

    def solutions(
        self, game: GameState, start: int = 0, at_the_end: Mapping[Position, Label] = {}
    ) -> Iterator[tuple[int, Solution]]:
        """The solution of each unfinished position from `start` moves on, by that number.

        They come last first, since a position's value is also the label of the move before it.
        Where an earlier position then proves more, a later one comes again, corrected.
        `at_the_end` are labels that are known for the last position.
        """
        boards, moves = [state.board for state in timeline(game)], game.positions
        found = {len(moves): self.solve(boards[-1], known=at_the_end)}
        yield len(moves), found[len(moves)]
        for ply in reversed(range(start, len(moves))):
            carried = found[ply + 1].value.for_previous_move()
            found[ply] = self.solve(boards[ply], moves[ply], {moves[ply]: carried})
            yield ply, found[ply]
        for ply in range(start + 1, len(moves) + 1):
            value, solution = found[ply - 1].labels[moves[ply - 1]].for_reply(), found[ply]
            if solution.labels and solution.value.combined_with(value) != solution.value:
                found[ply] = self._knowing(boards[ply], solution, value, moves[ply : ply + 1])
                yield ply, found[ply]

    def solve(
        self, board: Board, played: Position | None = None, known: Mapping[Position, Label] = {}
    ) -> Solution:
        """As much as a verdict on the move `played` needs; with none, on the move before."""
        if not board.rules.misere:
            index = None if played is None else played.to_index(board.size)
            search = partial(
                VerdictSearch, played=index, effort=self._effort, threats=self._threats
            )
            return SHARED.solve_with(board, known, search)
        has_proof = played is None or known[played] != UNKNOWN or is_exact(board, after_plies=2)
        effort = min(1, self._effort * (_MISERE_EFFORT_WITH_A_PROOF if has_proof else 1))
        return SHARED.solve_with(
            board, known, partial(BoundedSearch, best_only=False, effort=effort)
        )

    def win_by_threats(self, board: Board, plies: int) -> Label:
        """The shortest such win for the side to move, if one is quickly found within `plies`."""
        with self._threats.meter.allowing(_NODES_FOR_A_SHORT_WIN):
            root = ThreatRoot(board, self._threats)
            for label in root.find_win(likeliest_first(board), plies=plies).values():
                return label
        return UNKNOWN

    def _knowing(
        self, board: Board, solution: Solution, value: Label, prefer: tuple[Position, ...]
    ) -> Solution:
        """The solution, given the position's value: no move does better, and one does as well."""
        if value.result is Result.LOSS:
            ceiling = replace(value, at_most=True)
        else:
            ceiling = UNKNOWN if value.best > 0 else DRAW_OR_LOSS
        known = {move: label.combined_with(ceiling) for move, label in solution.labels.items()}
        if value.worst >= 0 and (best := self.follower.next_move(board, value, prefer)):
            known[best] = known[best].combined_with(value)
        return self.solve(board, prefer[0] if prefer else None, known)
