"""Judging one answer against the solver."""

from dataclasses import dataclass
from functools import cache
from operator import itemgetter
from typing import Any

from tictactoe.engine import Board, Cell, GameState, Position
from tictactoe.engine.geometry import all_positions, symmetries
from tictactoe.search import Solution, is_exact, solve
from tictactoe.search.mistakes import name_mistake

NO_LEGAL_MOVE = "no legal move"


@dataclass(frozen=True)
class Blunder:
    """A position in which the agent threw the result away, or gave no legal `move` at all."""

    state: GameState
    kind: str
    move: Position | None
    detail: str
    best: tuple[Position, ...]

    def to_dict(self) -> dict[str, Any]:
        """As `audit --json` gives an example."""
        return {
            "kind": self.kind,
            "board": format(self.state.board, "compact"),
            "moves": [move.name for move in self.state.positions],
            "played": self.move and self.move.name,
            "detail": self.detail,
            "best": [move.name for move in self.best],
        }


class Grader:
    """Grades answers under one set of rules. Mirror images of a position share one search."""

    def __init__(self) -> None:
        self._solutions: dict[tuple[Cell, ...], Solution] = {}

    def grade(self, state: GameState, answer: Position | str) -> tuple[Blunder | None, bool]:
        """The blunder, if a move or a failure is one, and whether the solver could tell."""
        size, cells = state.rules.size, all_positions(state.rules.size)
        solution, order = self._solve(state.board)
        if isinstance(answer, str):
            kind, move, detail = NO_LEGAL_MOVE, None, answer
        else:
            mirrored = cells[order.index(answer.to_index(size))]
            if (keeps_result := solution.keeps_result(mirrored)) is not False:
                return None, keeps_result is True
            label, value = solution.labels[mirrored], solution.value
            kind = str(name_mistake(label, value, state.rules.misere))
            move, detail = answer, f"{label}, not {value}"
        best = sorted(order[each.to_index(size)] for each in solution.best)
        return Blunder(state, kind, move, detail, tuple([cells[index] for index in best])), True

    def _solve(self, board: Board) -> tuple[Solution, tuple[int, ...]]:
        """The solution of a mirror image, and which cell here each of its cells stands for."""
        # What a budget proves can depend on which way round the board is.
        mirrors = _mirrors(board.size)[: None if is_exact(board) else 1]
        image, order = min([(reorder(board.cells), order) for reorder, order in mirrors])
        if image not in self._solutions:
            self._solutions[image] = solve(Board(image, board.rules))
        return self._solutions[image], order


@cache
def _mirrors(size: int) -> list[tuple[Any, tuple[int, ...]]]:
    """Each symmetry, the identity first, with a function that applies it to the cells."""
    return [(itemgetter(*order), order) for order in symmetries(size)]
