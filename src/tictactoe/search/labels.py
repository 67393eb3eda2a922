"""The solver's answers: a `Label` for one move, and a `Solution` for a whole position.

A ply is one move by one side. On a large board a search may stop before it has proven everything,
so both kinds of answer can be partial. They hold what is proven, and claim nothing more.
"""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property
from types import MappingProxyType
from typing import Any, TypeVar

from tictactoe.engine import Board, Position
from tictactoe.engine.geometry import all_positions
from tictactoe.engine.tactics import completing_cells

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

    def to_dict(self) -> dict[str, Any]:
        """Return the label as `--json` prints it."""
        document = {"result": str(self.result), "plies": self.plies}
        return document | {"at_most": True} if self.at_most else document

    def combined_with(self, other: Label) -> Label:
        """Return one label that says all that this and `other` prove about the same move."""
        if decisive := [label for label in (self, other) if label.plies]:
            return min(decisive, key=lambda label: (label.plies, label.at_most))
        return _label_between(max(self.worst, other.worst), min(self.best, other.best))

    def for_reply(self) -> Label:
        """Return the label of the opponent's best reply to this move."""
        return self._for_opponent(more_plies=-1)

    def for_previous_move(self) -> Label:
        """Return the label of the opponent's previous move, given that this is the best reply."""
        return self._for_opponent(more_plies=1)

    def _for_opponent(self, more_plies: int) -> Label:
        if self.plies is None:
            return _label_between(-self.best, -self.worst)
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


def _label_between(worst: int, best: int) -> Label:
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


@dataclass(frozen=True)
class Solution:
    """What the solver found out about one position.

    Attributes:
        labels: The label of each legal move. A finished game has none.
        best: The best moves. Where the result is not proven, they are the search's guess.
        choices: The moves that an agent should pick from. They are `best`, except that a side
            that must lose blocks a threat if there is one.
        searched: How many plies ahead the search was complete. So a move whose label is not
            exact leads to a game of more plies than this.
    """

    labels: Mapping[Position, Label]
    best: tuple[Position, ...]
    choices: tuple[Position, ...]
    stats: SearchStats
    searched: int = 0

    @cached_property
    def value(self) -> Label:
        """Return what is proven about the position, as a label for the side to move."""
        labels = self.labels.values()
        top = max(labels, key=lambda label: label.rank, default=UNKNOWN)
        best_possible = max((label.best for label in labels), default=top.best)
        if top.plies is None:
            return _label_between(top.worst, best_possible)
        if top.result is Result.WIN:
            soonest = min(self._fewest_plies(label) for label in labels if label.best > 0)
            # One side's wins differ in length by an even number of plies.
            is_exact = soonest >= top.plies - 1
        else:
            is_exact = any(label.is_exact and label.plies == top.plies for label in labels)
        return replace(top, at_most=not is_exact)

    def keeps_result(self, move: Position) -> bool | None:
        """Tell whether `move` gets as good a result as any move, or return None if unproven."""
        label, value = self.labels[move], self.value
        if label.best < value.worst:
            return False
        return True if label.worst >= value.best else None

    def is_blunder(self, move: Position) -> bool:
        """Tell whether `move` is proven to turn a win into a draw or loss, or a draw into a loss.

        A move that is proven to lose also counts, unless every other move is proven to lose too.
        """
        loses = self.labels[move].result is Result.LOSS
        return self.keeps_result(move) is False or (loses and self.value.result is not Result.LOSS)

    def is_inexact(self, move: Position) -> bool:
        """Tell whether `move` keeps the result, but is proven to win later or lose sooner."""
        label, value = self.labels[move], self.value
        if label.result is not value.result or not (label.plies and value.plies):
            return False
        if label.result is Result.WIN:
            return self._fewest_plies(label) > value.plies
        return any(self._fewest_plies(other) > label.plies for other in self.labels.values())

    def _fewest_plies(self, label: Label) -> int:
        """Return the fewest plies that the game could last after a move with this label."""
        return label.plies if label.plies and label.is_exact else self.searched + 1


def make_solution(
    board: Board,
    labels: Mapping[int, Label],
    best: list[int],
    stats: SearchStats,
    searched: int = 0,
) -> Solution:
    """Return the `Solution` for a search's `labels` and `best` moves, which go by cell index."""
    positions = all_positions(board.size)
    by_position = MappingProxyType({positions[move]: label for move, label in labels.items()})
    best_moves = tuple(positions[move] for move in best)
    is_lost = labels[best[0]].result is Result.LOSS
    choices = moves_when_lost(board, best_moves) if is_lost else best_moves
    return Solution(by_position, best_moves, choices, stats, searched)


def moves_when_lost(board: Board, moves: tuple[Position, ...]) -> tuple[Position, ...]:
    """Return the moves to play on a lost `board`: the blocks if there are any, or else `moves`.

    Against two threats every move loses equally soon. A lost side still blocks one, because the
    opponent may overlook the other. In misère there is nothing to block.
    """
    blocks = () if board.rules.misere else completing_cells(board, board.to_move.opponent)
    return tuple(blocks) or moves
