"""The settings by which every screen is drawn."""

from dataclasses import dataclass, field
from enum import StrEnum

from tictactoe.engine import GameState, Player
from tictactoe.plaintext import printable
from tictactoe.rendering import ClassicRenderer, ColorScheme, CompositeRenderer, Overlay, Renderer
from tictactoe.rendering.schemes import PLAIN
from tictactoe.storage import SavedGame


class InputMode(StrEnum):
    """Whether a full screen shows the keypad's digits or the cursor first."""

    KEYPAD = "keypad"
    ARROW = "arrow"


@dataclass
class ViewSettings:
    """How screens are drawn. All the screens of a session share one of these.

    Attributes:
        line_mode: Whether to print a transcript and prompts instead of a full screen.
        names: What to call each agent on screen, by its resolved name.
        reply_delay: Seconds for which the computer's reply to a person's move is held back.
        too_large_notice: What to say, once, if the chosen renderer does not fit the window.
    """

    renderer: Renderer = field(default_factory=lambda: ClassicRenderer(PLAIN))
    scheme: ColorScheme = PLAIN
    input_mode: InputMode = InputMode.KEYPAD
    line_mode: bool = False
    width: int = 80
    height: int = 24
    names: dict[str, str] = field(default_factory=dict)
    reply_delay: float = 0.0
    too_large_notice: str = ""

    @property
    def composite(self) -> CompositeRenderer:
        """Return the renderer that fits a board and its panes to the window."""
        return CompositeRenderer(self.renderer, self.scheme, self.width, self.height)

    def name(self, agent: str) -> str:
        """Return what to call `agent` on screen."""
        return self.names.get(agent, agent)

    def seat_name(self, game: SavedGame, side: Player) -> str:
        """Return who plays `side`, such as "You (X)". Between two people it is just the mark."""
        if len(game.humans) == 2:
            return str(side)
        name = "You" if side in game.humans else printable(self.name(game.agent(side)))
        return f"{name} ({side})"

    def legend(self, text: str) -> str:
        """Return `text`, which explains the signs on a board, or "" if no signs are drawn."""
        return text if self.renderer.is_picture else ""

    def draw_for_scrollback(self, state: GameState) -> str:
        """Draw the board with no cursor, hint or labels, to be left behind at exit."""
        return self.renderer.draw(state, Overlay(by_colour=self.scheme.has_colour))
