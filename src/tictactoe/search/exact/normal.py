"""The exact search for normal play, which asks whether the attacker can force a line.

A cut-off is a rule that settles a node, or skips a move, without searching it. Comments in the code
name these cut-offs. `lines.py` defines a threat and a fork.

Out of reach: Drop a line that lacks more cells than its owner has moves left.
Contained line: Drop a line that contains a shorter one, which would be complete first.
Forced block: A threat must be blocked, because any other move loses at once.
Two threats: They win, because only one can be blocked.
Fork: With no threat to block, a side that can fork wins.
Coming fork: It must be spoilt or answered with a threat, or else the fork is made.
Dominated cell: Skip a cell if one already tried lies on all of its lines. Swap the two cells in any
    game, and the tried one builds and blocks at least as much.
Potential: Let a line that lacks n cells be worth 2**-n, so that a complete line is worth 1. If the
    attacker's total is under 1 on the defender's turn, the attack fails. Erdős and Selfridge showed
    why: taking the most valuable cell removes at least as much as the attacker's next move adds.
Pairing: The attack fails if every line holds a pair of cells and no two pairs overlap, because the
    defender answers each cell with its partner.
"""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import combinations

from tictactoe.search.exact.prover import Prover
from tictactoe.search.lines import (
    Cells,
    Lines,
    after_block,
    after_own_mark,
    completing,
    forcing_and_forking,
    fork_stoppers,
    in_reach,
    indexes,
    union,
)

# With more lines than this, a pairing is found too seldom to be worth looking for.
_MOST_LINES_TO_PAIR = 10
# A pair that uses up one cell of another line has this cost, by that line's number of free cells.
_COST_OF_TAKING_FROM = (0, 0, 50, 4, 2, 1, 1, 1, 1, 1)
# A pair that lies wholly in another line serves that line too, which lowers its cost by this much.
_GAIN_OF_SHARING = 8


class NormalProver(Prover):
    """The prover for normal play. `_attack` and `_defend` call each other, once for each ply.

    The attacker is the side whose win is in question, and it may make `moves` more marks. The
    arguments `attacker` and `defender` are the lines that each side could complete in that time.
    """

    def __init__(self, size: int, k: int, cache_size: int) -> None:
        super().__init__(size, k, cache_size)
        self._attacker_wins = self._cached(self._attack)
        self._defender_holds = self._cached(self._defend)

    def wins_within(self, mover: Lines, waiter: Lines, empty: int, plies: int) -> bool:
        moves = (plies + 1) // 2
        attacker = in_reach(mover, moves)
        defender = in_reach(waiter, moves - 1)
        return bool(completing(attacker)) or self._attacker_wins(attacker, defender, moves)

    def loses_within(self, mover: Lines, waiter: Lines, empty: int, plies: int) -> bool:
        moves = plies // 2
        attacker = in_reach(waiter, moves)
        defender = in_reach(mover, moves)
        return not completing(defender) and not self._defender_holds(attacker, defender, moves)

    def _attack(self, attacker: Lines, defender: Lines, moves: int) -> bool:
        """Tell whether the attacker, who is to move and cannot win at once, can force a line."""
        self.meter.count()
        if threats := completing(defender):
            if threats.bit_count() > 1:  # Two threats.
                return False
            return self._wins_by(threats, attacker, defender, moves)  # Forced block.
        forcing, forks = forcing_and_forking(attacker)
        if forks:  # Fork.
            return True
        if moves <= 2:  # Only a fork wins this soon.
            return False

        # The defender is safe if the attacker's potential is below a win after this move. A move
        # adds its cell's worth to the total, so only a cell that is worth `needed` can win.
        potential = self._potential
        packed = potential.packed(attacker)
        worth = potential.unpack(packed)
        total = worth[-1]
        needed = potential.win - total
        if total < needed:  # Potential: no cell is worth more than the total.
            return False
        if len(attacker) <= _MOST_LINES_TO_PAIR and _can_pair(attacker):  # Pairing.
            return False

        candidates = fork_stoppers(defender) | forcing  # Coming fork.
        order = self._likeliest_first(candidates & union(attacker + defender), packed, defender)
        promising = [index for index in order if worth[index] >= needed]  # Potential.
        for cell in _undominated(promising, attacker + defender):  # Dominated cell.
            if self._wins_by(cell, attacker, defender, moves):
                return True
        return False

    def _defend(self, attacker: Lines, defender: Lines, moves: int) -> bool:
        """Tell whether the defender, who is to move and cannot win at once, can stop the attack."""
        self.meter.count()
        if threats := completing(attacker):
            if threats.bit_count() > 1:  # Two threats.
                return False
            return self._holds_by(threats, attacker, defender, moves)  # Forced block.
        forcing, forks = forcing_and_forking(defender)
        if forks:  # Fork.
            return True
        potential = self._potential
        packed = potential.packed(attacker)
        if potential.unpack(packed)[-1] < potential.win:  # Potential.
            return True

        candidates = fork_stoppers(attacker) | forcing  # Coming fork.
        order = self._likeliest_first(candidates & union(attacker + defender), packed, defender)
        for cell in _undominated(order, attacker + defender):  # Dominated cell.
            if self._holds_by(cell, attacker, defender, moves):
                return True
        return False

    def _wins_by(self, cell: Cells, attacker: Lines, defender: Lines, moves: int) -> bool:
        """Tell whether the attacker forces a line by taking `cell`."""
        left = moves - 1
        # Out of reach, and Contained line: `after_own_mark` and `after_block` drop such lines.
        return not self._defender_holds(
            after_own_mark(attacker, cell, left), after_block(defender, cell, left), left
        )

    def _holds_by(self, cell: Cells, attacker: Lines, defender: Lines, moves: int) -> bool:
        """Tell whether the defender stops the attack by taking `cell`."""
        return not self._attacker_wins(
            after_block(attacker, cell, moves), after_own_mark(defender, cell, moves - 1), moves
        )

    def _likeliest_first(self, cells: Cells, packed_attacker: int, defender: Lines) -> list[int]:
        """Return the indexes of `cells`, highest potential first. Attacking lines count double."""
        worth = self._potential.unpack(2 * packed_attacker + self._potential.packed(defender))
        return sorted(indexes(cells), key=worth.__getitem__, reverse=True)


def _undominated(order: Iterable[int], lines: Lines) -> Iterator[Cells]:
    """Yield each cell in `order`, unless one earlier cell lies on all of its lines.

    That earlier cell builds and blocks everything that the later one does, so it is no worse.
    """
    earlier = 0
    for index in order:
        cell = 1 << index
        on_all_its_lines = earlier
        for line in lines:
            if line & cell:
                on_all_its_lines &= line
        if not on_all_its_lines:
            yield cell
        earlier |= cell


def _can_pair(lines: Lines) -> bool:
    """Tell whether a pairing was found: a pair of cells in every line, with no cell in two pairs.

    A defender who answers each cell of a pair by taking the other keeps every line incomplete.
    The search is greedy and can miss a pairing, so False proves nothing.
    """
    unpaired = sorted(lines, key=int.bit_count)
    while unpaired:
        best, least_cost = 0, float("inf")
        for pair in _pairs_in(unpaired[0]):
            cost = 0
            for line in unpaired:
                if shared := line & pair:
                    if shared == pair:
                        cost -= _GAIN_OF_SHARING
                    else:
                        cost += _COST_OF_TAKING_FROM[line.bit_count()]
            if cost < least_cost:
                best, least_cost = pair, cost
        if not best:
            return False
        unpaired = [line & ~best for line in unpaired if line & best != best]
        unpaired.sort(key=int.bit_count)
    return True


@lru_cache(maxsize=1 << 12)
def _pairs_in(line: Cells) -> tuple[Cells, ...]:
    """Return every set of two cells within `line`."""
    return tuple(1 << one | 1 << other for one, other in combinations(indexes(line), 2))
