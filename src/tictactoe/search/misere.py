"""The search for misère: can the hunter force the victim to complete a line?

An extra mark can hurt here, so threats, potential and pairing prove nothing. Lines are dropped as
in normal play; each other cut-off is named in a comment as ALGORITHMS.md names it.
"""

from collections.abc import Iterator

from tictactoe.search.lines import (
    Cells,
    Lines,
    after_block,
    after_own_mark,
    completing,
    in_reach,
    indexes,
    union,
)
from tictactoe.search.potential import Potential
from tictactoe.search.prover import CACHE_SIZE, Prover

_DEAD_CELL = 0  # Stands for any cell on no line: taking it changes no line.


class MisereProver(Prover):
    """`_hunt` and `_evade` call each other, one ply a call.

    In both, the victim has to survive `moves` more moves of his own, `empty` counts the empty
    cells, and each side's lines are only those that it could complete in that time.
    """

    def __init__(self, size: int, k: int, cache_size: int = CACHE_SIZE) -> None:
        super().__init__(size, k, cache_size)
        self._hunter_wins = self._memoised(self._hunt)
        self._victim_survives = self._memoised(self._evade)

    def wins_within(self, mover: Lines, waiter: Lines, empty: int, plies: int) -> bool:
        moves = min(plies, empty) // 2
        hunter = in_reach(mover, moves)
        victim = in_reach(waiter, moves)
        return moves > 0 and self._hunter_wins(hunter, victim, empty, moves)

    def loses_within(self, mover: Lines, waiter: Lines, empty: int, plies: int) -> bool:
        moves = (min(plies, empty) + 1) // 2
        hunter = in_reach(waiter, moves - 1)
        victim = in_reach(mover, moves)
        return moves > 0 and not self._victim_survives(hunter, victim, empty, moves)

    def _hunt(self, hunter: Lines, victim: Lines, empty: int, moves: int) -> bool:
        """The hunter is to move. Can he stay safe until the victim has no safe cell?"""
        self.meter.count()
        sure_moves = _sure_moves(victim, hunter, empty)
        if sure_moves >= moves:  # Enough safe moves.
            return False
        if sure_moves >= _most_moves(hunter, empty):  # Race.
            return False
        left = moves - 1
        for cell in self._safe_moves(hunter, victim, empty):
            lines = after_own_mark(hunter, cell, left), after_block(victim, cell, moves)
            if not self._victim_survives(*lines, empty - 1, moves):
                return True
        return False

    def _evade(self, hunter: Lines, victim: Lines, empty: int, moves: int) -> bool:
        """The victim is to move. Can he make all his moves without completing a line?"""
        self.meter.count()
        if moves == 1:
            return completing(victim).bit_count() < empty
        most_moves = _most_moves(victim, empty)
        if most_moves < moves and _sure_moves(hunter, victim, empty) >= most_moves:  # Race.
            return False
        left = moves - 1
        for cell in self._safe_moves(victim, hunter, empty):
            lines = after_block(hunter, cell, left), after_own_mark(victim, cell, left)
            if not self._hunter_wins(*lines, empty - 1, left):
                return True
        return False

    def _safe_moves(self, own: Lines, opposing: Lines, empty: int) -> Iterator[Cells]:
        """The moves worth trying, likeliest first.

        A cell is never worse than another that lies on all of its lines: it builds less for the
        mover and blocks less for the opponent. So a dead cell, if there is one, is best of all.
        """
        lines = own + opposing
        live = union(lines)
        if live.bit_count() < empty:  # Dead cell.
            yield _DEAD_CELL
            return
        potential, untried = self._potential, live & ~completing(own)
        if untried == live:  # Until a cell is unsafe, the mover's own lines matter most.
            costs = potential.unpack(4 * potential.packed(own) + potential.packed(opposing))
        else:
            costs = cell_costs(potential, own, opposing)
        for index in sorted(indexes(untried), key=costs.__getitem__):
            cell = 1 << index
            if cell & untried:
                yield cell
                on_all_its_lines = untried
                for line in lines:
                    if line & cell:
                        on_all_its_lines &= line
                untried ^= on_all_its_lines  # Dominated cell.


def cell_costs(potential: Potential, own: Lines, opposing: Lines) -> tuple[int, ...]:
    """A guess at the harm in taking each cell: it builds our lines, and blocks the opponent's.

    A cell that he dare not take costs extra, since it will still be there later.
    """
    threats = in_reach(opposing, 1)
    packed = potential.packed
    return potential.unpack(3 * packed(own) + 2 * packed(opposing) + 3 * packed(threats))


def _most_moves(own: Lines, empty: int) -> int:
    """No side can make more safe moves than this: it must leave a cell in each separate line."""
    if 3 * completing(own).bit_count() < empty:
        return empty  # With so few unsafe cells, a closer count seldom repays its cost.
    counted = 0
    for line in sorted(own, key=int.bit_count):
        if not line & counted:
            counted |= line
            empty -= 1
    return empty


def _sure_moves(own: Lines, opposing: Lines, empty: int) -> int:
    """A number of safe moves that a side can count on, with the opponent to move.

    It pairs off the empty cells and takes one of each pair, so a line holding a whole pair is
    never completed; of any other line it shuns one cell. Cells that the opponent dare not
    take need no partner.
    """
    shunned = completing(own)
    reserved = completing(opposing)
    paired = 0
    pairs: list[Cells] = []
    for line in sorted(own, key=int.bit_count):
        if line & shunned:
            continue
        for pair in pairs:
            if line & pair == pair:
                break
        else:
            free = line & ~paired & ~reserved
            if free.bit_count() >= 2:
                rest = free & (free - 1)
                pairs.append(free ^ (rest & (rest - 1)))  # The two lowest cells in `free`.
                paired |= pairs[-1]
            else:
                choice = free or line & ~paired or line
                shunned |= choice & -choice
    reserved &= ~shunned
    shared = empty - (shunned | reserved).bit_count()
    return reserved.bit_count() + shared // 2
