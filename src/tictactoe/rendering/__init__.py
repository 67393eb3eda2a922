"""Values in, strings out. Nothing here prints."""

from tictactoe.rendering.boards import (
    BigRenderer,
    ClassicRenderer,
    CoordinateRenderer,
    MinimalRenderer,
)
from tictactoe.rendering.composite import CompositeRenderer
from tictactoe.rendering.renderer import Overlay, Renderer
from tictactoe.rendering.schemes import ColorScheme

__all__ = [
    "BigRenderer",
    "ClassicRenderer",
    "ColorScheme",
    "CompositeRenderer",
    "CoordinateRenderer",
    "MinimalRenderer",
    "Overlay",
    "Renderer",
]
