"""Limits on a search: counting its nodes, dividing a budget among its steps, and cancelling it.

A node is one visit to one position. Budgets are counted in nodes and not in seconds, so that a
search gives the same answer on every machine.
"""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from contextvars import ContextVar
from typing import NamedTuple, Protocol

from tictactoe.search.labels import SearchStats

# How many nodes the computer may search for one move. That takes under a second.
DEFAULT_BUDGET = 80_000


class Share:
    """The table of how a position's budget is divided. Every entry is a multiple of that budget.

    A step with an `_UNTIL` share stops when that much is spent, counting the steps before it.
    Any other step gets its share on top of what has been spent, so a budget can be overrun.
    """

    # For choosing a move to play.
    MOVE_SHORT_ENDINGS_UNTIL = 0.1
    MOVE_THREAT_WIN_UNTIL = 0.9
    MOVE_QUIET_WIN_UNTIL = 0.75
    MOVE_PROVER = 0.2

    # For labelling every move. The searches for a win stop earlier, to leave nodes for the rest.
    LABELS_SHORT_ENDINGS_UNTIL = 0.1
    LABELS_THREAT_WIN_UNTIL = 0.75
    LABELS_QUIET_WIN_UNTIL = 0.6
    LABELS_ALL_MOVES = 0.15
    LABELS_EACH_MOVE_BY_ROUND = (0.0025, 0.02, 0.15)
    LABELS_PROVER = 0.5

    # For a verdict on a move that was played. `Effort`, below, has the shares that vary.
    VERDICT_THREAT_WIN_UNTIL = 0.8
    VERDICT_SHORT_ENDINGS = 1
    VERDICT_ALL_QUICK_CHECKS = 1
    VERDICT_QUICK_CHECK = 0.1

    # For the look-ahead, which ends each of those plans. A check asks whether one move loses.
    LOOKAHEAD_UNTIL = 1
    LOOKAHEAD_AT_LEAST = 0.2
    LOOKAHEAD_QUICK_CHECK = 0.005
    LOOKAHEAD_LONG_CHECK = 0.15

    # For the prover alone. It finds the results first, and spends the rest on their lengths.
    MOVE_RESULTS_UNTIL = 0.9
    LABELS_RESULTS_UNTIL = 0.6
    LENGTHS_UNTIL = 1


class Effort(NamedTuple):
    """How many nodes to spend on a position in order to judge a move that was played in it.

    Attributes:
        position: The position's budget, as a share of the solver's.
        misere_position: The larger share that a misère position gets if a proof looks likely.
        prover: The prover's budget, as a multiple of the position's. With less, the prover
            seldom proves a draw.
        long_check: The budget for checking a move before it is offered as better, as a multiple
            of the position's. With less, a full search often refutes that move.
    """

    position: float
    misere_position: float
    prover: float
    long_check: float


# For each move of a whole game, for the second look that a hint takes, and for one move by itself.
GAME_EFFORT = Effort(position=0.03, misere_position=0.3, prover=6, long_check=40 / 3)
HINT_EFFORT = Effort(position=0.06, misere_position=0.6, prover=3, long_check=20 / 3)
MOVE_EFFORT = Effort(position=0.2, misere_position=1, prover=0.9, long_check=3)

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
    def allowing(self, nodes: int) -> Iterator[None]:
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


class MeteredSearch(Protocol):
    """A search that counts its work. The provers and the threat search are of this kind."""

    meter: Meter

    @property
    def cache_hits(self) -> int:
        """Return how many answers have come from the search's cache."""


class Budget:
    """The nodes that all the searches of one position may spend between them.

    The unit is a node of the threat search. A search with slower nodes pays more for each.
    """

    def __init__(self, nodes: float) -> None:
        self._nodes = nodes
        self._node_costs: dict[MeteredSearch, float] = {}
        self._nodes_before: dict[MeteredSearch, int] = {}

    def pay_for(self, search: MeteredSearch, node_cost: float = 1) -> None:
        """Charge `node_cost` to this budget for each node that `search` visits from here on."""
        self._node_costs[search] = node_cost
        self._nodes_before[search] = search.meter.nodes

    @property
    def stats(self) -> SearchStats:
        """Return the work that the searches have done."""
        searches = self._node_costs
        nodes = sum(self._nodes_visited(search) for search in searches)
        return SearchStats(nodes, sum(search.cache_hits for search in searches))

    @property
    def share_spent(self) -> float:
        """Return the share of the budget that has been spent."""
        return self._spent() / self._nodes

    def nodes_in(self, share: float) -> int:
        """Return the number of nodes in a share of the budget."""
        return int(share * self._nodes)

    @contextmanager
    def until(self, share: float) -> Iterator[None]:
        """Run one step, and leave it without an error once `share` of the budget is spent."""
        left = share * self._nodes - self._spent()
        with ExitStack() as limits:
            for search, node_cost in self._node_costs.items():
                limits.enter_context(search.meter.allowing(int(left / node_cost)))
            yield

    def another(self, share: float) -> AbstractContextManager[None]:
        """Run one step, and leave it without an error once it has spent `share` of the budget."""
        return self.until(self.share_spent + share)

    def _spent(self) -> float:
        costs = self._node_costs.items()
        return sum(self._nodes_visited(search) * node_cost for search, node_cost in costs)

    def _nodes_visited(self, search: MeteredSearch) -> int:
        return search.meter.nodes - self._nodes_before[search]
