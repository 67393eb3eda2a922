"""What a search reports about a position."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from tictactoe.engine import Position
from tictactoe.search.labels import UNKNOWN, Label, Result, between


@dataclass(frozen=True)
class SearchStats:
    """The work behind one answer. A Monte Carlo agent counts `rollouts` and no nodes."""

    nodes: int = 0
    cache_hits: int = 0
    rollouts: int = 0
    from_book: bool = False


@dataclass(frozen=True)
class Solution:
    """A label for every legal move, and the best of them.

    Where the result is not proven, `best` is the search's guess. `choices` are those of `best`
    that an agent picks from. Every label that is not exact lasts more than `searched` plies.
    """

    labels: Mapping[Position, Label]
    best: tuple[Position, ...]
    choices: tuple[Position, ...]
    stats: SearchStats
    searched: int = 0

    @cached_property
    def value(self) -> Label:
        """What the position is known to be worth to the side to move."""
        labels = self.labels.values()
        top = max(labels, key=lambda label: label.rank, default=UNKNOWN)
        best_possible = max((label.best for label in labels), default=top.best)
        if top.plies is None:
            return between(top.worst, best_possible)
        if top.worst > 0:
            soonest = min(self._fewest_plies(label) for label in labels if label.best > 0)
            is_exact = soonest >= top.plies - 1  # Lengths go in twos.
        else:
            is_exact = any(label.is_exact and label.plies == top.plies for label in labels)
        return replace(top, at_most=not is_exact)

    def keeps_result(self, move: Position) -> bool | None:
        """Does a move get the best result that any does? None where that is not proven."""
        label, value = self.labels[move], self.value
        if label.best < value.worst:
            return False
        return True if label.worst >= value.best else None

    def is_blunder(self, move: Position) -> bool:
        """Is a move proven to give the result away, or proven to lose where another is not?"""
        loses = self.labels[move].result is Result.LOSS
        return self.keeps_result(move) is False or (loses and self.value.result is not Result.LOSS)

    def misses_win(self, move: Position) -> bool:
        """Is there a win, which this move is proven not to match?"""
        label, value = self.labels[move], self.value
        if not (value.result is Result.WIN and value.plies):
            return False
        return label.best <= 0 or self._fewest_plies(label) > value.plies

    def is_inexact(self, move: Position) -> bool:
        """Is a move proven to win more slowly, or to lose sooner, than another?"""
        label, value = self.labels[move], self.value
        if label.result is not value.result or not (label.plies and value.plies):
            return False
        if label.worst > 0:
            return self.misses_win(move)
        return any(self._fewest_plies(other) > label.plies for other in self.labels.values())

    def _fewest_plies(self, label: Label) -> int:
        return label.plies if label.plies and label.is_exact else self.searched + 1
