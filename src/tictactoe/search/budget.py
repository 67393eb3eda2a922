"""Limits on a search: its budget, counting its nodes, and cancelling it.

A node is one visit to one position. Budgets are counted in nodes and not in seconds, so that a
search gives the same answer on every machine.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import NamedTuple

# The most nodes for the main search of one move. That takes a second or two.
DEFAULT_BUDGET = 120_000


class Effort(NamedTuple):
    """How much to spend on a position that is too large to solve, in shares of a budget.

    `checks` is for each step beside the main `search`, such as looking for a win by threats.
    """

    search: float
    checks: float
    prover: float


# For a move or a hint, and for each move of a whole game.
FULL_EFFORT = Effort(search=1, checks=0.06, prover=1 / 3)
GAME_EFFORT = Effort(search=0.008, checks=0.008, prover=0.12)

_NODES_BETWEEN_CANCEL_CHECKS = 256

# The function that tells whether the search is cancelled. It is a context variable because an
# agent is called only as `choose_move(state)`, so it cannot be passed as an argument.
_is_cancelled: ContextVar[Callable[[], bool]] = ContextVar("is_cancelled", default=lambda: False)


class SearchCancelledError(Exception):
    """Raised inside a search whose answer is not wanted any more."""


class _OutOfNodesError(Exception):
    """Unwinds a recursive search to the `Meter.allowing` block whose nodes have run out."""


@contextmanager
def cancellable(is_cancelled: Callable[[], bool]) -> Iterator[None]:
    """Make searches in this block raise `SearchCancelledError` once `is_cancelled()` is true."""
    token = _is_cancelled.set(is_cancelled)
    try:
        yield
    finally:
        _is_cancelled.reset(token)


def check_cancelled() -> None:
    """Raise `SearchCancelledError` if the work has been cancelled. Slow loops call this often."""
    if _is_cancelled.get()():
        raise SearchCancelledError


class Meter:
    """Counts the nodes of one search, and stops the search when it reaches a limit."""

    def __init__(self) -> None:
        self.nodes = 0
        self._limit = float("inf")

    def count(self) -> None:
        """Count one node, and stop the search if it is over its limit or has been cancelled."""
        self.nodes += 1
        if self.nodes > self._limit:
            raise _OutOfNodesError
        if not self.nodes % _NODES_BETWEEN_CANCEL_CHECKS:
            check_cancelled()

    @contextmanager
    def allowing(self, nodes: float) -> Iterator[None]:
        """Run a block, and leave it without an error once it has visited `nodes` more nodes.

        Blocks can nest. The one whose limit is reached is left, along with any inside it.
        """
        outer_limit = self._limit
        self._limit = min(outer_limit, self.nodes + nodes)
        try:
            yield
        except _OutOfNodesError:
            if self.nodes > outer_limit:
                raise
        finally:
            self._limit = outer_limit
