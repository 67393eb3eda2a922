"""Large marks and the logo, in half blocks. Each half of a character is a square pixel."""

from collections.abc import Callable
from functools import cache
from math import hypot

from tictactoe.engine import Player

LOGO = (
    ("▀█▀ ▀█▀ █▀▀", "▀█▀ █▀█ █▀▀", "▀█▀ █▀█ █▀▀"),
    (" █   █  █  ", " █  █▀█ █  ", " █  █ █ █▀▀"),
    (" ▀  ▀▀▀ ▀▀▀", " ▀  ▀ ▀ ▀▀▀", " ▀  ▀▀▀ ▀▀▀"),
)
# By whether the upper and the lower pixel are inked.
_BLOCKS = {(False, False): " ", (True, False): "▀", (False, True): "▄", (True, True): "█"}
# Too few pixels for a formula to look right.
_SMALL_HEIGHT = 3
_SMALL_MARKS = {Player.X: ("▀▄ ▄▀", "  █  ", "▄▀ ▀▄"), Player.O: ("▄▀▀▀▄", "█   █", "▀▄▄▄▀")}


@cache
def large_mark(player: Player, height: int) -> tuple[str, ...]:
    """An X or an O for a cell so many lines high."""
    if height == _SMALL_HEIGHT:
        return _SMALL_MARKS[player]
    radius = height - 1 - height // 8  # In pixels; the rest is a margin.
    stroke = max(1.5, radius / 3)

    def on_the_cross(x: float, y: float) -> bool:
        return abs(abs(x) - abs(y)) <= stroke * 0.7 and abs(y) < radius

    def on_the_ring(x: float, y: float) -> bool:
        return radius - stroke <= hypot(x * radius / (radius + 0.4), y) <= radius

    return _rasterise(on_the_cross if player is Player.X else on_the_ring, radius, height)


def _rasterise(
    is_inked: Callable[[float, float], bool], radius: int, height: int
) -> tuple[str, ...]:
    columns = range(-radius, radius + 1)
    return tuple(
        "".join(_BLOCKS[is_inked(x, top + 0.5), is_inked(x, top + 1.5)] for x in columns)
        for top in range(-height, height, 2)
    )
