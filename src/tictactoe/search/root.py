"""Turning a prover's yes/no answers into labels for the moves of one position."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property

from tictactoe.engine import Board, Cell, Rules
from tictactoe.engine.geometry import symmetries
from tictactoe.search.labels import DRAW, DRAW_OR_LOSS, DRAW_OR_WIN, Label, Result
from tictactoe.search.lines import (
    Lines,
    after_block,
    after_own_mark,
    cells_holding,
    completing,
    indexes,
    open_lines,
)
from tictactoe.search.misere import MisereProver
from tictactoe.search.normal import NormalProver
from tictactoe.search.prover import CACHE_SIZE, Prover


def new_prover(rules: Rules, cache_size: int = CACHE_SIZE) -> Prover:
    """A prover with an empty cache."""
    return (MisereProver if rules.misere else NormalProver)(rules.size, rules.k, cache_size)


class Root:
    """An unfinished position and the prover to ask about it. A move is a cell's index."""

    def __init__(self, board: Board, prover: Prover) -> None:
        self.board = board
        self.prover = prover
        self.moves = indexes(cells_holding(board, Cell.NONE))
        self.own_lines = open_lines(board, board.to_move)
        self.opposing_lines = open_lines(board, board.to_move.opponent)
        self._completing = completing(self.own_lines)
        self._lines_after: dict[int, tuple[Lines, Lines]] = {}

    @cached_property
    def twins(self) -> dict[int, int]:
        """For each move, the first move that is its mirror image. Only those need a search."""
        cells = self.board.cells
        unchanged_by = [
            order
            for order in symmetries(self.board.size)
            if all(cells[source] is cell for source, cell in zip(order, cells, strict=True))
        ]
        return {move: min(order[move] for order in unchanged_by) for move in self.moves}

    def label_at(self, plies: int) -> Label:
        """The label of a game that lasts this long. A line is always the last mover's."""
        mover_completes_it = plies % 2 == 1
        wins = mover_completes_it != self.board.rules.misere
        return Label(Result.WIN if wins else Result.LOSS, plies)

    def ends_within(self, move: int, plies: int) -> bool:
        """Can the side that `label_at(plies)` favours force its win that soon?"""
        cell, empty = 1 << move, len(self.moves) - 1
        if cell & self._completing:
            return plies % 2 == 1
        if move not in self._lines_after:
            self._lines_after[move] = (
                after_block(self.opposing_lines, cell, empty),
                after_own_mark(self.own_lines, cell, empty),
            )
        we_win = self.label_at(plies).result is Result.WIN
        ask = self.prover.loses_within if we_win else self.prover.wins_within
        return ask(*self._lines_after[move], empty, plies - 1)

    def test_result(self, move: int, result: Result) -> Label:
        """Whether a move wins, or whether it loses, but not how soon."""
        # The board lasts for this many plies; one of the last two is each side's last chance.
        plies = len(self.moves)
        if self.label_at(plies).result is not result:
            plies -= 1
        if plies and self.ends_within(move, plies):
            return replace(self.label_at(plies), at_most=True)
        return DRAW_OR_LOSS if result is Result.WIN else DRAW_OR_WIN

    def label(self, move: int) -> Label:
        """The exact label: first who wins, then how soon."""
        longest = (
            self.test_result(move, Result.LOSS).plies or self.test_result(move, Result.WIN).plies
        )
        if longest is None:
            return DRAW
        lengths = range(2 - longest % 2, longest + 1, 2)
        return self.label_at(next(plies for plies in lengths if self.ends_within(move, plies)))

    def achieves(self, move: int, best: Label) -> bool:
        """Is this move as good as `best`, given that no move is better?"""
        if best.result is Result.WIN and best.plies:
            return self.ends_within(move, best.plies)
        # Else it is enough not to lose sooner than `best` does or, for a draw, at all.
        limit = best.plies - 2 if best.plies else len(self.moves)
        if self.label_at(limit).result is Result.WIN:
            limit -= 1
        return limit < 1 or not self.ends_within(move, limit)

    def distinct(self, moves: Iterable[int]) -> list[int]:
        """The moves, less those that mirror another."""
        return [move for move in moves if self.twins[move] == move]
