"""Which cells to try first, for the searches that work on counters."""

from tictactoe.search.counters import Marks
from tictactoe.search.lines import Cells, indexes
from tictactoe.search.potential import Potential
from tictactoe.search.tracks import TrackSum


class CellOrder:
    """Ranks cells by the potential of the lines through them, with the attacker's doubled."""

    def __init__(self, size: int, k: int) -> None:
        self._potential = Potential(size * size, k)
        packed = self._potential.packed
        self._sum = TrackSum(size, k, lambda ours, theirs: 2 * packed(ours) + packed(theirs))

    def likeliest_first(self, cells: Cells, attacker: Marks, defender: Marks) -> list[int]:
        """The indexes of `cells`, which are empty."""
        worth = self._potential.unpack(self._sum.total(attacker, defender))
        return sorted(indexes(cells), key=worth.__getitem__, reverse=True)
