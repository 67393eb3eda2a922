"""The timer behind `watch` and a replay's auto-play."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace

from tictactoe.session.commands import Command
from tictactoe.session.screen import AnyScreen

DEFAULT_DELAY = 0.8
_SHORTEST_DELAY, _LONGEST_DELAY = 0.05, 10.0


@dataclass(frozen=True)
class Pace:
    """A move is due `delay` seconds after the last, unless `paused`."""

    delay: float = DEFAULT_DELAY
    paused: bool = False
    waited: float = 0.0

    @property
    def due_in(self) -> float | None:
        """Seconds until the next move; None while paused."""
        return None if self.paused else max(0.0, self.delay - self.waited)

    def after(self, seconds: float) -> Pace:
        """The timer once this much time has passed."""
        return replace(self, waited=self.waited + seconds)

    def restarted(self) -> Pace:
        """The timer just after a move."""
        return replace(self, waited=0.0)

    def toggled(self) -> Pace:
        """Paused if running, and running if paused."""
        return replace(self, paused=not self.paused, waited=0.0)

    def scaled(self, factor: float) -> Pace:
        """With a longer or a shorter delay, within reason."""
        shortest, longest = min(_SHORTEST_DELAY, self.delay), max(_LONGEST_DELAY, self.delay)
        scaled = max(self.delay, _SHORTEST_DELAY) * factor
        return replace(self, delay=max(shortest, min(scaled, longest)))

    def __str__(self) -> str:
        return f"{'Paused' if self.paused else 'Playing'}, {self.delay:.2g} s a move"


def speed_commands(
    scale_delay: Callable[[AnyScreen, float], AnyScreen],
) -> tuple[Command[AnyScreen], Command[AnyScreen]]:
    """`+` and `-`."""
    return (
        Command("faster", ("+", "="), "Halve the delay", lambda s: scale_delay(s, 0.5).stay()),
        Command("slower", ("-", "_"), "Double the delay", lambda s: scale_delay(s, 2).stay()),
    )
