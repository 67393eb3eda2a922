"""The search for normal play: can the attacker force a line?

Each cut-off is named in a comment as ALGORITHMS.md names it.
"""

from tictactoe.search.forks import forcing_and_forking, fork_stoppers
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
from tictactoe.search.prover import CACHE_SIZE, Prover

# Beyond this a pairing is too seldom found to repay the looking.
_MOST_LINES_TO_PAIR = 10


class NormalProver(Prover):
    """`_attack` and `_defend` call each other, one ply a call.

    In both, `moves` is how many marks the attacker has left, and each side's lines are only
    those that it could complete in time.
    """

    def __init__(self, size: int, k: int, cache_size: int = CACHE_SIZE) -> None:
        super().__init__(size, k, cache_size)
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
            if threats.bit_count() > 1:  # Two threats.
                return False
            return self._wins_by(threats, attacker, defender, moves)  # Forced block.
        forcing, forks = forcing_and_forking(attacker)
        if forks:  # Fork.
            return True
        if moves <= 2:  # Fork: nothing else wins this soon.
            return False

        potential = self._potential
        packed = potential.packed(attacker)
        worth = potential.unpack(packed)
        # A move adds a cell's worth to the total, which is unsafe only from a whole win upward.
        total = worth[-1]
        needed = potential.win - total
        # No cell is worth more than the total.
        if total < needed:  # Potential.
            return False
        if len(attacker) <= _MOST_LINES_TO_PAIR and can_pair(attacker):  # Pairing.
            return False

        candidates = fork_stoppers(defender) | forcing  # Coming fork.
        order = self._by_worth(candidates & union(attacker + defender), packed, defender)
        promising = [index for index in order if worth[index] >= needed]  # Potential.
        for cell in without_weaker(promising, attacker + defender):  # Dominated cell.
            if self._wins_by(cell, attacker, defender, moves):
                return True
        return False

    def _defend(self, attacker: Lines, defender: Lines, moves: int) -> bool:
        """The defender is to move and cannot win at once. Can he keep the attacker out?"""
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
        order = self._by_worth(candidates & union(attacker + defender), packed, defender)
        for cell in without_weaker(order, attacker + defender):  # Dominated cell.
            if self._holds_by(cell, attacker, defender, moves):
                return True
        return False

    def _wins_by(self, cell: Cells, attacker: Lines, defender: Lines, moves: int) -> bool:
        # Out of reach and Contained line: the two `after_` functions drop such lines.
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
