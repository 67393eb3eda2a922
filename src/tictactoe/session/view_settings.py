"""How the screens are drawn and driven."""

from dataclasses import dataclass, field
from enum import StrEnum

from tictactoe.rendering import ClassicRenderer, ColorScheme, CompositeRenderer, Renderer
from tictactoe.rendering.schemes import PLAIN


class InputMode(StrEnum):
    """How cells are chosen on a full screen."""

    KEYPAD = "keypad"
    ARROW = "arrow"


@dataclass(frozen=True)
class ViewSettings:
    """The settings that pass from one screen to the next."""

    renderer: Renderer = field(default_factory=lambda: ClassicRenderer(PLAIN))
    scheme: ColorScheme = PLAIN
    input_mode: InputMode = InputMode.KEYPAD
    line_mode: bool = False
    width: int = 80
    height: int = 24

    @property
    def composite(self) -> CompositeRenderer:
        """The renderer for the whole window."""
        return CompositeRenderer(self.renderer, self.scheme, self.width, self.height)
