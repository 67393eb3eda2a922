"""One side's marks as one long int, so that a move costs a single addition.

The low bits are the side's cells. Above them is a 5-bit counter of its marks on each line:

    ... | line 2 | line 1 | line 0 | cells
        | 00000  | 00010  | 00001  | 000010010

To find the lines with at least n marks, add 16 - n to every counter at once. Those lines, and only
those, carry into their counter's top bit. A `LineSet` is an int made of such top bits.

A track is a whole row, column or diagonal. The positions in one search differ in few tracks, so
when a score is added up track by track, most tracks' scores are already in a cache.
"""

from collections.abc import Callable
from functools import cache

from tictactoe.engine import Board, Player
from tictactoe.engine.geometry import all_lines
from tictactoe.search.lines import Cells, Lines, cells_holding, indexes, line_masks, union

Marks = int
LineSet = int
# Scores one track, given the lines along it that are open to one side and to the other.
TrackScore = Callable[[Lines, Lines], int]

_COUNTER_BITS = 5
_TOP_BIT = 1 << (_COUNTER_BITS - 1)


class Counters:
    """The constants and operations of this encoding, for one board size and k.

    Attributes:
        all_lines: The set of every line, which is the top bit of each counter.
        steps: For each cell index, the number that a mark there adds to a side's `Marks`.
        lacking: Adding `lacking[n]` sets the top bit of each line that lacks at most n marks.

    >>> board, counters = Board.parse("XX.|.O.|..."), Counters(3, 3)
    >>> x, o = counters.marks(board, Player.X), counters.marks(board, Player.O)
    >>> [indexes(line) for line in counters.masks(counters.lines_lacking(1, x, o))]
    [(0, 1, 2)]
    """

    def __init__(self, size: int, k: int) -> None:
        cell_count, lines = size * size, all_lines(size, k)
        # The number that adds 1 to each line's counter.
        units = [1 << (cell_count + _COUNTER_BITS * number) for number in range(len(lines))]
        self.all_cells = (1 << cell_count) - 1
        self.all_lines = _TOP_BIT * sum(units)
        self.steps = tuple(
            (1 << index) + sum(u for u, line in zip(units, lines, strict=True) if index in line)
            for index in range(cell_count)
        )
        self.lacking = tuple((_TOP_BIT - k + n) * sum(units) for n in range(k + 1))
        # Subtracting a side's marks from this clears the top bit of each line that it has marked.
        self._unmarked = self.all_lines | self.all_cells
        self._mask_by_top_bit = {
            (_TOP_BIT * unit).bit_length(): mask
            for unit, mask in zip(units, line_masks(size, k), strict=True)
        }

    def marks(self, board: Board, player: Player) -> Marks:
        """Return `player`'s marks on `board`, in this encoding."""
        return sum(self.steps[index] for index in indexes(cells_holding(board, player)))

    def empty(self, own: Marks, opposing: Marks) -> Cells:
        """Return the cells that neither side has marked."""
        return ~(own | opposing) & self.all_cells

    def lines_lacking(self, most: int, own: Marks, opposing: Marks) -> LineSet:
        """Return the lines with no `opposing` mark in which `own` lacks at most `most` marks."""
        return (own + self.lacking[most]) & (self._unmarked - opposing) & self.all_lines

    def masks(self, lines: LineSet) -> Lines:
        """Return each line in a set as all of its cells, whether they are marked or not."""
        masks = []
        while lines:
            top = lines.bit_length()
            masks.append(self._mask_by_top_bit[top])
            lines ^= 1 << (top - 1)
        return tuple(masks)


@cache
def counters_for(size: int, k: int) -> Counters:
    """Return the `Counters` for a board size and k. They are worked out only once."""
    return Counters(size, k)


class TrackSum:
    """Adds up a score over all the tracks of a board, and caches the score of each track."""

    def __init__(self, size: int, k: int, score: TrackScore) -> None:
        self._cell_count = size * size
        self._all_cells = (1 << size * size) - 1
        self._tracks = [_Track(lines, score, size * size) for lines in _lines_by_track(size, k)]

    def total(self, one: Marks, other: Marks) -> int:
        """Return the sum of the tracks' scores, given the marks of `one` side and the `other`."""
        both = one & self._all_cells | (other & self._all_cells) << self._cell_count
        return sum([track[both & track.mask] for track in self._tracks])


class _Track(dict[int, int]):
    """The cache of one track's scores.

    A key holds the track's marks: one side's cells in the low bits, and the other's above them.
    """

    def __init__(self, lines: Lines, score: TrackScore, cell_count: int) -> None:
        self.mask = union(lines) | union(lines) << cell_count
        self._lines, self._score, self._cell_count = lines, score, cell_count

    def __missing__(self, both: int) -> int:
        other, one = divmod(both, 1 << self._cell_count)
        self[both] = self._score(
            tuple([line & ~one for line in self._lines if not line & other]),
            tuple([line & ~other for line in self._lines if not line & one]),
        )
        return self[both]


@cache
def _lines_by_track(size: int, k: int) -> list[Lines]:
    """Return the lines of the empty board, grouped by the track that they lie along."""
    track_of: dict[tuple[int, int], list[Cells]] = {}
    tracks = []
    for line, mask in zip(all_lines(size, k), line_masks(size, k), strict=True):
        # The next line along a track starts at this line's second cell, in the same direction.
        track = track_of.get((line.start, line.step))
        if track is None:
            track = []
            tracks.append(track)
        track.append(mask)
        track_of[line[1], line.step] = track
    return [tuple(track) for track in tracks]
