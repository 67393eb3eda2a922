"""What is known about one move."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import Any


class Result(StrEnum):
    """Where a move leads with perfect play, for the side that makes it."""

    WIN = "win"
    DRAW = "draw"
    LOSS = "loss"
    UNKNOWN = "unknown"


@dataclass(frozen=True)
class Label:
    """What is proven about a move: its result, and the plies to the end, that move included.

    Knowledge can be partial in two ways. With `at_most`, the result is proven but may come sooner.
    An unknown result may still have a win or a loss `ruled_out`.

    >>> label = Label(Result.WIN, 3)
    >>> str(label), label.code, str(label.for_reply())
    ('Win in 3', 'W3', 'Lose in 2')
    >>> str(Label(Result.WIN, 9, at_most=True).for_previous_move()), str(DRAW_OR_WIN)
    ('Lose in at most 10', 'Draw or win')
    """

    result: Result
    plies: int | None = None
    at_most: bool = False
    ruled_out: Result | None = None

    @classmethod
    def from_code(cls, code: str) -> Label:
        """The inverse of `code`."""
        if code[0] not in "WL":
            return next(label for label, known in _CODES.items() if known == code)
        result = Result.WIN if code[0] == "W" else Result.LOSS
        return cls(result, int(code[1:].removeprefix("<=")), at_most="<=" in code)

    @property
    def code(self) -> str:
        """The short form: `W3`, `L2`, `W<=9`, `D`, `D+`, `D-` or `?`."""
        if self.plies is None:
            return _CODES[self]
        return f"{self.result[0].upper()}{'<=' if self.at_most else ''}{self.plies}"

    @property
    def results(self) -> str:
        """The result in words, or the two that are still possible."""
        if self.ruled_out:
            return "draw or win" if self.ruled_out is Result.LOSS else "draw or loss"
        return str(self.result)

    @property
    def is_proven(self) -> bool:
        """Is the result known?"""
        return self.result is not Result.UNKNOWN

    @property
    def is_exact(self) -> bool:
        """Is there nothing more to know?"""
        return self.is_proven and not self.at_most

    @property
    def worst(self) -> int:
        """The worst result that is still possible: 1 is a win, 0 a draw and -1 a loss."""
        return _POINTS.get(self.result, 0 if self.ruled_out is Result.LOSS else -1)

    @property
    def best(self) -> int:
        """The best result that is still possible."""
        return _POINTS.get(self.result, 0 if self.ruled_out is Result.WIN else 1)

    @property
    def rank(self) -> tuple[int, int, int]:
        """Greater is surer to be good. The winner hurries and the loser delays."""
        plies = self.plies or 0
        return self.worst, self.best, -plies if self.result is Result.WIN else plies

    def to_dict(self) -> dict[str, Any]:
        """The label as every `--json` gives it."""
        document = {"result": str(self.result), "plies": self.plies}
        return document | {"at_most": True} if self.at_most else document

    def combined_with(self, other: Label) -> Label:
        """All that two true labels of one move say together."""
        if decisive := [label for label in (self, other) if label.plies]:
            return min(decisive, key=lambda label: (label.plies, label.at_most))
        return between(max(self.worst, other.worst), min(self.best, other.best))

    def for_reply(self) -> Label:
        """The label of the opponent's best reply."""
        return self._for_opponent(-1)

    def for_previous_move(self) -> Label:
        """The label of the move before, if this is the best reply to it."""
        return self._for_opponent(1)

    def _for_opponent(self, more_plies: int) -> Label:
        if self.plies is None:
            return between(-self.best, -self.worst)
        result = Result.LOSS if self.result is Result.WIN else Result.WIN
        return Label(result, self.plies + more_plies, self.at_most)

    def __str__(self) -> str:
        if self.plies is not None:
            verb = "Win" if self.result is Result.WIN else "Lose"
            return f"{verb} in {'at most ' if self.at_most else ''}{self.plies}"
        return self.results.capitalize()


DRAW = Label(Result.DRAW)
UNKNOWN = Label(Result.UNKNOWN)
DRAW_OR_WIN = Label(Result.UNKNOWN, ruled_out=Result.LOSS)
DRAW_OR_LOSS = Label(Result.UNKNOWN, ruled_out=Result.WIN)

_CODES = {DRAW: "D", UNKNOWN: "?", DRAW_OR_WIN: "D+", DRAW_OR_LOSS: "D-"}
_POINTS = {Result.WIN: 1, Result.DRAW: 0, Result.LOSS: -1}


def top_ranked(labels: Mapping[int, Label]) -> list[int]:
    """The moves whose labels are surest to be good."""
    top = max(label.rank for label in labels.values())
    return [move for move, label in labels.items() if label.rank == top]


def between(worst: int, best: int) -> Label:
    """The label that leaves these results open, where a draw is one of them."""
    return next(label for label in _CODES if (label.worst, label.best) == (worst, best))
