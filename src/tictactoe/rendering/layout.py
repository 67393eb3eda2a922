"""Choosing the size of board that fits a window, and where everything goes."""

from collections.abc import Sequence
from typing import NamedTuple

from tictactoe.engine import GameState
from tictactoe.rendering.renderer import Overlay, Renderer

GAP = 3
USUAL_WIDTH = 78
PANE_WIDTH, _NARROWEST_PANE = 38, 30


class Fit(NamedTuple):
    """A renderer at one of its sizes, and whether the panes have room beside its board."""

    renderer: Renderer
    width: int
    height: int
    panes_beside: bool

    @property
    def rows(self) -> int:
        """The lines that it needs. With no panes beside it, one is for the headline."""
        return self.height + (0 if self.panes_beside else 1)


def fits(
    renderer: Renderer,
    state: GameState,
    overlay: Overlay,
    width: int,
    beside: int = _NARROWEST_PANE,
) -> list[Fit]:
    """Each size that is narrow enough, best first: the largest that leaves room `beside` it."""
    sizes = [(size, *size.extent(state, overlay)) for size in renderer.sizes()]
    with_panes = [Fit(*size, True) for size in sizes if size[1] + GAP + beside <= width]
    return with_panes + [Fit(*size, False) for size in sizes if size[1] <= width]


def best_fit(options: Sequence[Fit], room: int, most_room: int) -> Fit | None:
    """The best that needs no more than `room` lines; or else the shortest, within `most_room`."""
    shortest = min(options, key=lambda fit: fit.rows, default=None)
    last_resort = shortest if shortest and shortest.rows <= most_room else None
    return next((fit for fit in options if fit.rows <= room), last_resort)
