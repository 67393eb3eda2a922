"""A guess at a side's chances of attack: high where its lines cross at empty cells.

Along one track, an empty cell has a promise, by what a mark there would make. With k=5:

    . X X X 4     4: a threat
    . X X 3 .     3: a fork threat, such as an open three
    . X 1 . .     1: a step towards either

A cell is worth the squares of its promises, plus five times the product of each two of them:
attacks are won by moves that work in two directions at once.
"""

from functools import partial
from operator import mul

from tictactoe.search.counters import Marks
from tictactoe.search.lines import Lines, indexes, shared_cells
from tictactoe.search.tracks import TrackSum

_THREAT, _FORK_THREAT, _STEP = 4, 3, 1
_CROSSING = 5
_MOST_CELLS_LACKING = 4  # A line that lacks more gives no cell a promise.


class Evaluation:
    """The sum over the tracks has a byte for each cell's promise, and above those the rest."""

    def __init__(self, size: int, k: int) -> None:
        self._cell_count = size * size
        self._sum = TrackSum(size, k, partial(_measure, size * size, k))

    def worth(self, own: Marks, opposing: Marks) -> int:
        """What the empty cells and the distant lines are worth to `own`."""
        total, shift = self._sum.total(own, opposing), 8 * self._cell_count
        promises = (total & (1 << shift) - 1).to_bytes(self._cell_count, "little")
        # The square of a sum holds each product twice, and each square once.
        return ((total >> shift) + _CROSSING * sum(map(mul, promises, promises))) // 2


def _measure(cell_count: int, k: int, lines: Lines, _opposing: Lines) -> int:
    promises = _promises(lines)
    distant = [line for line in lines if line.bit_count() > _MOST_CELLS_LACKING]
    rest = 2 * sum(1 << (k - line.bit_count()) for line in distant)
    rest += (2 - _CROSSING) * sum(promise**2 for promise in promises.values())
    lanes = sum(promise << 8 * index for index, promise in promises.items())
    return lanes + (rest << 8 * cell_count)


def _promises(lines: Lines) -> dict[int, int]:
    """By cell index, for one track."""
    forcing, _ = shared_cells(lines, lacking=2)
    steps, fork_threats = shared_cells(lines, lacking=3)
    steps |= shared_cells(lines, lacking=4)[1]
    weakest_first = {_STEP: steps, _FORK_THREAT: fork_threats, _THREAT: forcing}
    return {index: promise for promise, cells in weakest_first.items() for index in indexes(cells)}
