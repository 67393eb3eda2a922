"""What the normal and the misère searches have in common."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import _lru_cache_wrapper, lru_cache

from tictactoe.search.effort import Meter
from tictactoe.search.lines import Lines
from tictactoe.search.potential import Potential

# Entries for each recursive function. Both together fill to about 160 MB on 5x5.
CACHE_SIZE = 1 << 17


class Prover(ABC):
    """Answers yes/no questions about unfinished positions of one rule set.

    A position is each side's open lines, and the number of empty cells.

    This is alpha-beta with the narrowest window there is: one good child settles a node. The
    question is part of the cache key, so a cached answer is a fact about that position alone.
    """

    def __init__(self, size: int, k: int, cache_size: int = CACHE_SIZE) -> None:
        self.meter = Meter()
        self._cache_size = cache_size
        self._potential = Potential(size * size, k)
        self._memos: list[_lru_cache_wrapper[bool]] = []

    @abstractmethod
    def wins_within(self, mover: Lines, waiter: Lines, empty: int, plies: int) -> bool:
        """Can the side to move force a win in at most `plies`?"""

    @abstractmethod
    def loses_within(self, mover: Lines, waiter: Lines, empty: int, plies: int) -> bool:
        """Can the side not to move force a win in at most `plies`?"""

    @property
    def cache_hits(self) -> int:
        """How many questions have been answered from memory."""
        return sum(memo.cache_info().hits for memo in self._memos)

    def forget(self) -> None:
        """Free the caches now. They refer back to the prover, so the collector is slow to."""
        for memo in self._memos:
            memo.cache_clear()

    def _memoised(self, recursive_function: Callable[..., bool]) -> Callable[..., bool]:
        self._memos.append(lru_cache(self._cache_size)(recursive_function))
        return self._memos[-1]
