"""Pairing strategies: put a pair of cells in every line, with no cell in two pairs.

Whoever answers a move on one cell of a pair by taking the other keeps every line incomplete.
"""

from functools import lru_cache
from itertools import combinations

from tictactoe.search.lines import Cells, Lines, indexes

# How much it hurts to use up a cell of another line, by how many free cells that line has.
_COST_OF_TAKING_FROM = (0, 0, 50, 4, 2, 1, 1, 1, 1, 1)
_GAIN_OF_SHARING = 8


def can_pair(lines: Lines) -> bool:
    """True if a pairing was found. The search is greedy, so False proves nothing."""
    unpaired = sorted(lines, key=int.bit_count)
    while unpaired:
        best, least_cost = 0, float("inf")
        for pair in _pairs_in(unpaired[0]):
            cost = 0
            for line in unpaired:
                if shared := line & pair:
                    cost += (
                        -_GAIN_OF_SHARING
                        if shared == pair
                        else _COST_OF_TAKING_FROM[line.bit_count()]
                    )
            if cost < least_cost:
                best, least_cost = pair, cost
        if not best:
            return False
        unpaired = [line & ~best for line in unpaired if line & best != best]
        unpaired.sort(key=int.bit_count)
    return True


@lru_cache(maxsize=1 << 12)
def _pairs_in(line: Cells) -> tuple[Cells, ...]:
    return tuple(1 << one | 1 << other for one, other in combinations(indexes(line), 2))
