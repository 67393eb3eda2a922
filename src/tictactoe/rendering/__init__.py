"""Values in, strings out. Nothing here prints."""

from tictactoe.rendering.composite import CompositeRenderer
from tictactoe.rendering.overlay import Overlay
from tictactoe.rendering.renderers import (
    BigRenderer,
    ClassicRenderer,
    CoordinateRenderer,
    MinimalRenderer,
    Renderer,
)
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
