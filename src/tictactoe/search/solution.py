"""A `Solution`, which is the solver's answer for a whole position: its proofs and its guesses."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from types import MappingProxyType
from typing import Any, TypeVar

from tictactoe.engine import Board, Player, Position, check_winner
from tictactoe.engine.geometry import all_positions
from tictactoe.engine.pattern_names import purpose
from tictactoe.engine.tactics import completing_cells
from tictactoe.search.labels import UNKNOWN, Label, Result, SearchStats, label_between, top_ranked
from tictactoe.search.lines import representatives
from tictactoe.search.potential import move_potentials
from tictactoe.search.selective.estimate import SURE, expected_score, is_fitted

_Value = TypeVar("_Value")

CANDIDATES = 3
# So that games differ, a move in the opening may be any whose score is this close to the best.
OPENING_PLIES, _OPENING_LEEWAY = 3, SURE // 25


@dataclass(frozen=True)
class Candidate:
    """One of the best moves. Its `reason` is what it does on the board, such as "threatens C4"."""

    move: Position
    label: Label
    estimate: float | None
    reason: str

    def to_dict(self) -> dict[str, Any]:
        """Return the candidate as `solve --json` prints it."""
        return vars(self) | {"move": self.move.name, "label": self.label.to_dict()}


@dataclass(frozen=True)
class Solution:
    """What the solver found out about one position.

    An estimate is the score that the side to move can expect, from 0 for a loss to 1 for a win.
    It is exactly 1, 0.5 or 0 if the result is proven, and None under rules that have no estimate.

    Attributes:
        labels: The label of each legal move. A finished game has none.
        searched: How many plies ahead the search was complete. So a move whose label is not
            exact leads to a game of more plies than this.
        guesses: Whether to choose among moves that no proof tells apart.
        scores: The selective search's score for each of the few moves that it ranked.
        overruled: The search's own choice, if the game's later moves prove another move better.
        best: The best moves, which follow from the rest. If nothing is proven, they are a guess.
    """

    board: Board
    labels: Mapping[Position, Label]
    stats: SearchStats
    searched: int = 0
    guesses: bool = False
    scores: Mapping[Position, int] = field(default_factory=dict)
    overruled: Position | None = None
    best: tuple[Position, ...] = ()

    def __post_init__(self) -> None:
        if not self.best:
            best = tuple(top_ranked(self.labels)) if self.value.is_proven else self.choices
            object.__setattr__(self, "best", best)

    @cached_property
    def choices(self) -> tuple[Position, ...]:
        """Return the moves that an agent should pick from. No move is proven better than they.

        A side that must lose blocks a threat if there is one.
        """
        if not self.labels:
            return ()
        moves = top_ranked(self.labels)
        if self.guesses and not all(self.labels[at].is_exact and self.value.plies for at in moves):
            scores = {move: self.scores[move] for move in moves if move in self.scores}
            is_opening = scores and self.board.filled_count < OPENING_PLIES
            scores = scores or {move: self._potentials[move] for move in moves}
            least = max(scores.values()) - (_OPENING_LEEWAY if is_opening else 0)
            moves = [move for move in scores if scores[move] >= least]
        is_lost = self.value.result is Result.LOSS
        return moves_when_lost(self.board, tuple(moves)) if is_lost else tuple(moves)

    @cached_property
    def ranking(self) -> tuple[Position, ...]:
        """Return the legal moves, best first. A move's mirror images come after its equals."""
        size, firsts = self.board.size, set(representatives(self.board).values())

        def merit(move: Position) -> tuple[object, ...]:
            rank, is_first = self.labels[move].rank, move.to_index(size) in firsts
            score = self.scores.get(move, -2 * SURE)
            return rank, is_first, move in self.choices, score, self._potentials[move]

        return tuple(sorted(self.labels, key=merit, reverse=True))

    @cached_property
    def candidates(self) -> tuple[Candidate, ...]:
        """Return the best few moves, best first."""
        candidates, ceiling = [], 1.0
        for move in self.ranking[:CANDIDATES]:
            label, estimate = self.labels[move], self._estimate_of(move)
            if estimate is not None:
                # A runner-up gets a shorter search, which may miss why it is not the best.
                ceiling = estimate = estimate if label.is_proven else min(estimate, ceiling)
            candidates.append(Candidate(move, label, estimate, purpose(self.board, move)))
        return tuple(candidates)

    @property
    def estimate(self) -> float | None:
        """Return the score that the side to move can expect."""
        if not self.labels:
            winner = check_winner(self.board).winner
            return 0.5 if winner is Player.NONE else float(winner is self.board.to_move)
        return self._estimate_of(self.ranking[0])

    @cached_property
    def value(self) -> Label:
        """Return what is proven about the position, as a label for the side to move."""
        labels = self.labels.values()
        top = max(labels, key=lambda label: label.rank, default=UNKNOWN)
        best_possible = max((label.best for label in labels), default=top.best)
        if top.plies is None:
            return label_between(top.worst, best_possible)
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

    def needs_advice(self, move: Position) -> bool:
        """Tell whether `move` is a blunder, is inexact, or is not known to keep a proven win."""
        passes_up_a_win = self.value.worst > self.labels[move].worst and self.value.worst > 0
        return passes_up_a_win or self.is_blunder(move) or self.is_inexact(move)

    def knowing(self, labels: Mapping[Position, Label]) -> Solution:
        """Return this solution, with what the true `labels` of some of its moves add to it."""
        known = {at: own.combined_with(labels.get(at, UNKNOWN)) for at, own in self.labels.items()}
        if known == self.labels:
            return self
        wiser = replace(self, labels=MappingProxyType(known), best=())
        advice = self.ranking[0]
        return wiser if advice in top_ranked(known) else replace(wiser, overruled=advice)

    @cached_property
    def _potentials(self) -> Mapping[Position, int]:
        return by_position(self.board, move_potentials(self.board))

    def _estimate_of(self, move: Position) -> float | None:
        label = self.labels[move]
        if label.is_proven:
            return label.bound(0.5)
        if move in self.scores and is_fitted(self.board.rules):
            return label.bound(expected_score(self.scores[move]))
        return None

    def _fewest_plies(self, label: Label) -> int:
        """Return the fewest plies that the game could last after a move with this label."""
        return label.plies if label.plies and label.is_exact else self.searched + 1


def by_position(board: Board, by_index: Mapping[int, _Value]) -> Mapping[Position, _Value]:
    """Return a read-only copy of a search's table of moves, with positions for its cell indexes."""
    positions = all_positions(board.size)
    return MappingProxyType({positions[move]: value for move, value in by_index.items()})


def moves_when_lost(board: Board, moves: tuple[Position, ...]) -> tuple[Position, ...]:
    """Return the moves to play on a lost `board`: the blocks if there are any, or else `moves`.

    Against two threats every move loses equally soon. A lost side still blocks one, because the
    opponent may overlook the other. In misère there is nothing to block.
    """
    blocks = () if board.rules.misere else completing_cells(board, board.to_move.opponent)
    return tuple(blocks) or moves
