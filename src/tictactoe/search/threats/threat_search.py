"""The threat search, which finds wins in which every move forces the defender to answer it.

The attacker plays only moves that threaten to complete a line, or to make two such threats at once
(a fork). The defender has few answers to those, so this search goes twenty plies deep where a
search of every move goes seven. The defender tries every move that could help, so a win that is
found is proven. A win that is not found may still exist.
"""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from tictactoe.engine import Board, Rules
from tictactoe.search.budget import Meter
from tictactoe.search.labels import UNKNOWN, Label, Result
from tictactoe.search.lines import (
    ANYWHERE,
    Cells,
    Lines,
    completing,
    forcing_and_forking,
    fork_stoppers,
    fork_threats,
    indexes,
    union,
)
from tictactoe.search.potential import Potential
from tictactoe.search.threats.counters import LineSet, Marks, TrackSum, counters_for

NEVER = 100  # This is more moves than any game has.
# A win in three moves starts with a threat or a fork threat, so the search misses no ending that
# comes within this many plies.
COMPLETE_PLIES = 6
_QUIET_MOVES_TRIED = 4
# `_deepen` raises its limit by one move at a time up to this, and then by two.
_SINGLE_STEPS_UP_TO = 6


class TacticalCells(NamedTuple):
    """The cells that matter at once to one side's attack.

    Attributes:
        threats: The cells on which the side completes a line.
        forcing: The cells on which it makes a threat.
        forks: The cells on which it makes two threats.
        stoppers: The cells on which its opponent stops every one of the forks.
    """

    threats: Cells = 0
    forcing: Cells = 0
    forks: Cells = 0
    stoppers: Cells = ANYWHERE


_NO_TACTICS = TacticalCells()


class ThreatSearch:
    """The threat search for one rule set. `attack` and `defend` call each other, once for each ply.

    Both take the marks of the `attacker` and the `defender`, and the `empty` cells. The attacker
    may make `moves` more marks, and `quiet` of them may threaten nothing. Both return a number:

    - If it is at most `moves`, the attacker is proven to win with that many marks.
    - If it is greater, no win was found, and it is the least value of `moves` worth trying next.
    - If it is `NEVER` or more, no value of `moves` is worth trying.
    """

    def __init__(self, rules: Rules) -> None:
        self.counters = counters_for(rules.size, rules.k)
        self.meter = Meter()
        self.cache_hits = 0
        self._potential = Potential(rules.size**2, rules.k)
        packed = self._potential.packed
        self._cell_worths = TrackSum(
            rules.size, rules.k, lambda attacker, defender: 2 * packed(attacker) + packed(defender)
        )
        # What `attack` has returned: `_wins` where it found a win, and `_bounds` where it did not.
        self._wins: dict[tuple[Marks, Marks], int] = {}
        self._bounds: dict[tuple[Marks, Marks, int], int] = {}
        self._wins_by_cell = [0] * rules.size**2
        # A node depends on only a few lines, and the same few come up again and again.
        self._cells_on: dict[LineSet, Cells] = {}
        self._masks: dict[LineSet, Lines] = {}
        self._tactics: dict[tuple[LineSet, Cells], TacticalCells] = {}
        self._attacks: dict[tuple[LineSet, Cells], list[int]] = {}

    def attack(self, attacker: Marks, defender: Marks, empty: Cells, moves: int, quiet: int) -> int:
        """Return how many marks the attacker needs to win, when it is to move.

        The attacker must not be able to win at once.
        """
        self.meter.count()
        steps = self.counters.steps
        threats, _, _, stoppers = self.tactics(defender, attacker, empty)
        if threats:
            if threats & (threats - 1):  # Two threats.
                return NEVER
            blocked = attacker + steps[threats.bit_length() - 1]  # Forced block.
            return 1 + self.defend(blocked, defender, empty ^ threats, moves - 1, quiet)
        _, forcing, forks, _ = self.tactics(attacker, defender, empty)
        if forks:
            return 2  # One mark makes the fork, and one completes the line.
        if moves < 3:
            return 3
        if (needed := self._wins.get((attacker, defender), NEVER)) <= moves:
            self.cache_hits += 1
            return needed
        if (needed := self._bounds.get((attacker, defender, quiet), 0)) > moves:
            self.cache_hits += 1
            return needed

        candidates = self._attacking_moves(attacker, defender, empty)
        if quiet:
            others = empty & ~sum(1 << move for move in candidates)
            likeliest = self.likeliest_first(others, attacker, defender)
            candidates = candidates + likeliest[:_QUIET_MOVES_TRIED]
        allowed, least = stoppers | forcing, NEVER  # Coming fork.
        # A move that won after one defence will often win after the next, so it goes first.
        for move in sorted(candidates, key=self._wins_by_cell.__getitem__, reverse=True):
            if allowed >> move & 1:
                after = attacker + steps[move]
                needed = 1 + self.defend(after, defender, empty ^ 1 << move, moves - 1, quiet)
                if needed <= moves:
                    self._wins[attacker, defender] = needed
                    self._wins_by_cell[move] += 1
                    return needed
                if needed < least:
                    least = needed
        self._bounds[attacker, defender, quiet] = least
        return least

    def defend(self, attacker: Marks, defender: Marks, empty: Cells, moves: int, quiet: int) -> int:
        """Return how many marks the attacker needs to win, when the defender is to move.

        The defender must not be able to win at once.
        """
        self.meter.count()
        steps = self.counters.steps
        threats, _, forks, stoppers = self.tactics(attacker, defender, empty)
        if threats & (threats - 1):  # Two threats.
            return 1
        if not (threats or forks or quiet):
            return NEVER
        if moves < 2:
            return 2
        if threats:  # Forced block.
            blocked = defender + steps[threats.bit_length() - 1]
            return self.attack(attacker, blocked, empty ^ threats, moves, quiet)
        _, counter_threats, counter_forks, _ = self.tactics(defender, attacker, empty)
        if counter_forks:
            return NEVER

        if forks:  # Coming fork.
            likeliest = self._attacking_moves(attacker, defender, empty)
            replies = [move for move in likeliest if stoppers >> move & 1]
            replies += indexes(counter_threats & ~stoppers)
        else:
            # The last move was quiet. Trying every reply is costly, so first see whether the
            # attacker would win if the defender passed.
            quiet -= 1
            if (needed := self.attack(attacker, defender, empty, moves, 0)) > moves:
                return needed
            replies = self.likeliest_first(empty, attacker, defender)
        most = 2  # Any reply that is not tried loses to the fork, which takes two marks.
        for move in replies:
            needed = self.attack(attacker, defender + steps[move], empty ^ 1 << move, moves, quiet)
            if needed > moves:
                return needed
            if needed > most:
                most = needed
        return most

    def tactics(self, own: Marks, opposing: Marks, empty: Cells) -> TacticalCells:
        """Return the threats, forcing moves and forks of the side whose marks are `own`."""
        lines = self.counters.lines_lacking(2, own, opposing)
        if not lines:
            return _NO_TACTICS
        key = lines, (self._cells_on.get(lines) or self._cache_cells_on(lines)) & empty
        tactics = self._tactics.get(key)
        if tactics is None:
            gaps = self._gaps(*key)
            tactics = TacticalCells(
                completing(gaps), *forcing_and_forking(gaps), fork_stoppers(gaps)
            )
            self._tactics[key] = tactics
        return tactics

    def likeliest_first(self, cells: Cells, attacker: Marks, defender: Marks) -> list[int]:
        """Return the indexes of `cells`, highest potential first. Attacking lines count double."""
        worth = self._potential.unpack(self._cell_worths.total(attacker, defender))
        return sorted(indexes(cells), key=worth.__getitem__, reverse=True)

    def _attacking_moves(self, attacker: Marks, defender: Marks, empty: Cells) -> list[int]:
        """Return the attacker's forcing moves and fork threats, highest potential first."""
        lines = self.counters.lines_lacking(3, attacker, defender)
        key = lines, (self._cells_on.get(lines) or self._cache_cells_on(lines)) & empty
        moves = self._attacks.get(key)
        if moves is None:
            gaps = self._gaps(*key)
            cells = forcing_and_forking(gaps)[0] | fork_threats(gaps)
            worth = self._potential.unpack(self._potential.packed(gaps))
            moves = self._attacks[key] = sorted(indexes(cells), key=worth.__getitem__, reverse=True)
        return moves

    def _cache_cells_on(self, lines: LineSet) -> Cells:
        """Return the cells that lie on any of `lines`. Cache that set, and each line's cells."""
        self._masks[lines] = self.counters.masks(lines)
        cells = self._cells_on[lines] = union(self._masks[lines])
        return cells

    def _gaps(self, lines: LineSet, empty: Cells) -> Lines:
        """Return the cells that each line lacks. Lines that lack the same cells count as one."""
        return tuple({line & empty for line in self._masks[lines]})


class WinningMove(NamedTuple):
    """A move that is proven to win, as a cell index, with its label."""

    move: int
    label: Label


class ThreatRoot:
    """An unfinished position, whose moves a threat search labels. A move is a cell index."""

    def __init__(self, board: Board, search: ThreatSearch) -> None:
        self.rules = board.rules
        self.search = search
        self.own = search.counters.marks(board, board.to_move)
        self.opposing = search.counters.marks(board, board.to_move.opponent)
        self.empty = search.counters.empty(self.own, self.opposing)
        self._wins_at_once = search.tactics(self.own, self.opposing, self.empty).threats
        self._must_block = search.tactics(self.opposing, self.own, self.empty).threats

    def label_within(self, move: int, plies: int) -> Label:
        """Look for a win by `move` within `plies` if that is odd, or for a loss if it is even.

        Return its label, or `UNKNOWN` if none is found.
        """
        moves = (plies + 1) // 2
        if plies % 2:
            needed = self._moves_to_win(move, moves, quiet=0)
            return _win_in(needed) if needed <= moves else UNKNOWN
        needed = self._moves_to_lose(move, moves)
        return _loss_in(needed) if needed <= moves else UNKNOWN

    def find_win(
        self, candidates: list[int], quiet: int = 0, plies: int = NEVER
    ) -> WinningMove | None:
        """Return one of the `candidates` that wins within `plies`, or None if none is found.

        Short wins are found first. The win may use `quiet` moves that threaten nothing.
        """
        winner = -1  # The search below sets this when it finds a win.

        def try_each_candidate(limit: int) -> int:
            nonlocal winner
            least = NEVER
            for move in candidates:
                least = min(least, self._moves_to_win(move, limit, quiet))
                if least <= limit:
                    winner = move
                    break
            return least

        needed = _deepen(try_each_candidate, (plies + 1) // 2)
        return None if needed is None else WinningMove(winner, _win_in(needed))

    def find_loss(self, move: int) -> Label:
        """Look for the opponent's win after `move`. Return the move's label, or else `UNKNOWN`."""
        needed = _deepen(partial(self._moves_to_lose, move))
        return UNKNOWN if needed is None else _loss_in(needed)

    def _moves_to_win(self, move: int, moves: int, quiet: int) -> int:
        """Return how many marks the side to move needs to win, counting `move` as the first."""
        cell = 1 << move
        if cell & self._wins_at_once:
            return 1
        if self._must_block & ~cell:
            return NEVER
        own = self.own + self.search.counters.steps[move]
        return 1 + self.search.defend(own, self.opposing, self.empty ^ cell, moves - 1, quiet)

    def _moves_to_lose(self, move: int, moves: int) -> int:
        """Return how many marks the opponent needs to win after `move`."""
        cell = 1 << move
        if cell & self._wins_at_once:
            return NEVER
        if self._must_block & ~cell:
            return 1
        own = self.own + self.search.counters.steps[move]
        return self.search.attack(self.opposing, own, self.empty ^ cell, moves, 0)


def _deepen(search: Callable[[int], int], most: int = NEVER - 1) -> int | None:
    """Call `search` with a rising limit on the attacker's moves, up to `most`, until it wins.

    Return the moves that the win needs, or None if there is no win.
    """
    moves = 1
    while (needed := search(moves)) > moves:
        if needed > most or needed > NEVER // 2:
            return None
        # A deep search that fails is costly, so deep limits rise faster.
        moves = min(most, max(needed, moves + (1 if moves < _SINGLE_STEPS_UP_TO else 2)))
    return needed


def _win_in(own_moves: int) -> Label:
    return Label(Result.WIN, 2 * own_moves - 1, at_most=True)


def _loss_in(opposing_moves: int) -> Label:
    return Label(Result.LOSS, 2 * opposing_moves, at_most=True)
