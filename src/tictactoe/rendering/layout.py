"""Sharing out a window: the lines for each part of a frame, and the size of board that fits.

title                   One line.
body                    A board with its panes, or a sheet.
foot                    A banner, and a notice or commentary.
keys                    One line.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil
from typing import NamedTuple

from tictactoe.engine import GameState
from tictactoe.rendering.overlay import Overlay
from tictactoe.rendering.panes import USUAL_NOTICE_LINES, Panes
from tictactoe.rendering.renderers import Renderer

GAP = 3
USUAL_WIDTH = 78
PANE_WIDTH, _NARROWEST_PANE = 38, 30
_TALL = 32
_TITLE_AND_KEYS = 2


@dataclass(frozen=True)
class Window:
    """The size of the terminal. A column is kept free on either side."""

    width: int
    height: int

    @property
    def usable_width(self) -> int:
        """The most that a frame may take."""
        return max(self.width - 2, 1)

    @property
    def usual_width(self) -> int:
        """What a frame takes, unless its board needs more."""
        return min(self.usable_width, USUAL_WIDTH)

    @property
    def is_tall(self) -> bool:
        """Is there always room for a line above and below the body, and for a taller banner?"""
        return self.height >= _TALL

    def foot_height(self, panes: Panes) -> int:
        """The lines kept for the foot. Long commentary needs more of them in a narrow window."""
        if panes.sheet or panes.notice_lines <= USUAL_NOTICE_LINES:
            return USUAL_NOTICE_LINES + (2 if self.is_tall else 0)
        return min(ceil(panes.notice_lines * USUAL_WIDTH / self.usual_width), self.height // 2)

    def room(self, panes: Panes) -> int:
        """The lines that are left for the body."""
        return self.spare(panes, 0) - (2 if self.is_tall else 0)

    @property
    def most_room(self) -> int:
        """The same, with only one line for the foot."""
        return self.height - _TITLE_AND_KEYS - 1

    def spare(self, panes: Panes, body_height: int) -> int:
        """The lines that nothing needs."""
        return max(self.height - _TITLE_AND_KEYS - self.foot_height(panes) - body_height, 0)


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


def best_fit(options: Sequence[Fit], room: int, most_room: int = 0) -> Fit | None:
    """The best that needs no more than `room` lines; or else the shortest, within `most_room`."""
    shortest = min(options, key=lambda fit: fit.rows, default=None)
    last_resort = shortest if shortest and shortest.rows <= most_room else None
    return next((fit for fit in options if fit.rows <= room), last_resort)
