"""The base class of the renderers."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field

from tictactoe.engine import GameState, Move, Position
from tictactoe.rendering.schemes import CLASSIC, ColorScheme
from tictactoe.rendering.text import block_width
from tictactoe.search import Label


@dataclass(frozen=True)
class Overlay:
    """What is drawn on a board besides the game. Each has a sign that needs no colour:

    `[ ]` the cursor, `< >` a marked cell such as a hint, `( )` the last move, `* *` a line; `✗` a
    `mistake` about to be made, `✓` a `better` cell, and `x 1`, `o 2` the `ghosts` of a line of
    play. `by_colour` shows the last move and the line by colour, without their signs.
    """

    cursor: Position | None = None
    marked: Collection[Position] = ()
    labels: Mapping[Position, Label] = field(default_factory=dict)
    keypad_digits: bool = False
    last_move: bool = True
    line_lit: bool = True
    interactive: bool = False
    mistake: Position | None = None
    better: Collection[Position] = ()
    ghosts: Sequence[Move] = ()
    by_colour: bool = False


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

    def extent(self, state: GameState, overlay: Overlay) -> tuple[int, int]:
        """The width and height of what `draw` gives."""
        lines = self.draw(state, overlay).split("\n")
        return block_width(lines), len(lines)

    def cell_at(self, size: int, x: int, y: int) -> Position | None:
        """The cell drawn at this column and line of the output, if any."""
        return None
