"""A `Label`, which is what the solver has proven about one move.

A ply is one move by one side. On a large board a search may stop before it has proven everything,
so a label can be partial. It holds what is proven, and claims nothing more.
"""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, TypeVar

from tictactoe.engine import Position

_Move = TypeVar("_Move", int, Position)


class Result(StrEnum):
    """Where a move leads with perfect play, for the side that makes it."""

    WIN = "win"
    DRAW = "draw"
    LOSS = "loss"
    UNKNOWN = "unknown"


@dataclass(frozen=True)
class Label:
    """What is proven about one move, such as "Win in 3" or "Draw or win".

    Attributes:
        result: Where the move leads, for the side that makes it.
        plies: For a win or a loss, how many plies the game lasts, counting this move.
        at_most: Whether `plies` is only an upper bound, so that the game may end sooner.
        ruled_out: For an unknown result, `WIN` or `LOSS` if that one is proven impossible.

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
        """Return the label whose short form is `code`, such as `W3` or `D+`."""
        if code[0] not in "WL":
            return next(label for label, known in _CODES.items() if known == code)
        result = Result.WIN if code[0] == "W" else Result.LOSS
        return cls(result, int(code[1:].removeprefix("<=")), at_most="<=" in code)

    @property
    def code(self) -> str:
        """Return the label's short form: `W3`, `L2`, `W<=9`, `D`, `D+`, `D-` or `?`.

        W, L and D are win, loss and draw, and a number counts plies. `D+` is "draw or win", `D-`
        is "draw or loss", and `?` is unknown.
        """
        if self.plies is None:
            return _CODES[self]
        return f"{self.result[0].upper()}{'<=' if self.at_most else ''}{self.plies}"

    @property
    def results(self) -> str:
        """Return the possible results in words, such as "win" or "draw or loss"."""
        if self.ruled_out:
            return "draw or win" if self.ruled_out is Result.LOSS else "draw or loss"
        return str(self.result)

    @property
    def is_proven(self) -> bool:
        """Tell whether the move is known to win, to draw or to lose."""
        return self.result is not Result.UNKNOWN

    @property
    def is_exact(self) -> bool:
        """Tell whether both the result and the length of the game are known."""
        return self.is_proven and not self.at_most

    @property
    def worst(self) -> int:
        """Return the worst result that is still possible: 1 a win, 0 a draw, -1 a loss."""
        return _POINTS.get(self.result, 0 if self.ruled_out is Result.LOSS else -1)

    @property
    def best(self) -> int:
        """Return the best result that is still possible: 1 a win, 0 a draw, -1 a loss."""
        return _POINTS.get(self.result, 0 if self.ruled_out is Result.WIN else 1)

    @property
    def rank(self) -> tuple[int, int, int]:
        """Return a sort key that is greater for a better move.

        It compares the worst possible result first, then the best possible, and then the length:
        a faster win is better, and so is a slower loss.
        """
        plies = self.plies or 0
        return self.worst, self.best, -plies if self.result is Result.WIN else plies

    def bound(self, estimate: float) -> float:
        """Return the expected score nearest to `estimate` that this label allows."""
        return min(max(estimate, (self.worst + 1) / 2), (self.best + 1) / 2)

    def to_dict(self) -> dict[str, Any]:
        """Return the label as `--json` prints it."""
        document = {"result": str(self.result), "plies": self.plies}
        return document | {"at_most": True} if self.at_most else document

    def combined_with(self, other: Label) -> Label:
        """Return one label that says all that this and `other` prove about the same move."""
        if decisive := [label for label in (self, other) if label.plies]:
            return min(decisive, key=lambda label: (label.plies, label.at_most))
        return label_between(max(self.worst, other.worst), min(self.best, other.best))

    def for_reply(self) -> Label:
        """Return the label of the opponent's best reply to this move."""
        return self._for_opponent(more_plies=-1)

    def for_previous_move(self) -> Label:
        """Return the label of the opponent's previous move, given that this is the best reply."""
        return self._for_opponent(more_plies=1)

    def _for_opponent(self, more_plies: int) -> Label:
        if self.plies is None:
            return label_between(-self.best, -self.worst)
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


def label_between(worst: int, best: int) -> Label:
    """Return the label for the results from `worst` to `best`, which must include a draw."""
    return next(label for label in _CODES if (label.worst, label.best) == (worst, best))


def top_ranked(labels: Mapping[_Move, Label]) -> list[_Move]:
    """Return the moves whose labels have the highest `rank`."""
    top = max(label.rank for label in labels.values())
    return [move for move, label in labels.items() if label.rank == top]


@dataclass(frozen=True)
class SearchStats:
    """How much work one answer took. `rollouts` are the Monte Carlo agent's random games."""

    nodes: int = 0
    cache_hits: int = 0
    rollouts: int = 0
    from_book: bool = False
