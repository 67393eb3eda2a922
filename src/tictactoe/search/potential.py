"""The Erdős-Selfridge potential: a line lacking n cells is worth 2**-n of a win.

A defender who always takes the most valuable cell never lets the attacker's total rise from one
of his turns to the next. A completed line is worth 1, so a total below 1 on his turn is safe.
"""

from struct import Struct

from tictactoe.search.lines import Cells, Lines, indexes

_LANE_BITS = 16


class Potential(dict[Cells, int]):
    """Adds up the worth of lines, for all cells at once.

    It maps a line to one long int, with a 16-bit lane for each cell and a last for the total:

        total | cell 8 | ... | cell 2 | cell 1 | cell 0
          2   |   0    | ... |   2    |   2    |   0        the line {1, 2}, with a win worth 8

    One `sum` over such ints adds every lane, in C.
    """

    def __init__(self, cell_count: int, k: int) -> None:
        self.win = 1 << k
        self._cell_count = cell_count
        self._lanes = Struct(f"<{cell_count + 1}H")

    def __missing__(self, line: Cells) -> int:
        worth = self.win >> line.bit_count()
        lanes = (*indexes(line), self._cell_count)
        packed = self[line] = sum(worth << (_LANE_BITS * lane) for lane in lanes)
        return packed

    def packed(self, lines: Lines) -> int:
        """The lines' worth, in a form that can be added and scaled."""
        return sum(map(self.__getitem__, lines))

    def unpack(self, packed: int) -> tuple[int, ...]:
        """The worth of the lines through each cell, then the total."""
        return self._lanes.unpack(packed.to_bytes(self._lanes.size, "little"))
