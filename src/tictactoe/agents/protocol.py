"""What every agent shares: the `Agent` protocol, and its source of randomness."""

import random
from typing import Protocol, runtime_checkable

from tictactoe.engine import GameState, Position


@runtime_checkable
class Agent(Protocol):
    """Anything that can choose a move.

    An agent that searches may also have `last_stats`: how much work its last move took.
    """

    def choose_move(self, state: GameState) -> Position:
        """Return a legal move for `state.next_player`, in a game that is not over."""
        ...


def ensure_rng(rng: random.Random | None) -> random.Random:
    """Return `rng` or, if it is None, a new generator seeded from the global `random` module.

    So `random.seed` also makes an agent repeatable when the agent is given no generator.
    """
    return rng or random.Random(random.getrandbits(64))
