"""Drawing a board: what one cell shows (`Tile`), and the lines that hold the cells (`Grid`).

     A     B     C
  ┌─────┬─────┬─────┐    A rule is a horizontal line, and a wall is a vertical one.
1 │  X  │     │  O  │    A joint is the character where they meet.
  ├─────╆━━━━━╅─────┤
2 │     ┃  X  ┃     │    A frame is a heavy line round one cell.

The pictures of X and O for tall cells are made here too.
"""

from collections.abc import Mapping
from functools import cache, lru_cache
from itertools import groupby
from math import hypot
from operator import add
from typing import NamedTuple

from tictactoe import ansi
from tictactoe.engine import Player, Position
from tictactoe.engine.position import COLUMN_LETTERS
from tictactoe.rendering.schemes import ColorScheme

_MARGIN = "  "  # As wide as a row number and the space after it.

# What each joint becomes when it is a corner of a frame.
_TOP_LEFT = str.maketrans("├┼┌┬", "┢╆┏┲")
_TOP_RIGHT = str.maketrans("┤┼┐┬", "┪╅┓┱")
_BOTTOM_LEFT = str.maketrans("├┼└┴", "┡╄┗┺")
_BOTTOM_RIGHT = str.maketrans("┤┼┘┴", "┩╃┛┹")


class Tile(NamedTuple):
    """What one cell shows.

    Attributes:
        texts: The ways to write the cell, best first. The first that fits is drawn, and with none
            the cell is blank.
        picture: The lines of a large mark, drawn in place of the texts.
        brackets: Pairs of characters such as `[]` to put round the text, innermost first.
        sign_style: A style for the first character alone, when that is a ✓ or a ✗.
    """

    texts: tuple[str, ...] = ()
    style: str = ""
    picture: tuple[str, ...] = ()
    brackets: tuple[str, ...] = ()
    is_highlighted: bool = False
    is_underlined: bool = False
    sign_style: str = ""


class Grid(NamedTuple):
    """The shape of a drawn board. Its methods take the board's `size`, in cells a side.

    Unless it is `ruled`, no lines are drawn between the cells, and an empty cell shows a dot.
    """

    cell_width: int
    cell_height: int = 1
    ruled: bool = True

    def draw(
        self,
        size: int,
        tiles: Mapping[Position, Tile],
        frames: Mapping[Position, str],
        scheme: ColorScheme,
        coordinate_style: str,
    ) -> str:
        """Return the whole board as text.

        `tiles` lists every cell, row by row. `frames` gives the style of each cell's frame, if it
        has one, and `coordinate_style` that of the column letters and the row numbers.
        """
        cells = [_tile_lines(tile, self, scheme.highlight) for tile in tiles.values()]
        gap = " " if self.ruled else ""
        letters = "".join(gap + letter.center(self.cell_width) for letter in COLUMN_LETTERS[:size])
        lines = [_MARGIN + ansi.styled(letters.rstrip(), coordinate_style)]
        for row in range(size):
            lines += self._rule_above(row, size, scheme.faint, frames)
            left_wall, *walls = self._walls(row, size, scheme.faint, frames)
            number = ansi.styled(str(row + 1), coordinate_style) + " "
            row_cells = cells[row * size : (row + 1) * size]
            # Each line of text crosses the row, and takes one line from every cell in it.
            for line, pieces in enumerate(zip(*row_cells, strict=True)):
                margin = number if line == self.cell_height // 2 else _MARGIN
                lines.append(margin + left_wall + "".join(map(add, pieces, walls)))
        lines += self._rule_above(size, size, scheme.faint, frames)
        return "\n".join(lines)

    def extent(self, size: int) -> tuple[int, int]:
        """Return the width and height of the text that `draw` returns."""
        dividers = size + 1 if self.ruled else 0
        width = len(_MARGIN) + size * self.cell_width + dividers
        height = 1 + size * self.cell_height + dividers  # The 1 is the line of column letters.
        return width, height

    def cell_at(self, size: int, x: int, y: int) -> Position | None:
        """Return the cell drawn at column `x` and line `y`. A rule or a wall is in no cell."""
        divider = 1 if self.ruled else 0
        col, x_in_cell = divmod(x - len(_MARGIN) - divider, self.cell_width + divider)
        row, y_in_cell = divmod(y - 1 - divider, self.cell_height + divider)
        is_inside = x_in_cell < self.cell_width and y_in_cell < self.cell_height
        return Position(row, col) if is_inside and 0 <= row < size and 0 <= col < size else None

    def _walls(self, row: int, size: int, style: str, frames: Mapping[Position, str]) -> list[str]:
        """Return the walls of a row, from left to right."""
        if not self.ruled:
            return [""] * (size + 1)
        walls = [ansi.styled("│", style)] * (size + 1)
        for at, frame_style in frames.items():
            if at.row == row:
                walls[at.col] = walls[at.col + 1] = ansi.styled("┃", frame_style)
        return walls

    def _rule_above(
        self, row: int, size: int, style: str, frames: Mapping[Position, str]
    ) -> list[str]:
        """Return a list of the one rule above `row`, or an empty list if the grid has no rules."""
        if not self.ruled:
            return []
        joints = "┌┬┐" if row == 0 else "└┴┘" if row == size else "├┼┤"
        frame_edges = tuple(
            (at.col, at.row == row, frame_style)
            for at, frame_style in frames.items()
            if at.row in (row, row - 1)
        )
        return [_MARGIN + _rule(joints, size, self.cell_width, style, frame_edges)]


# The grids that the renderers can draw with, largest first.
CLASSIC_GRIDS = (
    Grid(9, 3),
    Grid(7, 3),
    Grid(7),
    Grid(5),
    Grid(3),
    Grid(5, ruled=False),
    Grid(4, ruled=False),
    Grid(3, ruled=False),
)
# Too narrow for a cursor, so only for a board that is not played on.
THUMBNAIL_GRID = Grid(2, ruled=False)
BIG_GRIDS = (
    Grid(29, 13),
    Grid(25, 11),
    Grid(21, 9),
    Grid(17, 7),
    Grid(13, 5),
    Grid(9, 3),
    Grid(7, 3),
)


@lru_cache(maxsize=256)
def _rule(
    joints: str, size: int, width: int, style: str, frame_edges: tuple[tuple[int, bool, str], ...]
) -> str:
    """Draw a rule across `size` cells of this `width`, with its left, inner and right `joints`.

    Each of the `frame_edges` is a column, whether the edge is its frame's top, and a style.
    """
    left, inner, right = tuple(joints)
    thin = [left, *["─" * width, inner] * (size - 1), "─" * width, right]
    pieces = [(text, style) for text in thin]
    for col, is_top, frame_style in frame_edges:
        edge = 2 * col + 1  # Joints and edges alternate.
        to_left, to_right = (_TOP_LEFT, _TOP_RIGHT) if is_top else (_BOTTOM_LEFT, _BOTTOM_RIGHT)
        pieces[edge - 1] = thin[edge - 1].translate(to_left), frame_style
        pieces[edge] = "━" * width, frame_style
        pieces[edge + 1] = thin[edge + 1].translate(to_right), frame_style
    # Neighbouring pieces of one style share their escape codes.
    return "".join(
        ansi.styled("".join(text for text, _ in run), run_style)
        for run_style, run in groupby(pieces, key=lambda piece: piece[1])
    )


@lru_cache(maxsize=1024)  # A board has few different tiles, and is drawn again at every key.
def _tile_lines(tile: Tile, grid: Grid, highlight: str) -> tuple[str, ...]:
    """Draw a tile as the lines of one cell. Its text and brackets go on the middle line."""
    lines = list(tile.picture or [""] * grid.cell_height)
    middle = len(lines) // 2
    blank = " " if grid.ruled else "·"
    texts = (lines[middle],) if tile.picture else tile.texts or (blank,)
    lines[middle] = _first_that_fits(texts, tile.brackets, grid.cell_width)
    return tuple(_tile_line(line, tile, grid.cell_width, highlight) for line in lines)


def _first_that_fits(texts: tuple[str, ...], brackets: tuple[str, ...], width: int) -> str:
    """Return the first of `texts` that fits in `width` with the `brackets` round it.

    If none fits, try with only the outermost pair, and then with no brackets.
    """
    for kept in (brackets, brackets[-1:], ()):
        for text in texts:
            for pair in kept:
                text = pair[0] + text + pair[1]
            if len(text) <= width:
                return text
    return ""


def _tile_line(text: str, tile: Tile, width: int, highlight: str) -> str:
    """Centre one line of a tile in its cell, and style it."""
    spare = width - len(text)
    left, right = " " * (spare // 2), " " * (spare - spare // 2)
    underline = ansi.UNDERLINE if tile.is_underlined else ""
    if tile.is_highlighted:
        return ansi.styled(left + text + right, ansi.combined(tile.style, highlight, underline))
    if not text.strip():
        return left + text + right
    sign, rest = (text[0], text[1:]) if tile.sign_style else ("", text)
    style = ansi.combined(tile.style, underline)
    return left + ansi.styled(sign, tile.sign_style) + ansi.styled(rest, style) + right


# A character is about twice as tall as it is wide, so each half of one is a square pixel.
# The key tells whether the upper and the lower pixel are filled.
_HALF_BLOCKS = {(False, False): " ", (True, False): "▀", (False, True): "▄", (True, True): "█"}
# Three lines hold too few pixels for a formula to look right.
_THREE_LINE_MARKS = {Player.X: ("▀▄ ▄▀", "  █  ", "▄▀ ▀▄"), Player.O: ("▄▀▀▀▄", "█   █", "▀▄▄▄▀")}


@cache
def large_mark(player: Player, height: int) -> tuple[str, ...]:
    """Return the lines of a picture of the player's X or O, for a cell `height` lines high."""
    if height == 3:
        return _THREE_LINE_MARKS[player]
    radius = height - 1 - height // 8  # In pixels. The rest of the cell is a margin.
    stroke = max(1.5, radius / 3)

    def is_filled(x: float, y: float) -> bool:
        """Tell whether the pixel at (x, y) from the centre is on the cross or the ring."""
        if player is Player.X:
            return abs(abs(x) - abs(y)) <= stroke * 0.7 and abs(y) < radius
        return radius - stroke <= hypot(x * radius / (radius + 0.4), y) <= radius

    columns = range(-radius, radius + 1)
    return tuple(
        "".join(_HALF_BLOCKS[is_filled(x, top + 0.5), is_filled(x, top + 1.5)] for x in columns)
        for top in range(-height, height, 2)
    )
