"""Threat search: wins in which the defender never has a free move.

The attacker plays only threats and fork threats, so the defender has few answers, and the search
goes twenty plies deep where a full one goes seven. The defender gets every move that could help,
so a win that is found is proven. A win that is not found may still exist.
"""

from collections.abc import Callable
from typing import NamedTuple

from tictactoe.engine import Rules
from tictactoe.search.counters import LineSet, Marks, counters_for
from tictactoe.search.effort import Meter
from tictactoe.search.forks import ANYWHERE, forcing_and_forking, fork_stoppers, fork_threats
from tictactoe.search.lines import Cells, Lines, completing, indexes, union
from tictactoe.search.ordering import CellOrder
from tictactoe.search.potential import Potential

NEVER = 100  # More moves than any game has.
# A win this short starts with a threat or a fork threat, so the search misses none.
COMPLETE_UP_TO = 3
_QUIET_MOVES_TRIED = 4
_FINE_STEPS_UP_TO = 6


class Tactics(NamedTuple):
    """One side's cells that complete a line, make a threat or fork; and those that stop a fork."""

    threats: Cells = 0
    forcing: Cells = 0
    forks: Cells = 0
    stoppers: Cells = ANYWHERE


_NO_TACTICS = Tactics()


class ThreatSearch:
    """`attack` and `defend` call each other, one ply a call.

    Both count the marks that the attacker needs, given that he may make at most `moves`. An answer
    within `moves` is a proven win. A greater one is the least limit worth trying next, and from
    `NEVER` up there is no such limit. He may make `quiet` moves that threaten nothing at once.
    """

    def __init__(self, rules: Rules, meter: Meter) -> None:
        self.counters = counters_for(rules.size, rules.k)
        self.order = CellOrder(rules.size, rules.k)
        self.meter = meter
        self.cache_hits = 0
        self._potential = Potential(rules.size**2, rules.k)
        self._wins: dict[tuple[Marks, Marks], int] = {}
        self._bounds: dict[tuple[Marks, Marks, int], int] = {}
        self._wins_by_cell = [0] * rules.size**2
        # A few lines decide a node, and the same few come up again and again.
        self._cells_on: dict[LineSet, Cells] = {}
        self._masks: dict[LineSet, Lines] = {}
        self._tactics: dict[tuple[LineSet, Cells], Tactics] = {}
        self._attacks: dict[tuple[LineSet, Cells], list[int]] = {}

    def attack(self, attacker: Marks, defender: Marks, empty: Cells, moves: int, quiet: int) -> int:
        """The attacker is to move and cannot win at once."""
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
            return 2  # The fork, and then the line.
        if moves < 3:
            return 3
        if (needed := self._wins.get((attacker, defender), NEVER)) <= moves or (
            needed := self._bounds.get((attacker, defender, quiet), 0)
        ) > moves:
            self.cache_hits += 1
            return needed

        candidates = self._attacking_moves(attacker, defender, empty)
        if quiet:
            others = empty & ~sum(1 << move for move in candidates)
            likeliest = self.order.likeliest_first(others, attacker, defender)
            candidates = candidates + likeliest[:_QUIET_MOVES_TRIED]
        allowed, least = stoppers | forcing, NEVER  # Coming fork.
        # What won after one defence will often win after the next.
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
        """The defender is to move and cannot win at once."""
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
            # A quiet move is worth a look at every reply only if it would win against none.
            quiet -= 1
            if (needed := self.attack(attacker, defender, empty, moves, 0)) > moves:
                return needed
            replies = self.order.likeliest_first(empty, attacker, defender)
        most = 2  # After any other reply comes the fork, and then the line.
        for move in replies:
            needed = self.attack(attacker, defender + steps[move], empty ^ 1 << move, moves, quiet)
            if needed > moves:
                return needed
            if needed > most:
                most = needed
        return most

    def tactics(self, own: Marks, opposing: Marks, empty: Cells) -> Tactics:
        """What a side's lines that lack one or two cells amount to."""
        lines = self.counters.lines_lacking(2, own, opposing)
        if not lines:
            return _NO_TACTICS
        key = lines, (self._cells_on.get(lines) or self._learn_cells(lines)) & empty
        tactics = self._tactics.get(key)
        if tactics is None:
            gaps = self._gaps(*key)
            tactics = Tactics(completing(gaps), *forcing_and_forking(gaps), fork_stoppers(gaps))
            self._tactics[key] = tactics
        return tactics

    def _attacking_moves(self, attacker: Marks, defender: Marks, empty: Cells) -> list[int]:
        """The threats and the fork threats, likeliest first."""
        lines = self.counters.lines_lacking(3, attacker, defender)
        key = lines, (self._cells_on.get(lines) or self._learn_cells(lines)) & empty
        moves = self._attacks.get(key)
        if moves is None:
            gaps = self._gaps(*key)
            cells = forcing_and_forking(gaps)[0] | fork_threats(gaps)
            worth = self._potential.unpack(self._potential.packed(gaps))
            moves = self._attacks[key] = sorted(indexes(cells), key=worth.__getitem__, reverse=True)
        return moves

    def _learn_cells(self, lines: LineSet) -> Cells:
        self._masks[lines] = self.counters.masks(lines)
        cells = self._cells_on[lines] = union(self._masks[lines])
        return cells

    def _gaps(self, lines: LineSet, empty: Cells) -> Lines:
        """What each line lacks. Two lines that lack the same cells count as one."""
        return tuple({line & empty for line in self._masks[lines]})


def deepen(search: Callable[[int], int], most: int = NEVER - 1) -> int | None:
    """Raise the limit on a search's moves until it wins, and give the moves that it needs."""
    moves = 1
    while (needed := search(moves)) > moves:
        if needed > most or needed > NEVER // 2:
            return None
        # Deep down, each failure costs too much to fail at every length.
        moves = min(most, max(needed, moves + (1 if moves < _FINE_STEPS_UP_TO else 2)))
    return needed
