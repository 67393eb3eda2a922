"""Solving the positions of one game together, so that a proof for one can be reused by others."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import partial

from tictactoe.engine import Board, GameState, Position, Rules
from tictactoe.engine.game import timeline
from tictactoe.engine.tactics import completing_cells
from tictactoe.search import plans
from tictactoe.search.best_play import ProofFollower
from tictactoe.search.budget import GAME_EFFORT, Effort
from tictactoe.search.labels import DRAW_OR_LOSS, UNKNOWN, Label, Result, Solution
from tictactoe.search.potential import likeliest_first
from tictactoe.search.solver import SHARED_SOLVER, is_exact
from tictactoe.search.threats.threat_search import ThreatRoot, ThreatSearch

_NODES_FOR_A_SHORT_WIN = 2_000
_NODES_FOR_A_DEFENCE = 10_000


class GameSolver:
    """Solves the positions of one game, each as far as a verdict on its move needs.

    The positions share one threat search, and so its cache. Use a new `GameSolver` for each game,
    or the verdicts would depend on the games before. `follower` plays out the proofs that it finds.
    """

    def __init__(self, rules: Rules, effort: Effort = GAME_EFFORT) -> None:
        self._effort = effort
        self._threats = ThreatSearch(rules)
        self.follower = ProofFollower(rules, self._threats)

    def solutions(
        self, game: GameState, start: int = 0, final_labels: Mapping[Position, Label] = {}
    ) -> Iterator[tuple[int, Solution]]:
        """Yield `(ply, solution)` for the position after each number of plies from `start` on.

        The last position comes first, because a position's value is also the label of the move
        that led to it. If an earlier position then proves more about a later one, the later one
        is yielded again. `final_labels` are any labels already known for the last position.
        """
        boards, moves = [state.board for state in timeline(game)], game.positions
        found = {len(moves): self.solve(boards[-1], known=final_labels)}
        yield len(moves), found[len(moves)]
        for ply in reversed(range(start, len(moves))):
            carried = found[ply + 1].value.for_previous_move()
            found[ply] = self.solve(boards[ply], moves[ply], {moves[ply]: carried})
            yield ply, found[ply]
        for ply in range(start + 1, len(moves) + 1):
            value, solution = found[ply - 1].labels[moves[ply - 1]].for_reply(), found[ply]
            if solution.labels and solution.value.combined_with(value) != solution.value:
                played = moves[ply] if ply < len(moves) else None
                found[ply] = self._solve_again(boards[ply], played, solution, value)
                yield ply, found[ply]

    def solve(
        self, board: Board, played: Position | None = None, known: Mapping[Position, Label] = {}
    ) -> Solution:
        """Solve `board` as far as a verdict on the move `played` needs, given the `known` labels.

        With no move `played`, solve it as far as a verdict on the move that led to it needs.
        """
        effort = self._effort
        if board.rules.misere:
            # The prover is slow, so it gets more only where a proof looks likely.
            in_reach = played is None or known[played] != UNKNOWN or is_exact(board, after_plies=2)
            share = effort.misere_position if in_reach else effort.position
            return SHARED_SOLVER.solve_by_plan(board, plans.prove_then_guess, share, known)
        index = None if played is None else played.to_index(board.size)
        plan = partial(plans.judge_move, played=index, effort=effort, search=self._threats)
        return SHARED_SOLVER.solve_by_plan(board, plan, effort.position, known)

    def win_by_threats(self, board: Board, plies: int) -> Label:
        """Search briefly for a win within `plies` in which every move forces an answer.

        Return the winning move's label, or `UNKNOWN` if no such win is found.
        """
        with self._threats.meter.allowing(_NODES_FOR_A_SHORT_WIN):
            root = ThreatRoot(board, self._threats)
            if win := root.find_win(likeliest_first(board), plies=plies):
                return win.label
        return UNKNOWN

    def _solve_again(
        self, board: Board, played: Position | None, solution: Solution, value: Label
    ) -> Solution:
        """Improve a `solution`, given the position's `value` as an earlier position proved it.

        No move can do better than that value, and at least one move must do as well.
        """
        if value.result is Result.LOSS:
            ceiling = replace(value, at_most=True)
        else:
            ceiling = UNKNOWN if value.best > 0 else DRAW_OR_LOSS
        known = {move: label.combined_with(ceiling) for move, label in solution.labels.items()}
        prefer = () if played is None else (played,)
        if value.worst >= 0 and (best := self.follower.next_move(board, value, prefer)):
            known[best] = known[best].combined_with(value)
        return self.solve(board, played, known)


def has_defence(board: Board, plies: int) -> bool:
    """Tell whether the side to move can stop every attack by threats that wins within `plies`.

    Making a threat only puts an attack off, so it counts only if there is still a defence once
    the opponent has blocked. This is for normal play, and not for misère.
    """
    search = ThreatSearch(board.rules)
    with search.meter.allowing(_NODES_FOR_A_DEFENCE):
        return _has_defence(board, plies, search)
    return False


def _has_defence(board: Board, plies: int, search: ThreatSearch) -> bool:
    us, root = board.to_move, ThreatRoot(board, search)
    for move in likeliest_first(board):
        if root.label_within(move, plies).result is Result.LOSS:
            continue
        after = board.place(Position.from_index(move, board.size), us)
        threats = completing_cells(after, us)
        if len(threats) != 1 or _has_defence(after.place(threats[0], us.opponent), plies, search):
            return True
    return False
