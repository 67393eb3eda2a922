"""Counting a search's nodes, and stopping it: at its budget, or when nobody wants the answer."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_NODES_BETWEEN_CANCEL_CHECKS = 256

# Agents are asked only `choose_move(state)`, so the way to stop one travels beside the call.
_is_cancelled: ContextVar[Callable[[], bool]] = ContextVar("is_cancelled", default=lambda: False)


class SearchCancelledError(Exception):
    """The answer is no longer wanted."""


class _OutOfBudgetError(Exception):
    pass


@contextmanager
def cancellable(is_cancelled: Callable[[], bool]) -> Iterator[None]:
    """Searches in this block raise `SearchCancelledError` soon after `is_cancelled()` holds."""
    token = _is_cancelled.set(is_cancelled)
    try:
        yield
    finally:
        _is_cancelled.reset(token)


def check_cancelled() -> None:
    """Called now and then by anything slow."""
    if _is_cancelled.get()():
        raise SearchCancelledError


class Meter:
    """Counts nodes. A budget in nodes, unlike one in seconds, gives one answer on any machine."""

    def __init__(self) -> None:
        self.nodes = 0
        self._limit = float("inf")

    def count(self) -> None:
        """Record a visit to one node."""
        self.nodes += 1
        if self.nodes > self._limit:
            raise _OutOfBudgetError
        if not self.nodes % _NODES_BETWEEN_CANCEL_CHECKS:
            check_cancelled()

    @contextmanager
    def allowing(self, nodes: int) -> Iterator[None]:
        """Leave the block, silently, once it has visited this many nodes. Blocks can nest."""
        outer = self._limit
        self._limit = min(outer, self.nodes + nodes)
        try:
            yield
        except _OutOfBudgetError:
            if self.nodes > outer:
                raise
        finally:
            self._limit = outer
