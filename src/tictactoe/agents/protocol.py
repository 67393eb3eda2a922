"""What every agent shares: the `Agent` protocol, its errors, and its source of randomness."""

import random
from typing import Protocol, runtime_checkable

from tictactoe.engine import GameError, GameState, Position


@runtime_checkable
class Agent(Protocol):
    """Anything that can choose a move. An agent that searches may also keep `last_stats`."""

    def choose_move(self, state: GameState) -> Position:
        """Return a legal move for `state.next_player`, in a game that is not over."""
        ...


class AgentError(GameError):
    """An agent cannot be built as asked, or failed to give a move."""


class TooSlowError(AgentError):
    """An agent took longer than its time limit."""

    def __init__(self, seconds: float, task: str = "over a move") -> None:
        super().__init__(f"it took more than {seconds:g} s {task}")


class CrashError(AgentError):
    """A bot's process ended before it gave its answer."""


def ensure_rng(rng: random.Random | None) -> random.Random:
    """Return `rng` or, if it is None, a new generator seeded from the global `random` module.

    So `random.seed` also makes an agent repeatable when the agent is given no generator.
    """
    return rng or random.Random(random.getrandbits(64))
