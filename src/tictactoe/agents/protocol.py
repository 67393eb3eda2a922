"""The `Agent` protocol, and its errors."""

import random
from typing import Protocol, runtime_checkable

from tictactoe.engine import GameError, GameState, Position


@runtime_checkable
class Agent(Protocol):
    """Anything that can choose a move. One that searches may also keep `last_stats`."""

    def choose_move(self, state: GameState) -> Position:
        """A legal move for `state.next_player`, in a game that is not over."""
        ...


class AgentError(GameError):
    """An agent cannot be built as asked, or failed to give a move."""


class TooSlowError(AgentError):
    """An agent used up the time that it was allowed."""

    def __init__(self, seconds: float, task: str = "over a move") -> None:
        super().__init__(f"it took more than {seconds:g} s {task}")


class CrashError(AgentError):
    """A bot's process ended while it was being asked."""


def ensure_rng(rng: random.Random | None) -> random.Random:
    """`rng`, or a new generator that `random.seed` fixes, as it does inside a user's bot."""
    return rng or random.Random(random.getrandbits(64))
