"""The yes/no questions that a prover answers, and how those answers become a move's label."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import _lru_cache_wrapper, lru_cache

from tictactoe.engine import Board
from tictactoe.search.budget import Meter
from tictactoe.search.labels import DRAW, DRAW_OR_LOSS, DRAW_OR_WIN, Label, Result
from tictactoe.search.lines import Lines, after_block, after_own_mark, completing, open_lines
from tictactoe.search.potential import Potential


class Prover(ABC):
    """A search that answers yes/no questions about the unfinished positions of one rule set.

    A position is three values: the open lines of the `mover`, whose turn it is; the open lines of
    the `waiter`, the other side; and the number of `empty` cells.

    A yes/no question is alpha-beta with the narrowest possible window, so one good move settles a
    node. The question is part of the cache key, so a cached answer is true wherever it is reused.
    """

    def __init__(self, size: int, k: int, cache_size: int) -> None:
        self.meter = Meter()
        self._cache_size = cache_size
        self._potential = Potential(size * size, k)
        self._cached_functions: list[_lru_cache_wrapper[bool]] = []

    @abstractmethod
    def wins_within(self, mover: Lines, waiter: Lines, empty: int, plies: int) -> bool:
        """Tell whether the side to move can force a win in at most `plies`."""

    @abstractmethod
    def loses_within(self, mover: Lines, waiter: Lines, empty: int, plies: int) -> bool:
        """Tell whether the side that is not to move can force a win in at most `plies`."""

    @property
    def cache_hits(self) -> int:
        """Return how many answers have come from the caches."""
        return sum(function.cache_info().hits for function in self._cached_functions)

    def clear_caches(self) -> None:
        """Free the caches. They refer back to the prover, so Python is slow to free them itself."""
        for function in self._cached_functions:
            function.cache_clear()

    def _cached(self, recursive_function: Callable[..., bool]) -> Callable[..., bool]:
        """Return `recursive_function` under an `lru_cache` that belongs to this prover."""
        self._cached_functions.append(lru_cache(self._cache_size)(recursive_function))
        return self._cached_functions[-1]


class ProverRoot:
    """An unfinished position, whose moves a prover labels. A move is a cell index."""

    def __init__(self, board: Board, prover: Prover) -> None:
        self.empty_count = board.empty_count
        self.own_lines = open_lines(board, board.to_move)
        self.opposing_lines = open_lines(board, board.to_move.opponent)
        self._prover = prover
        self._misere = board.rules.misere
        self._completing = completing(self.own_lines)
        self._lines_after: dict[int, tuple[Lines, Lines]] = {}

    def label(self, move: int) -> Label:
        """Return the exact label of `move`, by finding first who wins and then how soon."""
        longest = (
            self.test_result(move, Result.LOSS).plies or self.test_result(move, Result.WIN).plies
        )
        if longest is None:
            return DRAW
        # One side's wins differ in length by an even number of plies.
        lengths = range(1 if longest % 2 else 2, longest + 1, 2)
        shortest = next(plies for plies in lengths if self.ends_within(move, plies))
        return Label(result_after(shortest, self._misere), shortest)

    def test_result(self, move: int, result: Result) -> Label:
        """Find out whether `move` leads to `result`, a win or a loss, but not how soon.

        Return a label that either proves that result or rules it out.
        """
        # A win can come only on one side's plies, and a loss only on the other's. So the latest
        # that `result` can come is the game's last ply, or else the one before.
        plies = self.empty_count
        if result_after(plies, self._misere) is not result:
            plies -= 1
        if plies and self.ends_within(move, plies):
            return Label(result, plies, at_most=True)
        return DRAW_OR_LOSS if result is Result.WIN else DRAW_OR_WIN

    def achieves(self, move: int, best: Label) -> bool:
        """Tell whether `move` is as good as the label `best`, given that no move is better."""
        if best.result is Result.WIN and best.plies:
            return self.ends_within(move, best.plies)
        # To match a loss, it must not lose sooner. To match a draw, it must not lose at all.
        limit = best.plies - 2 if best.plies else self.empty_count
        if result_after(limit, self._misere) is Result.WIN:
            limit -= 1
        return limit < 1 or not self.ends_within(move, limit)

    def ends_within(self, move: int, plies: int) -> bool:
        """Tell whether, after `move`, the game is decided by force within `plies`, counting `move`.

        It asks about one result only: the one that `result_after` gives for `plies`.
        """
        cell, empty = 1 << move, self.empty_count - 1
        if cell & self._completing:
            return plies % 2 == 1
        if move not in self._lines_after:
            self._lines_after[move] = (
                after_block(self.opposing_lines, cell, empty),
                after_own_mark(self.own_lines, cell, empty),
            )
        # After the move it is the opponent's turn, so a win for us is a loss for the side to move.
        we_win = result_after(plies, self._misere) is Result.WIN
        ask = self._prover.loses_within if we_win else self._prover.wins_within
        return ask(*self._lines_after[move], empty, plies - 1)


def result_after(plies: int, misere: bool) -> Result:
    """Return the result for the side to move, if a line is completed in exactly `plies`.

    The side to move plays the odd plies. Whoever completes the line wins or, in misère, loses.
    """
    mover_completes_it = plies % 2 == 1
    return Result.WIN if mover_completes_it != misere else Result.LOSS
