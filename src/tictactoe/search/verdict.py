"""The budgeted search behind a verdict on one move of normal play.

A whole game has to be judged in the time that the computer takes over a move or two. So this asks
only what a verdict needs: was there a win, and if the move loses, does any other survive?
"""

from collections.abc import Mapping

from tictactoe.engine import Board
from tictactoe.search.bounded import UNMETERED_PLIES
from tictactoe.search.labels import UNKNOWN, Label, Result, top_ranked
from tictactoe.search.tactical import TacticalSearch
from tictactoe.search.threats import COMPLETE_UP_TO, ThreatSearch

# In budgets. A move that is offered as better gets a far longer look than the one that was played.
_FOR_A_WIN, _FOR_SHORT_ENDINGS = 0.8, 1
_GLANCE, _FOR_ALL_GLANCES, _LONG_LOOK = 0.1, 1, 3
# Of a whole budget, whatever the effort. With less, the prover seldom settles a draw, and `solve`
# refutes moves that are offered as better.
_FOR_THE_PROVER, _LEAST_LONG_LOOK = 0.18, 0.4
# So few survivors are all named, so each gets the long look.
FEW_MOVES = 4


class VerdictSearch(TacticalSearch):
    """`played` is the move in question. With none, it asks whether the position is lost."""

    def __init__(
        self,
        board: Board,
        known: Mapping[int, Label],
        played: int | None,
        effort: float,
        threats: ThreatSearch,
    ) -> None:
        super().__init__(board, known, best_only=False, effort=effort, threats=threats)
        self._effort = effort
        self._played = None if played is None else self._root.twins[played]

    def run(self) -> list[int]:
        self._deepen(self._threats.label_within, UNMETERED_PLIES)
        with self._threats_until(_FOR_A_WIN):
            self._find_win(quiet=0)
        played = None if self._played is None else self._labels[self._played]
        if self._has_win() or played != UNKNOWN:
            with self._threats_until(self._share_spent() + _FOR_SHORT_ENDINGS):
                self._deepen(self._threats.label_within, 2 * COMPLETE_UP_TO)
        if self._has_win():
            return self._with_twins(self._likeliest(top_ranked(self._labels)))
        in_danger = played is None or played.result is Result.LOSS
        survivors = self._find_survivors() if in_danger else []
        if played != UNKNOWN and self._surviving() and self._prover_has_a_chance():
            with self._prover_until(self._share_spent() + _FOR_THE_PROVER / self._effort):
                self._find_results()
        best = top_ranked(self._labels)
        return self._with_twins([move for move in survivors if move in best] or self._choose())

    def _find_survivors(self) -> list[int]:
        """Moves in which a long look finds no loss: all of them if they are few, or else one."""
        with self._threats_until(self._share_spent() + _FOR_ALL_GLANCES):
            for move in self._labels:
                self._loses(move, _GLANCE)
        survivors: list[int] = []
        for move in self._surviving():
            if survivors and len(self._surviving()) > FEW_MOVES:
                break
            if not self._loses(move, max(_LONG_LOOK, _LEAST_LONG_LOOK / self._effort)):
                survivors.append(move)
        return survivors
