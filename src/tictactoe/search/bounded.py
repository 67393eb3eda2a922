"""Labelling a position that is too large to solve outright, within a budget of nodes."""

from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager
from dataclasses import replace

from tictactoe.engine import Board
from tictactoe.search.effort import Meter
from tictactoe.search.estimate import estimate_moves
from tictactoe.search.labels import UNKNOWN, Label, Result, top_ranked
from tictactoe.search.root import Root, new_prover
from tictactoe.search.solution import SearchStats

# Under a second's work, in nodes of the threat search.
NODE_BUDGET = 80_000
# Wins in 1 and 3, forced blocks and safe moves are found whatever the budget.
UNMETERED_PLIES = 3
_FIRST_ALLOWANCE = 50


class BoundedSearch:
    """Gathers what the prover can settle in time, and guesses among the moves that are left.

    It serves misère, and any search with a horizon. `TacticalSearch` builds on it for normal play.
    With `best_only` it stops once its choice is made. `effort` is its share of `NODE_BUDGET`.
    """

    def __init__(
        self, board: Board, known: Mapping[int, Label], best_only: bool, effort: float = 1
    ) -> None:
        self.searched = 0
        self._root = root = Root(board, new_prover(board.rules))
        self._best_only = best_only
        self._budget = NODE_BUDGET * effort
        self._scores = estimate_moves(board)
        # The likeliest moves go first, so that they are the ones the budget is spent on.
        likeliest = sorted(root.moves, key=self._scores.__getitem__, reverse=True)
        self._labels = dict.fromkeys(root.distinct(likeliest), UNKNOWN)
        for move, label in known.items():
            self._learn(root.twins[move], label)
        # A prover's node costs more the more lines there are; misère tries more moves at each.
        lines = len(root.own_lines) + len(root.opposing_lines)
        self._prover_node_cost = (lines + 30) / (15 if board.rules.misere else 20)

    @property
    def labels(self) -> dict[int, Label]:
        """What is known of every move."""
        return {move: self._label(twin) for move, twin in self._root.twins.items()}

    @property
    def stats(self) -> SearchStats:
        """The work so far."""
        return SearchStats(self._root.prover.meter.nodes, self._root.prover.cache_hits)

    def run(self) -> list[int]:
        """Spend the budget, and give the moves to choose from."""
        return self.run_to(len(self._root.moves))

    def run_to(self, horizon: int) -> list[int]:
        """The same, with the prover alone, and at most `horizon` plies ahead."""
        to_the_end = len(self._root.moves)
        last = min(horizon, to_the_end)
        self._deepen(self._prove_ending, min(UNMETERED_PLIES, last))
        if last == to_the_end:
            with self._prover_until(0.9 if self._best_only else 0.6):  # The rest is for lengths.
                self._find_results()
        with self._prover_until(1):
            self._deepen(self._prove_ending, last)
        return self._with_twins(self._likeliest(top_ranked(self._labels)))

    def close(self) -> None:
        """Free the caches."""
        self._root.prover.forget()

    def _deepen(self, find_ending: Callable[[int, int], Label], last: int) -> None:
        """Look for ever longer endings. `find_ending` misses none, so the first is the shortest."""
        while self.searched < last and not self._choice_is_made():
            plies = self.searched + 1
            result = self._root.label_at(plies).result
            for move in self._labels:
                if self._is_open(move, result) or (
                    self._label(move).at_most and self._labels[move].result is result
                ):
                    self._learn(move, find_ending(move, plies))
            self.searched = plies

    def _prove_ending(self, move: int, plies: int) -> Label:
        return self._root.label_at(plies) if self._root.ends_within(move, plies) else UNKNOWN

    def _find_results(self) -> None:
        """Ask of each move whether it wins, and whether it loses.

        One question may cost a thousand times another, so they take turns, with an allowance
        that doubles. The cache keeps what an unfinished turn has proven.
        """
        meter, allowance = self._root.prover.meter, _FIRST_ALLOWANCE
        while unproven := [move for move, label in self._labels.items() if not label.is_proven]:
            for place, move in enumerate(unproven, start=1):
                for result in (Result.LOSS, Result.WIN):
                    if self._choice_is_made():
                        return
                    if self._is_open(move, result):
                        with meter.allowing(allowance // place):
                            self._learn(move, self._root.test_result(move, result))
            allowance *= 2

    def _learn(self, move: int, label: Label) -> None:
        self._labels[move] = self._labels[move].combined_with(label)

    def _label(self, move: int) -> Label:
        label = self._labels[move]
        # Lengths go in twos, so a bound this near to what has been searched is the true length.
        if label.at_most and label.plies and label.plies <= self.searched + 2:
            return replace(label, at_most=False)
        return label

    def _is_open(self, move: int, result: Result) -> bool:
        label = self._labels[move]
        return not label.is_proven and label.ruled_out is not result

    def _surviving(self) -> list[int]:
        """The moves that are not known to lose."""
        return [move for move, label in self._labels.items() if label.best >= 0]

    def _has_win(self) -> bool:
        return any(label.worst > 0 for label in self._labels.values())

    def _choice_is_made(self) -> bool:
        return self._best_only and (self._has_win() or len(self._surviving()) == 1)

    def _likeliest(self, moves: list[int]) -> list[int]:
        """Those that look best, unless it is proven that they are equal to the last ply."""
        if all(self._label(move).is_exact and self._label(move).plies for move in moves):
            return moves
        best = max(self._scores[move] for move in moves)
        return [move for move in moves if self._scores[move] == best]

    def _with_twins(self, moves: list[int]) -> list[int]:
        return [move for move, twin in self._root.twins.items() if twin in moves]

    def _spent(self) -> float:
        return self._root.prover.meter.nodes * self._prover_node_cost

    def _until(self, share: float, meter: Meter, node_cost: float) -> AbstractContextManager[None]:
        """A block that is left once this share of the budget is gone, earlier work included."""
        return meter.allowing(int((share * self._budget - self._spent()) / node_cost))

    def _prover_until(self, share: float) -> AbstractContextManager[None]:
        return self._until(share, self._root.prover.meter, self._prover_node_cost)
