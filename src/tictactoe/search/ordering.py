"""Which cells to try first, for the searches that work on counters."""

from functools import cache

from tictactoe.engine.geometry import all_lines
from tictactoe.search.counters import Marks
from tictactoe.search.lines import Cells, Lines, indexes, line_masks, union
from tictactoe.search.potential import Potential


class CellOrder:
    """Ranks cells by the potential of the lines through them, with the attacker's doubled.

    It adds this up by tracks: the rows, columns and diagonals. Positions in one search differ in
    few tracks, so nearly every track's sum has been worked out before.
    """

    def __init__(self, size: int, k: int) -> None:
        self._potential = Potential(size * size, k)
        self._cell_count = size * size
        self._tracks = [_Track(lines, self._potential, size * size) for lines in _tracks(size, k)]

    def likeliest_first(self, cells: Cells, attacker: Marks, defender: Marks) -> list[int]:
        """The indexes of `cells`, which are empty."""
        board = (1 << self._cell_count) - 1
        both = attacker & board | (defender & board) << self._cell_count
        worth = self._potential.unpack(sum([track[both & track.mask] for track in self._tracks]))
        return sorted(indexes(cells), key=worth.__getitem__, reverse=True)


class _Track(dict[int, int]):
    """One track's packed potential, by the attacker's cells with the defender's above them."""

    def __init__(self, lines: Lines, potential: Potential, cell_count: int) -> None:
        self.mask = union(lines) | union(lines) << cell_count
        self._lines, self._potential, self._cell_count = lines, potential, cell_count

    def __missing__(self, both: int) -> int:
        defender, attacker = divmod(both, 1 << self._cell_count)
        attacking = tuple([line & ~attacker for line in self._lines if not line & defender])
        defending = tuple([line & ~defender for line in self._lines if not line & attacker])
        self[both] = 2 * self._potential.packed(attacking) + self._potential.packed(defending)
        return self[both]


@cache
def _tracks(size: int, k: int) -> list[Lines]:
    """The lines, grouped by the row, column or diagonal that they lie along."""
    track_of: dict[tuple[int, int], list[Cells]] = {}
    tracks = []
    for line, mask in zip(all_lines(size, k), line_masks(size, k), strict=True):
        # A line carries on the track of the one whose second cell is its first.
        track = track_of.get((line.start, line.step))
        if track is None:
            track = []
            tracks.append(track)
        track.append(mask)
        track_of[line[1], line.step] = track
    return [tuple(track) for track in tracks]
