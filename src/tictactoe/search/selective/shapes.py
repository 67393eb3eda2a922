"""What a mark on each empty cell would make, for both sides, kept up to date move by move.

A track is a whole row, column or diagonal. Along each track, an empty cell has a *pattern* for each
side: a digit for each live line through it, for the marks that the line would still lack after a
mark there. With k=5, and the mark at `*`:

    O X X X * . .     12    A threat, since a line lacks one mark. It has 58 points.
    . . X X * . .     222   An open three, 57 points. With only two such lines it has 54.
    O X X * . . O     2     A blocked three, 9 points.
    . . X * . . .     333   An open two, 4 points. With fewer such lines it has 3 or 1.

Everything else is a sum over those patterns. Their weights give the odds of each result, and each
cell's *appeal*. A cell's *points* tell how sharp a move there is: 62 is a threat and an open two.
All the sums are packed in one long int, so a move changes them with one addition for each track.
"""

from collections.abc import Callable, Iterator
from functools import cache, lru_cache, partial
from math import exp

from tictactoe.engine.geometry import all_lines
from tictactoe.search.selective.estimate import BIAS, MOST_APPEAL, ODDS_UNITS, SURE, Weights, Worth

# The starter's mark is always X here, so that a search is the same for either colour.
MARKS = "XO"
EMPTY = "."
# A mark that completes a line counts as this many threats, more than any other mark can make.
COMPLETES = 16
# A cell's points on one track, by the start of its pattern.
_POINTS = {"1": 58, "222": 57, "22": 54, "2": 9, "333": 4, "33": 3, "3": 1}

# From the lowest bits: the logs of the odds of a win and of a loss, with X and then O to move. Then
# a byte for each cell, six times over: X's threats, O's, X's points, O's, X's appeals and O's.
Shapes = int
_LOG_BITS = 32
_LOG_MASK, _LOG_ZERO, _LOG_BYTES = (1 << _LOG_BITS) - 1, 1 << _LOG_BITS - 1, 4 * _LOG_BITS // 8


class ShapeReader:
    """Reads the shapes on the boards of one size and k. A board is a string of its cells."""

    def __init__(self, size: int, k: int, weights: Weights) -> None:
        self._cell_count, self._k, self._weights = size * size, k, dict(weights)
        self._tracks = _all_tracks(size, k)
        self._shapes_of = cache(self._pack)
        # Each track through a cell, with the change that a mark there makes. It is usually cached.
        self._changes: list[list[tuple[slice, Callable[[str], Shapes]]]]
        self._changes = [[] for _ in range(self._cell_count)]
        for track in self._tracks:
            for place, cell in enumerate(track):
                change = lru_cache(1 << 9)(partial(self._change, track, place))
                self._changes[cell].append((slice(track.start, track.stop, track.step), change))
        # For each side, the bits that are set only if it can complete a line, or only if it can
        # do that or fork. Testing them is far faster than finding the greatest of its threats.
        cells = range(self._cell_count)
        self.completes, self.forks = (
            [sum(self._in_plane(side, 256 - least) << 8 * at for at in cells) for side in (0, 1)]
            for least in (COMPLETES, 2)
        )

    def patterns(self, board: str) -> Iterator[tuple[int, int, str]]:
        """Yield the cell, the side and the pattern, for every pattern on `board`."""
        for track in self._tracks:
            yield from _patterns_along(track, "".join(board[at] for at in track), self._k)

    def read(self, board: str) -> Shapes:
        """Return the shapes on `board`."""
        win, loss, *_ = self._weights[BIAS]
        return _in_logs(*[_LOG_ZERO + win, _LOG_ZERO + loss] * 2) + self._sum(self.patterns(board))

    def update(self, shapes: Shapes, board: str, move: int) -> Shapes:
        """Return the shapes on `board`, given those from just before its last `move`."""
        for track, change in self._changes[move]:
            shapes += change(board[track])
        return shapes

    def unpack(self, shapes: Shapes, mover: int) -> tuple[bytes, bytes, bytes, bytes]:
        """Return the `mover`'s threats, the other side's, and the mover's points and appeals."""
        n = self._cell_count
        planes = shapes.to_bytes(_LOG_BYTES + 6 * n, "little")
        own, other = _LOG_BYTES + mover * n, _LOG_BYTES + (1 - mover) * n
        points, appeals = planes[own + 2 * n : own + 3 * n], planes[own + 4 * n : own + 5 * n]
        return planes[own : own + n], planes[other : other + n], points, appeals

    def _change(self, track: range, place: int, marks: str) -> Shapes:
        before = marks[:place] + EMPTY + marks[place + 1 :]
        new, old = (self._sum(_patterns_along(track, each, self._k)) for each in (marks, before))
        return new - old

    def _sum(self, patterns: Iterator[tuple[int, int, str]]) -> Shapes:
        total = 0
        for cell, side, pattern in patterns:
            logs, planes = self._shapes_of(side, pattern)
            total += logs + (planes << 8 * cell)
        return total

    def _pack(self, side: int, pattern: str) -> tuple[Shapes, Shapes]:
        """Return what one pattern of `side` adds to the logs, and to the bytes of cell 0."""
        # A pattern that the fitted games never held counts as its longest start that they did.
        starts = [pattern[:length] for length in range(len(pattern), 0, -1)]
        worth = next((self._weights[each] for each in starts if each in self._weights), Worth())
        points = next((_POINTS[each] for each in starts if each in _POINTS), 0)
        threats = COMPLETES if pattern[0] == "0" else pattern.count("1")
        moving = worth.win_moving, worth.loss_moving
        waiting = worth.loss_waiting, worth.win_waiting  # Its loss is then the mover's win.
        planes = {side: threats, 2 + side: points, 4 + side: worth.building}
        planes[5 - side] = MOST_APPEAL if threats > 1 else worth.blocking  # Forks are not fitted.
        logs = _in_logs(*waiting, *moving) if side else _in_logs(*moving, *waiting)
        return logs, sum(self._in_plane(plane, value) for plane, value in planes.items())

    def _in_plane(self, plane: int, value: int) -> Shapes:
        return value << 8 * (_LOG_BYTES + plane * self._cell_count)


shape_reader = lru_cache(maxsize=1)(ShapeReader)


def odds(shapes: Shapes, mover: int) -> tuple[float, float]:
    """Return the odds of a win and of a loss against a draw, for the side to move."""
    logs = shapes >> 2 * _LOG_BITS if mover else shapes
    win, loss = logs & _LOG_MASK, logs >> _LOG_BITS & _LOG_MASK
    return exp((win - _LOG_ZERO) / ODDS_UNITS), exp((loss - _LOG_ZERO) / ODDS_UNITS)


def estimate(shapes: Shapes, mover: int) -> int:
    """Return the mover's estimated score, which is its chance of a win less that of a loss."""
    win, loss = odds(shapes, mover)
    return int((SURE - 1) * (win - loss) / (1 + win + loss))


def _in_logs(*logs: int) -> Shapes:
    return sum(log << _LOG_BITS * place for place, log in enumerate(logs))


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


def _patterns_along(track: range, marks: str, k: int) -> Iterator[tuple[int, int, str]]:
    for side, opposing_mark in enumerate(reversed(MARKS)):
        start = 0
        for stretch in marks.split(opposing_mark):
            for place, pattern in _patterns_in(stretch, k):
                yield track[start + place], side, pattern
            start += len(stretch) + 1


@cache
def _patterns_in(stretch: str, k: int) -> list[tuple[int, str]]:
    """Return each place and its pattern, in a stretch of a track that has no opposing mark.

    >>> _patterns_in(".XX...", 5)
    [(0, '2'), (3, '22'), (4, '22'), (5, '2')]
    """
    spans = [range(start, start + k) for start in range(len(stretch) - k + 1)]
    # Two lines that lack the very same cells are no better than one.
    lines = {frozenset(at for at in span if stretch[at] == EMPTY) for span in spans}
    if k == 4:  # An empty line would look like an open two, which would swamp the estimate.
        lines = {line for line in lines if len(line) < k}
    return [
        (place, "".join(sorted(str(min(len(line) - 1, 4)) for line in lines if place in line)))
        for place in sorted(frozenset[int]().union(*lines))
    ]
