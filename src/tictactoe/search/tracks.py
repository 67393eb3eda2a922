"""Adding something up over a board by its tracks: the rows, columns and diagonals.

Positions in one search differ in few tracks, so nearly every track's share has been worked out
before.
"""

from collections.abc import Callable
from functools import cache

from tictactoe.engine.geometry import all_lines
from tictactoe.search.counters import Marks
from tictactoe.search.lines import Cells, Lines, line_masks, union

# One track's share, from the lines along it that are open to each of two sides.
Measure = Callable[[Lines, Lines], int]


class TrackSum:
    """The total of a measure over every track."""

    def __init__(self, size: int, k: int, measure: Measure) -> None:
        self._cell_count = size * size
        self._all_cells = (1 << size * size) - 1
        self._tracks = [_Track(lines, measure, size * size) for lines in _lines_by_track(size, k)]

    def total(self, one: Marks, other: Marks) -> int:
        """The sum for a position."""
        both = one & self._all_cells | (other & self._all_cells) << self._cell_count
        return sum([track[both & track.mask] for track in self._tracks])


class _Track(dict[int, int]):
    """One track's share, by one side's cells with the other's above them."""

    def __init__(self, lines: Lines, measure: Measure, cell_count: int) -> None:
        self.mask = union(lines) | union(lines) << cell_count
        self._lines, self._measure, self._cell_count = lines, measure, cell_count

    def __missing__(self, both: int) -> int:
        other, one = divmod(both, 1 << self._cell_count)
        self[both] = self._measure(
            tuple([line & ~one for line in self._lines if not line & other]),
            tuple([line & ~other for line in self._lines if not line & one]),
        )
        return self[both]


@cache
def _lines_by_track(size: int, k: int) -> list[Lines]:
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
