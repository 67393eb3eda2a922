"""What is drawn on a board besides the game."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field

from tictactoe.engine import Move, Position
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
