"""What a mark on each empty cell would make, for both sides, kept up to date move by move.

A track is a whole row, column or diagonal. Along each track, a cell gets *points* for the best
lines that a mark on it would leave. With k=5, and the mark at `*`:

    O X X X * .      58   A line that lacks one mark: a threat.
    . . X X * . .    28   Three lines that lack two: an open three. Two such lines get 25.
    O X X * . .       9   One line that lacks two: a blocked three.
    . . . X * . . .   4   Three or more lines that lack three: an open two. Fewer get 3 or 1.

The points are not a worth. They are chosen so that a cell's sum over its four tracks fits in a
byte, and mostly tells which shapes cross there: 62 is a threat and an open two. `estimate` gives
each sum its worth. A cell also has a count of the *threats* that a mark on it would make.

All those bytes are one long int, which is the sum of one int for each track. A move changes only
four tracks, and their ints are usually in a cache.
"""

from collections.abc import Callable
from functools import cache, lru_cache, partial

from tictactoe.engine.geometry import all_lines

# The starter's mark is always X here, so that a search is the same for either colour.
MARKS = "XO"
EMPTY = "."
# The points for 0, 1, 2, and 3 or more lines, by how many marks those lines would lack.
_POINTS = {1: (0, 58, 58, 58), 2: (0, 9, 25, 28), 3: (0, 1, 3, 4)}
# A mark that completes a line counts as this many threats, more than any other mark can make.
COMPLETES = 16

# One byte for each cell, four times over: X's points, O's points, X's threats and O's threats.
Shapes = int


class ShapeReader:
    """Reads the shapes on the boards of one size and k. A board is a string of its cells."""

    def __init__(self, size: int, k: int) -> None:
        self._cell_count, self._k = size * size, k
        self._tracks: list[tuple[slice, Callable[[str], Shapes]]] = []
        self._tracks_through: list[list[tuple[slice, Callable[[str], Shapes]]]]
        self._tracks_through = [[] for _ in range(self._cell_count)]
        # For each side, the bits that are set only if it can complete a line, or only if it can
        # do that or fork. Testing them is far faster than finding the greatest of its threats.
        n = self._cell_count
        self.completes, self.forks = (
            [int.from_bytes(bytes([256 - least] * n) + bytes(after)) for after in (n, 0)]
            for least in (COMPLETES, 2)
        )
        for cells in _all_tracks(size, k):
            track = slice(cells.start, cells.stop, cells.step)
            self._tracks.append((track, lru_cache(1 << 12)(partial(self._read_track, track))))
            for cell in cells:
                self._tracks_through[cell].append(self._tracks[-1])

    def read(self, board: str) -> Shapes:
        """Return the shapes on `board`."""
        return sum(read(board[track]) for track, read in self._tracks)

    def update(self, shapes: Shapes, before: str, after: str, move: int) -> Shapes:
        """Return the shapes on the board `after` a `move`, given those on the board `before`."""
        for track, read in self._tracks_through[move]:
            shapes += read(after[track]) - read(before[track])
        return shapes

    def unpack(self, shapes: Shapes, mover: int) -> tuple[bytes, bytes, bytes, bytes]:
        """Return the `mover`'s points, the waiter's, the mover's threats and the waiter's.

        >>> reader = ShapeReader(3, 3)
        >>> list(reader.unpack(reader.read("XX..O...."), mover=0)[2])
        [0, 0, 16, 1, 0, 0, 1, 0, 0]
        """
        n = self._cell_count
        cells = shapes.to_bytes(4 * n)
        if mover:
            return cells[n : 2 * n], cells[:n], cells[3 * n :], cells[2 * n : 3 * n]
        return cells[:n], cells[n : 2 * n], cells[2 * n : 3 * n], cells[3 * n :]

    def _read_track(self, track: slice, marks: str) -> Shapes:
        """Return the shapes on a board that is read along one `track` alone."""
        planes = [bytearray(self._cell_count) for _ in range(4)]
        for side, own_marks in enumerate((marks, marks.translate(_SWAP_SIDES))):
            planes[side][track], planes[2 + side][track] = _points_and_threats(own_marks, self._k)
        return int.from_bytes(b"".join(planes))


_SWAP_SIDES = str.maketrans(MARKS, MARKS[::-1])
shape_reader = lru_cache(maxsize=1)(ShapeReader)


def _all_tracks(size: int, k: int) -> list[range]:
    """Return each whole row, column and diagonal that is long enough to hold a line."""
    tracks: list[range] = []
    for length in range(size, k - 1, -1):
        tracks += [
            line
            for line in all_lines(size, length)
            if not any(line[0] in longer and line[1] in longer for longer in tracks)
        ]
    return tracks


@cache
def _points_and_threats(marks: str, k: int) -> tuple[bytes, bytes]:
    """Return X's points and X's threats for each cell of one track.

    >>> [list(plane) for plane in _points_and_threats("..XX...", 5)]
    [[9, 25, 0, 0, 28, 25, 9], [0, 0, 0, 0, 0, 0, 0]]
    """
    starts = [start for start in range(len(marks) - k + 1) if "O" not in marks[start : start + k]]
    lines = [{at for at in range(start, start + k) if marks[at] == EMPTY} for start in starts]
    points, threats = bytearray(len(marks)), bytearray(len(marks))
    for cell in set().union(*lines):
        left = [line - {cell} for line in lines if cell in line]
        lacking = min(map(len, left))
        best = [line for line in left if len(line) == lacking]
        # With k=4, an empty line would lack three. Every cell has those, so they get no points.
        if lacking in _POINTS and (k, lacking) != (4, 3):
            points[cell] = _POINTS[lacking][min(len(best), 3)]
        if lacking <= 1:
            threats[cell] = len(set().union(*best)) if lacking else COMPLETES
    return bytes(points), bytes(threats)
