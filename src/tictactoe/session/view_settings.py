"""How the screens are drawn and driven."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from tictactoe.engine import GameState
from tictactoe.rendering import ClassicRenderer, ColorScheme, CompositeRenderer, Overlay, Renderer
from tictactoe.rendering.schemes import PLAIN


class InputMode(StrEnum):
    """How cells are chosen on a full screen."""

    KEYPAD = "keypad"
    ARROW = "arrow"


@dataclass(frozen=True)
class ViewSettings:
    """The settings that pass from one screen to the next.

    `names` are what agents are called on screen, by their resolved names. The computer's reply
    waits for a `beat` of so many seconds. `if_too_small` is said once, if the renderer cannot fit.
    """

    renderer: Renderer = field(default_factory=lambda: ClassicRenderer(PLAIN))
    scheme: ColorScheme = PLAIN
    input_mode: InputMode = InputMode.KEYPAD
    line_mode: bool = False
    width: int = 80
    height: int = 24
    names: Mapping[str, str] = field(default_factory=dict)
    beat: float = 0.0
    if_too_small: str = ""

    @property
    def composite(self) -> CompositeRenderer:
        """The renderer for the whole window."""
        return CompositeRenderer(self.renderer, self.scheme, self.width, self.height)

    def name(self, agent: str) -> str:
        """What to call an agent."""
        return self.names.get(agent, agent)

    def still(self, state: GameState) -> str:
        """A board to leave in the scrollback."""
        return self.renderer.draw(state, Overlay(by_colour=self.scheme.has_colour))
