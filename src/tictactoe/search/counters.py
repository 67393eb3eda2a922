"""A side's marks as one long int, for the searches that need cheap nodes.

The low bits are its cells. Above them is a 5-bit counter for each line:

    ... | line 2 | line 1 | line 0 | cells
        | 00000  | 00010  | 00001  | 000010010

A move is one addition. To find the lines with at least n marks, add 16 - n to every counter at
once: those lines, and only those, carry into their counter's top bit. A set of lines is an int
with such top bits.
"""

from functools import cache

from tictactoe.engine import Board, Player
from tictactoe.engine.geometry import all_lines
from tictactoe.search.lines import Cells, Lines, cells_holding, indexes, line_masks

Marks = int
LineSet = int

_COUNTER_BITS = 5
_TOP = 1 << (_COUNTER_BITS - 1)


class Counters:
    """The constants of this encoding for one size and k.

    >>> board, counters = Board.parse("XX.|.O.|..."), Counters(3, 3)
    >>> x, o = counters.marks(board, Player.X), counters.marks(board, Player.O)
    >>> [indexes(line) for line in counters.masks(counters.lines_lacking(1, x, o))]
    [(0, 1, 2)]
    """

    def __init__(self, size: int, k: int) -> None:
        cell_count, lines = size * size, all_lines(size, k)
        units = [1 << (cell_count + _COUNTER_BITS * number) for number in range(len(lines))]
        self.k = k
        self.all_cells = (1 << cell_count) - 1
        self.all_lines = _TOP * sum(units)
        # What a mark on each cell adds.
        self.steps = tuple(
            (1 << index) + sum(u for u, line in zip(units, lines, strict=True) if index in line)
            for index in range(cell_count)
        )
        # Adding `lacking[n]` carries in the lines that lack at most n marks.
        self.lacking = tuple((_TOP - k + n) * sum(units) for n in range(k + 1))
        # Subtracting a side from this borrows in the lines where it has a mark.
        self.untouched = self.all_lines | self.all_cells
        self._mask_at = {
            (_TOP * unit).bit_length(): mask
            for unit, mask in zip(units, line_masks(size, k), strict=True)
        }

    def marks(self, board: Board, player: Player) -> Marks:
        """One side of a board."""
        return sum(self.steps[index] for index in indexes(cells_holding(board, player)))

    def empty(self, own: Marks, opposing: Marks) -> Cells:
        """The cells that neither side has."""
        return ~(own | opposing) & self.all_cells

    def lines_lacking(self, most: int, own: Marks, opposing: Marks) -> LineSet:
        """The lines that are open to `own`, and at most this many marks short."""
        return (own + self.lacking[most]) & (self.untouched - opposing) & self.all_lines

    def masks(self, lines: LineSet) -> Lines:
        """The cells of each line in a set, marked or not."""
        masks = []
        while lines:
            top = lines.bit_length()
            masks.append(self._mask_at[top])
            lines ^= 1 << (top - 1)
        return tuple(masks)


@cache
def counters_for(size: int, k: int) -> Counters:
    """The constants, worked out once."""
    return Counters(size, k)
