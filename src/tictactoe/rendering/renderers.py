"""The renderers. Each takes a game state and returns a string; none of them prints."""

from __future__ import annotations

from abc import ABC, abstractmethod
from typing import ClassVar

from tictactoe.engine import Cell, GameState, Position
from tictactoe.engine.geometry import all_positions
from tictactoe.rendering.grid import BIG_GRIDS, CLASSIC_GRIDS, Grid, Tile, large_mark
from tictactoe.rendering.overlay import Overlay, add_overlay, overlay_lines
from tictactoe.rendering.schemes import CLASSIC, ColorScheme
from tictactoe.rendering.speech import sentences
from tictactoe.rendering.text import block_width, pad, wrap


class Renderer(ABC):
    """A way to draw a game. A subclass has to define only `render`.

    The other methods let the full-screen interface show a cursor, fit the window and take clicks.
    """

    # Whether the board is a picture, whose signs need a legend, and not a description in words.
    is_picture: ClassVar[bool] = True

    def __init__(self, scheme: ColorScheme = CLASSIC) -> None:
        self.scheme = scheme

    @abstractmethod
    def render(self, state: GameState) -> str:
        """Return the game as text."""

    def draw(self, state: GameState, overlay: Overlay) -> str:
        """Return the game as text, with the cursor and hints of `overlay` if it can show them."""
        return self.render(state)

    def sizes(self) -> list[Renderer]:
        """Return a renderer for each size that this one can draw at, best first."""
        return [self]

    @property
    def is_ruled(self) -> bool:
        """Whether lines are drawn between the cells."""
        return False

    def extent(self, state: GameState, overlay: Overlay) -> tuple[int, int]:
        """Return the width and height of the text that `draw` returns."""
        lines = self.draw(state, overlay).split("\n")
        return block_width(lines), len(lines)

    def cell_at(self, size: int, x: int, y: int) -> Position | None:
        """Return the cell at character `x` of line `y` in the drawn board, or None if none is.

        `size` is the board's number of rows. This is how a mouse click finds its cell.
        """
        return None


class ClassicRenderer(Renderer):
    """Draws a grid of boxes, with coloured marks and the winning line highlighted."""

    GRIDS: ClassVar[tuple[Grid, ...]] = CLASSIC_GRIDS

    def __init__(self, scheme: ColorScheme = CLASSIC, grid: Grid | None = None) -> None:
        super().__init__(scheme)
        self._grid = grid

    def render(self, state: GameState) -> str:
        return self.draw(state, Overlay())

    def draw(self, state: GameState, overlay: Overlay) -> str:
        size = state.board.size
        grid = self._grid_for(size, overlay)
        marks = {mark: self._mark_tile(mark, grid) for mark in (Cell.X, Cell.O)}

        # A tile is what one cell shows: some text, and its style.
        tiles = {
            at: marks[cell] if cell in marks else self._empty_tile(at)
            for at, cell in zip(all_positions(size), state.board, strict=True)
        }
        for line in state.winning_lines:
            for at in line.positions:
                tiles[at] = tiles[at]._replace(is_highlighted=True)

        # The cursor, hints and labels go on top. A frame is a heavy border round one cell.
        tiles, frames = add_overlay(overlay, tiles, state, marks, grid, self.scheme)
        return grid.draw(size, tiles, frames, self.scheme, self._coordinate_style())

    def sizes(self) -> list[Renderer]:
        return [type(self)(self.scheme, grid) for grid in self.GRIDS]

    @property
    def is_ruled(self) -> bool:
        return self._grid is None or self._grid.ruled

    def extent(self, state: GameState, overlay: Overlay) -> tuple[int, int]:
        return self._grid_for(state.board.size, overlay).extent(state.board.size)

    def cell_at(self, size: int, x: int, y: int) -> Position | None:
        return self._grid_for(size, Overlay()).cell_at(size, x, y)

    def _mark_tile(self, mark: Cell, grid: Grid) -> Tile:
        return Tile(texts=(mark,), style=self.scheme.mark(mark))

    def _empty_tile(self, at: Position) -> Tile:
        return Tile(style=self.scheme.faint)

    def _coordinate_style(self) -> str:
        """Return the style of the column letters and the row numbers."""
        return self.scheme.faint

    def _grid_for(self, size: int, overlay: Overlay) -> Grid:
        """Return the grid given to the constructor, or else one whose cells fit any labels."""
        return self._grid or Grid(cell_width=9 if overlay.labels and size <= 5 else 5)


class CoordinateRenderer(ClassicRenderer):
    """Draws the classic board with a name in every empty cell: A1, B1 and so on."""

    def _empty_tile(self, at: Position) -> Tile:
        # The blank is for a cell that is too narrow for its name.
        return Tile(texts=(at.name, " "), style=self.scheme.faint)

    def _coordinate_style(self) -> str:
        return self.scheme.strong


class BigRenderer(ClassicRenderer):
    """Draws the classic board with each X and O as a picture, several lines high."""

    GRIDS = BIG_GRIDS

    def _mark_tile(self, mark: Cell, grid: Grid) -> Tile:
        return Tile(style=self.scheme.mark(mark), picture=large_mark(mark, grid.cell_height))

    def _grid_for(self, size: int, overlay: Overlay) -> Grid:
        return self._grid or Grid(cell_width=9, cell_height=3)


class AutoRenderer(ClassicRenderer):
    """Draws big marks on a full screen that has room for them, and otherwise classic ones."""

    def sizes(self) -> list[Renderer]:
        return BigRenderer(self.scheme).sizes() + ClassicRenderer(self.scheme).sizes()


class MinimalRenderer(Renderer):
    """Draws the board on one line with no colour, for pipes: `X.O|.X.|O..`."""

    def render(self, state: GameState) -> str:
        return format(state.board, "compact")

    def draw(self, state: GameState, overlay: Overlay) -> str:
        return "\n".join([self.render(state), *overlay_lines(overlay, state)])

    def cell_at(self, size: int, x: int, y: int) -> Position | None:
        row, col = divmod(x, size + 1)  # Each row is followed by a bar.
        return Position(row, col) if y == 0 and 0 <= row < size and col < size else None


class SpokenRenderer(Renderer):
    """Says the board in words, a sentence a line, for a screen reader: `X has B2 and C3.`

    The full screen gives a `width`, to which the sentences are wrapped.
    """

    is_picture = False
    WIDTHS: ClassVar[tuple[int, ...]] = (44, 76, 58, 36, 18)

    def __init__(self, scheme: ColorScheme = CLASSIC, width: int | None = None) -> None:
        super().__init__(scheme)
        self._width = width

    def render(self, state: GameState) -> str:
        return self.draw(state, Overlay())

    def draw(self, state: GameState, overlay: Overlay) -> str:
        text = "\n".join(sentences(state, overlay))
        if self._width is None:
            return text
        # Lines of one width stay in their place on the screen as the sentences change.
        return "\n".join(pad(line, self._width) for line in wrap(text, self._width))

    def sizes(self) -> list[Renderer]:
        return [type(self)(self.scheme, width) for width in self.WIDTHS]


# The names that `--renderer` accepts.
RENDERERS: dict[str, type[Renderer]] = {
    "auto": AutoRenderer,
    "classic": ClassicRenderer,
    "big": BigRenderer,
    "minimal": MinimalRenderer,
    "coordinate": CoordinateRenderer,
    "spoken": SpokenRenderer,
}
