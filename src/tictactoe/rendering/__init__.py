"""Drawing a game: a state goes in and a string comes out. Nothing in this package prints.

Start with `renderers`, which draws boards by way of `grid`, in the colours of `schemes`.
`overlay` adds the cursor and hints, and `composite` fits a board and its `panes` to a window.
`speech` says a board in words instead.
"""

from tictactoe.rendering.composite import CompositeRenderer
from tictactoe.rendering.overlay import Overlay
from tictactoe.rendering.renderers import (
    BigRenderer,
    ClassicRenderer,
    CoordinateRenderer,
    MinimalRenderer,
    Renderer,
    SpokenRenderer,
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
    "SpokenRenderer",
]
