"""The base class of the renderers."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field

from tictactoe.engine import GameState, Position
from tictactoe.rendering.schemes import CLASSIC, ColorScheme
from tictactoe.search import Label


@dataclass(frozen=True)
class Overlay:
    """What is drawn on a board besides the game. Each has a sign that needs no colour:

    `[ ]` the cursor, `< >` a marked cell such as a hint, `( )` the last move, `* *` a line.
    """

    cursor: Position | None = None
    marked: Collection[Position] = ()
    labels: Mapping[Position, Label] = field(default_factory=dict)
    keypad_digits: bool = False
    last_move: bool = True
    line_lit: bool = True
    interactive: bool = False


class Renderer(ABC):
    """Turns a state into a string. Only `render` has to be written."""

    def __init__(self, scheme: ColorScheme = CLASSIC) -> None:
        self.scheme = scheme

    @abstractmethod
    def render(self, state: GameState) -> str:
        """The game as text."""

    def draw(self, state: GameState, overlay: Overlay) -> str:
        """`render`, with as much of the overlay as this renderer can show."""
        return self.render(state)

    def sizes(self) -> list[Renderer]:
        """This renderer at each size that it comes in, largest first."""
        return [self]

    def cell_at(self, size: int, x: int, y: int) -> Position | None:
        """The cell drawn at this column and line of the output, if any."""
        return None
