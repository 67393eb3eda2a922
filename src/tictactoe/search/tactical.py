"""The budgeted search for normal play: threats first, then the prover, then a look-ahead."""

from collections.abc import Mapping
from contextlib import AbstractContextManager

from tictactoe.engine import Board
from tictactoe.search.bounded import UNMETERED_PLIES, BoundedSearch
from tictactoe.search.effort import Meter
from tictactoe.search.labels import Label, Result, top_ranked
from tictactoe.search.lookahead import WIDTH, Lookahead, Outlook
from tictactoe.search.solution import SearchStats
from tictactoe.search.threat_root import ThreatRoot
from tictactoe.search.threats import COMPLETE_UP_TO, ThreatSearch

# Shares of the budget for one search for the opponent's win after a move.
_GLANCE, _LONG_LOOK = 0.005, 0.15
# These steps stop once this share of the budget is gone, counting all earlier work.
_SHORT_ENDINGS_UNTIL, _THREAT_WIN_UNTIL, _QUIET_WIN_UNTIL = 0.1, 0.9, 0.75
# These get this share more, whatever went before.
_FOR_EVERY_LABEL, _FOR_THE_PROVERS_CHOICE, _FOR_THE_PROVERS_LABELS = 0.15, 0.2, 0.5
_LEAST_FOR_LOOKING_AHEAD = 0.2
# The prover seldom settles a position with more potential than this, and more empty cells.
_MOST_POTENTIAL, _MOST_EMPTY_CELLS = 1.7, 20


class TacticalSearch(BoundedSearch):
    """Each step may run until its share of the budget is gone, and leaves the rest to the next.

    It can carry on with the `threats` of an earlier search, and so with all that that has cached.
    """

    def __init__(
        self,
        board: Board,
        known: Mapping[int, Label],
        best_only: bool,
        effort: float = 1,
        threats: ThreatSearch | None = None,
    ) -> None:
        super().__init__(board, known, best_only, effort)
        threats = threats or ThreatSearch(board.rules, Meter())
        self._meter = threats.meter
        self._earlier_nodes = threats.meter.nodes
        self._threats = ThreatRoot(board, threats)
        self._lookahead = Lookahead(self._threats)
        self._looked_at: set[tuple[int, float]] = set()

    @property
    def stats(self) -> SearchStats:
        prover = super().stats
        return SearchStats(
            prover.nodes + self._threat_nodes(), prover.cache_hits + self._threats.search.cache_hits
        )

    def run(self) -> list[int]:
        self._deepen(self._threats.label_within, UNMETERED_PLIES)
        with self._threats_until(_SHORT_ENDINGS_UNTIL):
            self._deepen(self._threats.label_within, 2 * COMPLETE_UP_TO)
        kept_back = 0 if self._best_only else _FOR_EVERY_LABEL
        with self._threats_until(_THREAT_WIN_UNTIL - kept_back):
            self._find_win(quiet=0)
        if self._lookahead.is_attacking:
            with self._threats_until(_QUIET_WIN_UNTIL - kept_back):
                self._find_win(quiet=1)
        if not self._best_only:
            with self._threats_until(self._share_spent() + _FOR_EVERY_LABEL):
                self._label_every_move()
        if self._prover_has_a_chance():
            share = _FOR_THE_PROVERS_CHOICE if self._best_only else _FOR_THE_PROVERS_LABELS
            with self._prover_until(self._share_spent() + share):
                self._find_results()
                self._deepen(self._prove_ending, len(self._root.moves))
        return self._with_twins(self._choose())

    def _find_win(self, quiet: int) -> None:
        if not (self._has_win() or self._choice_is_made()):
            hopeful = [move for move in self._labels if self._is_open(move, Result.WIN)]
            for move, label in self._threats.find_win(hopeful, quiet).items():
                self._learn(move, label)

    def _label_every_move(self) -> None:
        """Look for threat wins, for either side, after each move; the cheapest are found first."""
        for share in (_GLANCE / 2, 4 * _GLANCE, _LONG_LOOK):
            for move in self._labels:
                if not self._loses(move, share) and self._is_open(move, Result.WIN):
                    with self._meter.allowing(int(share * self._budget)):
                        for label in self._threats.find_win([move]).values():
                            self._learn(move, label)

    def _prover_has_a_chance(self) -> bool:
        sides = (self._root.own_lines, self._root.opposing_lines)
        potential = max(sum(0.5 ** line.bit_count() for line in lines) for lines in sides)
        return potential <= _MOST_POTENTIAL or len(self._root.moves) <= _MOST_EMPTY_CELLS

    def _choose(self) -> list[int]:
        """The best proven moves if they decide the game; else the look-ahead's favourites."""
        if self._has_win():
            return self._likeliest(top_ranked(self._labels))
        outlook = Outlook([], 0)
        with self._threats_until(max(1, self._share_spent() + _LEAST_FOR_LOOKING_AHEAD)):
            # Should every candidate turn out to lose, the next likeliest are tried.
            while len(candidates := self._candidates()) > 1:
                outlook = Outlook(candidates[:1], 0)
                for deeper in self._lookahead.outlooks(candidates, self._loses):
                    outlook = deeper  # The budget can end this at any moment.
                if any(move in self._surviving() for move in outlook.moves):
                    break
        favourites = [move for move in outlook.moves if move in self._surviving()]
        is_safe = all(self._labels[move].worst >= 0 for move in favourites)
        if favourites and (is_safe or outlook.score > 0 or not self._safe()):
            return favourites
        return self._likeliest(self._safe() or self._surviving() or top_ranked(self._labels))

    def _candidates(self) -> list[int]:
        """The moves to look ahead from. A sure draw gives way to a chance to win, in attack."""
        safe = self._safe()
        hopeful = [move for move in self._surviving() if self._labels[move].best > 0]
        pool = (
            [move for move in hopeful if move in safe]
            or (hopeful if self._lookahead.is_attacking else [])
            or safe
            or self._surviving()
        )
        candidates: list[int] = []
        for move in pool:
            if len(candidates) < WIDTH and not self._loses(move, _GLANCE):
                candidates.append(move)
        return candidates

    def _safe(self) -> list[int]:
        return [move for move, label in self._labels.items() if label.worst >= 0]

    def _loses(self, move: int, share: float = _LONG_LOOK) -> bool:
        if self._is_open(move, Result.LOSS) and (move, share) not in self._looked_at:
            self._looked_at.add((move, share))
            with self._meter.allowing(int(share * self._budget)):
                self._learn(move, self._threats.find_loss(move))
        return self._labels[move].result is Result.LOSS

    def _spent(self) -> float:
        return super()._spent() + self._threat_nodes()

    def _threat_nodes(self) -> int:
        return self._meter.nodes - self._earlier_nodes

    def _share_spent(self) -> float:
        return self._spent() / self._budget

    def _threats_until(self, share: float) -> AbstractContextManager[None]:
        return self._until(share, self._meter, 1)
