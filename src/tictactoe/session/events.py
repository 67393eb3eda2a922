"""Everything that can happen to a screen, besides the keys, clicks and signals of the terminal."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from tictactoe.engine import Position
from tictactoe.terminal.events import TerminalEvent


@dataclass(frozen=True)
class Tick:
    """This many seconds have passed since the last tick."""

    seconds: float


@dataclass(frozen=True)
class LineEntered:
    """The user has entered a line of text in line mode."""

    text: str


@dataclass(frozen=True)
class Placed:
    """The user has chosen a cell, by a click or in line mode."""

    position: Position


@dataclass(frozen=True)
class Returned:
    """A job has given a `value` for its `then`, such as an agent's move, or has raised it."""

    then: Callable[[Any], None]
    value: object


Event = TerminalEvent | Tick | LineEntered | Placed | Returned
