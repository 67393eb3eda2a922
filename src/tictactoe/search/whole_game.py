"""Solving the positions of one game together, so that a proof for one can be reused by others."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from tictactoe.engine import Board, GameState, Outcome, Position, Rules, check_winner
from tictactoe.engine.game import timeline
from tictactoe.search.best_play import ProofFollower
from tictactoe.search.budget import GAME_EFFORT
from tictactoe.search.labels import DRAW_OR_LOSS, UNKNOWN, Label, Result
from tictactoe.search.solution import Solution
from tictactoe.search.solver import SHARED_SOLVER, is_exact


class GameSolver:
    """Solves the positions of one game, each as far as a verdict on its move needs.

    A full search of every position would take too long on 9x9. So each gets a brief one first.
    The search that a hint gets is kept for the last position, and for a move that proves worse than
    another. `follower` plays out the proofs. Use a new `GameSolver` for each game, or its lines
    would depend on the games before.

    Args:
        proofs: True labels that other searches have found, for any of the game's boards.
    """

    def __init__(self, rules: Rules, proofs: Mapping[Board, Mapping[Position, Label]] = {}) -> None:
        self._proofs = proofs
        self.follower = ProofFollower(rules)

    def solutions(self, game: GameState, start: int = 0) -> Iterator[tuple[int, Solution]]:
        """Yield `(ply, solution)` for the position after each number of plies from `start` on.

        The last position comes first, because a position's value is also the label of the move
        that led to it. If an earlier position then proves more about a later one, the later one
        is yielded again.
        """
        boards, moves = [state.board for state in timeline(game)], game.positions
        found = {len(moves): self.solve(boards[-1])}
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
        """Solve `board` as far as a verdict on the move `played` needs, given `known` labels."""
        if is_exact(board) or check_winner(board) is not Outcome.IN_PROGRESS:
            return SHARED_SOLVER.solve(board)
        effort, proven = GAME_EFFORT, self._proofs.get(board, {})
        if not (played or known or proven):
            return SHARED_SOLVER.solve(board, best_only=True)
        known = {
            at: proven.get(at, UNKNOWN).combined_with(known.get(at, UNKNOWN))
            for at in {*proven, *known}
        }
        if played and known[played] == UNKNOWN and not is_exact(board, after_plies=2):
            effort = effort._replace(prover=effort.prover / 10)  # A proof is unlikely here.
        brief = SHARED_SOLVER.solve_briefly(board, effort, known)
        if played and not brief.needs_advice(played):
            return brief
        full = SHARED_SOLVER.solve(board, best_only=True)
        full = replace(full, searched=max(full.searched, brief.searched)).knowing(brief.labels)
        if full.overruled:  # Only the move that is now ruled out has a score.
            scores = SHARED_SOLVER.solve_briefly(board, effort, full.labels).scores
            return replace(full, scores=scores, best=())
        return full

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
