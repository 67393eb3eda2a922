"""The exact search for misère: can one side, the hunter, force the victim to complete a line?

A move is safe if it completes no line. An extra mark can hurt here, so the threats, potential and
pairing of normal play prove nothing. "Out of reach" and "Contained line" from `normal.py` still
hold. So do these cut-offs, which the comments in the code name:

Dominated cell: Skip a cell that lies on all the lines of one already tried. The tried cell builds
    less for the mover, and blocks less for the opponent.
Dead cell: If a cell is on no line, try only that one. By the rule above it is as good as any.
Enough safe moves: The victim escapes if it can count on a safe move for each of its turns.
Race: A side loses if its opponent can count on as many safe moves as it could possibly make.
"""

from collections.abc import Iterator

from tictactoe.engine import Board, Cell
from tictactoe.search.exact.prover import Prover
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
from tictactoe.search.potential import misere_costs

_DEAD_CELL = 0  # This stands for any cell on no line, since taking such a cell changes no line.


class MisereProver(Prover):
    """The prover for misère. `_hunt` and `_evade` call each other, once for each ply.

    The hunter is the side whose win is in question. The victim escapes if it can make `moves` more
    safe moves. The arguments `hunter` and `victim` are the lines that each side could complete in
    that time, and `empty` is the number of empty cells.
    """

    def __init__(self, size: int, k: int, cache_size: int) -> None:
        super().__init__(size, k, cache_size)
        self._hunter_wins = self._cached(self._hunt)
        self._victim_survives = self._cached(self._evade)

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
        """Tell whether the hunter, who is to move, can stay safe until the victim cannot."""
        self.meter.count()
        sure_moves = _sure_safe_moves(victim, hunter, empty)
        if sure_moves >= moves:  # Enough safe moves.
            return False
        if sure_moves >= _most_safe_moves(hunter, empty):  # Race.
            return False
        left = moves - 1
        for cell in self._moves_to_try(hunter, victim, empty):
            lines = after_own_mark(hunter, cell, left), after_block(victim, cell, moves)
            if not self._victim_survives(*lines, empty - 1, moves):
                return True
        return False

    def _evade(self, hunter: Lines, victim: Lines, empty: int, moves: int) -> bool:
        """Tell whether the victim, who is to move, can make all its `moves` safely."""
        self.meter.count()
        if moves == 1:
            return completing(victim).bit_count() < empty
        most_moves = _most_safe_moves(victim, empty)
        if most_moves < moves and _sure_safe_moves(hunter, victim, empty) >= most_moves:  # Race.
            return False
        left = moves - 1
        for cell in self._moves_to_try(victim, hunter, empty):
            lines = after_block(hunter, cell, left), after_own_mark(victim, cell, left)
            if not self._hunter_wins(*lines, empty - 1, left):
                return True
        return False

    def _moves_to_try(self, own: Lines, opposing: Lines, empty: int) -> Iterator[Cells]:
        """Yield the safe moves that need a search, starting with the one that looks best.

        A cell is never worse than another that lies on all of its lines, because it builds less
        for the mover and blocks less for the opponent. So a cell on no line is the best of all.
        """
        lines = own + opposing
        live = union(lines)
        if live.bit_count() < empty:  # Dead cell.
            yield _DEAD_CELL
            return
        potential, untried = self._potential, live & ~completing(own)
        if untried == live:  # While every cell is safe, the mover's own lines matter most.
            costs = potential.unpack(4 * potential.packed(own) + potential.packed(opposing))
        else:
            costs = misere_costs(potential, own, opposing)
        for index in sorted(indexes(untried), key=costs.__getitem__):
            cell = 1 << index
            if cell & untried:
                yield cell
                on_all_its_lines = untried
                for line in lines:
                    if line & cell:
                        on_all_its_lines &= line
                untried ^= on_all_its_lines  # Dominated cell.


def _most_safe_moves(own: Lines, empty: int) -> int:
    """Return an upper bound on the safe moves that the owner of the lines `own` can make.

    If some of its lines have no cell in common, it must leave a cell of each one untaken.
    """
    if 3 * completing(own).bit_count() < empty:
        return empty  # With so few unsafe cells, a closer bound is seldom worth its cost.
    counted = 0
    for line in sorted(own, key=int.bit_count):
        if not line & counted:
            counted |= line
            empty -= 1
    return empty


def _sure_safe_moves(own: Lines, opposing: Lines, empty: int) -> int:
    """Return a lower bound on the safe moves of the owner of `own`, with its opponent to move.

    The side's strategy is to pair off the empty cells and take just one of each pair, so it never
    completes a line that holds a whole pair. In every other line it shuns one cell. The cells that
    the opponent dare not take are reserved for this side, and need no partner.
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
                shunned |= choice & -choice  # The lowest cell in `choice`.
    reserved &= ~shunned
    shared = empty - (shunned | reserved).bit_count()
    return reserved.bit_count() + shared // 2


def mirroring_move(board: Board) -> int | None:
    """Return the index of the move that mirrors the opponent in misère, or None if there is none.

    After that move, each mark faces an opposing mark across the centre. A side that keeps this up
    cannot lose, since the opponent would complete the mirror image of any line first. On a board
    of odd size the side must hold the centre, and every line through the centre must reach both
    sides of it.
    """
    size, cells, mover = board.size, list(board.cells), board.to_move
    if not board.rules.misere:
        return None
    if size % 2:
        centre = len(cells) // 2
        if board.rules.k <= (size + 1) // 2:
            return None
        if not board.filled_count:
            return centre
        if cells[centre] is not mover:
            return None
        cells[centre] = Cell.NONE
    unmatched = [
        index for index, cell in enumerate(cells) if cells[-1 - index] is not cell.opponent
    ]
    empty = [index for index in unmatched if cells[index] is Cell.NONE]
    return empty[0] if len(unmatched) == 2 and empty else None
