"""What a search reports."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum

from tictactoe.engine import Position


class Result(StrEnum):
    """Where a move leads with perfect play, for the side that makes it."""

    WIN = "win"
    DRAW = "draw"
    LOSS = "loss"
    UNKNOWN = "unknown"


@dataclass(frozen=True)
class Label:
    """A move's result, and the plies to the end: that move and both sides' moves after it.

    >>> label = Label(Result.WIN, 3)
    >>> str(label), label.code, str(label.for_reply())
    ('Win in 3', 'W3', 'Lose in 2')
    """

    result: Result
    plies: int | None = None

    @classmethod
    def from_code(cls, code: str) -> Label:
        """The inverse of `code`."""
        result = next(result for result, letter in _LETTERS.items() if letter == code[0])
        return cls(result, int(code[1:]) if code[1:] else None)

    @property
    def code(self) -> str:
        """The short form: `W3`, `L2`, `D` or `?`."""
        return f"{_LETTERS[self.result]}{self.plies or ''}"

    @property
    def is_proven(self) -> bool:
        """Is this a fact, and not a search that ran out?"""
        return self.result is not Result.UNKNOWN

    @property
    def rank(self) -> tuple[int, int]:
        """Greater is better: the winner hurries and the loser delays."""
        plies = self.plies or 0
        return _PREFERENCE.index(self.result), -plies if self.result is Result.WIN else plies

    def for_reply(self) -> Label:
        """The label of the opponent's best reply."""
        if self.plies is None:
            return self
        return Label(Result.LOSS if self.result is Result.WIN else Result.WIN, self.plies - 1)

    def __str__(self) -> str:
        if self.plies is None:
            return self.result.capitalize()
        return f"{'Win' if self.result is Result.WIN else 'Lose'} in {self.plies}"


_LETTERS = {Result.WIN: "W", Result.DRAW: "D", Result.LOSS: "L", Result.UNKNOWN: "?"}
_PREFERENCE = (Result.LOSS, Result.UNKNOWN, Result.DRAW, Result.WIN)
DRAW = Label(Result.DRAW)
UNKNOWN = Label(Result.UNKNOWN)


@dataclass(frozen=True)
class SearchStats:
    """The work behind one answer. A Monte Carlo agent counts `rollouts` and no nodes."""

    nodes: int = 0
    cache_hits: int = 0
    rollouts: int = 0


@dataclass(frozen=True)
class Solution:
    """A label for every legal move, and the moves to choose among.

    Where labels are unknown, `best` rests on an estimate.
    """

    labels: Mapping[Position, Label]
    best: tuple[Position, ...]
    stats: SearchStats
    from_book: bool = False

    @property
    def is_complete(self) -> bool:
        """Is every label proven?"""
        return all(label.is_proven for label in self.labels.values())

    @property
    def value(self) -> Label:
        """What the position is worth to the side to move; unknown unless that is proven."""
        label = self.labels[self.best[0]] if self.best else UNKNOWN
        return label if label.result is Result.WIN or self.is_complete else UNKNOWN
