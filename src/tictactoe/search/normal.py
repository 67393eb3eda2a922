"""The search for normal play: can the attacker force a line?"""

from tictactoe.search.lines import (
    Cells,
    Lines,
    after_block,
    after_own_mark,
    completing,
    in_reach,
    indexes,
    union,
    without_weaker,
)
from tictactoe.search.pairing import can_pair
from tictactoe.search.prover import Prover

_ANYWHERE = -1  # Every bit set.
# Beyond this a pairing is too seldom found to repay the looking.
_MOST_LINES_TO_PAIR = 10


class NormalProver(Prover):
    """`_attack` and `_defend` call each other, one ply a call.

    In both, `moves` is how many marks the attacker has left, and each side's lines are only
    those that it could complete in time.
    """

    def __init__(self, size: int, k: int) -> None:
        super().__init__(size, k)
        self._attacker_wins = self._memoised(self._attack)
        self._defender_holds = self._memoised(self._defend)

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
        """The attacker is to move and cannot win at once. Can he force a line?"""
        self.meter.count()
        if threats := completing(defender):
            return threats.bit_count() == 1 and self._wins_by(threats, attacker, defender, moves)
        forcing, forks = _forcing_and_forking(attacker)
        if forks or moves <= 2:
            return bool(forks)

        potential = self._potential
        packed = potential.packed(attacker)
        worth = potential.unpack(packed)
        # A move adds a cell's worth to the total, which is unsafe only from a whole win upward.
        needed = potential.win - worth[-1]
        if worth[-1] < needed or (len(attacker) <= _MOST_LINES_TO_PAIR and can_pair(attacker)):
            return False

        candidates = _fork_stoppers(defender) | forcing
        order = self._by_worth(candidates & union(attacker + defender), packed, defender)
        promising = [index for index in order if worth[index] >= needed]
        for cell in without_weaker(promising, attacker + defender):
            if self._wins_by(cell, attacker, defender, moves):
                return True
        return False

    def _defend(self, attacker: Lines, defender: Lines, moves: int) -> bool:
        """The defender is to move and cannot win at once. Can he keep the attacker out?"""
        self.meter.count()
        if threats := completing(attacker):
            return threats.bit_count() == 1 and self._holds_by(threats, attacker, defender, moves)
        forcing, forks = _forcing_and_forking(defender)
        potential = self._potential
        packed = potential.packed(attacker)
        if forks or potential.unpack(packed)[-1] < potential.win:
            return True

        candidates = _fork_stoppers(attacker) | forcing
        order = self._by_worth(candidates & union(attacker + defender), packed, defender)
        for cell in without_weaker(order, attacker + defender):
            if self._holds_by(cell, attacker, defender, moves):
                return True
        return False

    def _wins_by(self, cell: Cells, attacker: Lines, defender: Lines, moves: int) -> bool:
        left = moves - 1
        return not self._defender_holds(
            after_own_mark(attacker, cell, left), after_block(defender, cell, left), left
        )

    def _holds_by(self, cell: Cells, attacker: Lines, defender: Lines, moves: int) -> bool:
        return not self._attacker_wins(
            after_block(attacker, cell, moves), after_own_mark(defender, cell, moves - 1), moves
        )

    def _by_worth(self, cells: Cells, packed_attacker: int, defender: Lines) -> list[int]:
        """The cells, likeliest first. Both sides care most about the attacker's lines."""
        worth = self._potential.unpack(2 * packed_attacker + self._potential.packed(defender))
        return sorted(indexes(cells), key=worth.__getitem__, reverse=True)


def _forcing_and_forking(lines: Lines) -> tuple[Cells, Cells]:
    """The cells that make a threat, and those that make two."""
    forcing = forking = 0
    for line in lines:
        if line.bit_count() == 2:
            forking |= forcing & line
            forcing |= line
    return forcing, forking


def _fork_stoppers(lines: Lines) -> Cells:
    """The cells that spoil every fork which the owner of these lines could make next."""
    two_short = [line for line in lines if line.bit_count() == 2]
    stoppers = _ANYWHERE
    for number, line in enumerate(two_short):
        for other in two_short[:number]:
            if line & other:
                stoppers &= line | other
    return stoppers
