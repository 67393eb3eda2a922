"""The base class of the renderers."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Mapping
from contextlib import suppress
from typing import ClassVar

from tictactoe import ansi
from tictactoe.engine import Cell, GameState, Position
from tictactoe.engine.board import entry_for
from tictactoe.engine.geometry import all_positions
from tictactoe.rendering.art import large_mark
from tictactoe.rendering.cells import (
    BETTER,
    CURSOR,
    LAST_MOVE,
    LINE,
    MARKED,
    MISTAKE,
    Content,
    draw_cell,
    notes_of,
    signs_of,
)
from tictactoe.rendering.grid import Grid
from tictactoe.rendering.overlay import Overlay
from tictactoe.rendering.schemes import CLASSIC, ColorScheme
from tictactoe.rendering.text import block_width, wrap


class Renderer(ABC):
    """Turns a state into a string. Only `render` has to be written."""

    def __init__(self, scheme: ColorScheme | None = None) -> None:
        # A subclass may define `scheme` itself, even as a read-only property.
        with suppress(AttributeError):
            self.scheme: ColorScheme = scheme or getattr(self, "scheme", CLASSIC)

    @abstractmethod
    def render(self, state: GameState) -> str:
        """The game as text."""

    def draw(self, state: GameState, overlay: Overlay) -> str:
        """`render`, with as much of the overlay as this renderer can show."""
        return self.render(state)

    def sizes(self) -> list[Renderer]:
        """This renderer at each size that it comes in, largest first."""
        return [self]

    def extent(self, state: GameState, overlay: Overlay) -> tuple[int, int]:
        """The width and height of what `draw` gives."""
        lines = self.draw(state, overlay).split("\n")
        return block_width(lines), len(lines)

    def cell_at(self, size: int, x: int, y: int) -> Position | None:
        """The cell drawn at this column and line of the output, if any."""
        return None


class ClassicRenderer(Renderer):
    """A box-drawn grid with coloured marks and the winning line highlighted."""

    GRIDS: ClassVar[tuple[Grid, ...]] = (
        Grid(9, 3),
        Grid(7, 3),
        Grid(7),
        Grid(5),
        Grid(3),
        Grid(5, ruled=False),
        Grid(4, ruled=False),
        Grid(3, ruled=False),
    )

    def __init__(self, scheme: ColorScheme = CLASSIC, grid: Grid | None = None) -> None:
        super().__init__(scheme)
        self._grid = grid

    def render(self, state: GameState) -> str:
        return self.draw(state, Overlay())

    def draw(self, state: GameState, overlay: Overlay) -> str:
        size, grid = state.board.size, self._grid_for(state, overlay)
        marks = {mark: self._mark(mark, grid) for mark in (Cell.X, Cell.O)}
        signs = signs_of(state, overlay)
        notes = notes_of(overlay, marks[state.next_player], self.scheme, grid)
        frames = self._frames(state, overlay, signs) if overlay.by_colour and grid.ruled else {}
        cells = []
        for at, mark in zip(all_positions(size), state.board, strict=True):
            content = marks.get(mark) or notes.get(at) or self._vacant(at, size, overlay, grid)
            if at in signs:
                cells.append(self._signed(at, content, signs[at], overlay, grid, at in frames))
            else:
                cells.append(draw_cell(content, (), grid, False))
        return grid.draw(size, cells, self.scheme.faint, self._edges(), frames)

    def sizes(self) -> list[Renderer]:
        return [type(self)(self.scheme, grid) for grid in self.GRIDS]

    def extent(self, state: GameState, overlay: Overlay) -> tuple[int, int]:
        return self._grid_for(state, overlay).extent(state.board.size)

    def cell_at(self, size: int, x: int, y: int) -> Position | None:
        return (self._grid or self._natural_grid(size, False)).cell_at(size, x, y)

    def _grid_for(self, state: GameState, overlay: Overlay) -> Grid:
        return self._grid or self._natural_grid(state.board.size, bool(overlay.labels))

    def _natural_grid(self, size: int, labelled: bool) -> Grid:
        """The grid to use when no window has to be fitted."""
        return Grid(9 if labelled and size <= 5 else 5)

    def _edges(self) -> str:
        """The style of the letters and numbers round the edge."""
        return self.scheme.faint

    def _mark(self, mark: Cell, grid: Grid) -> Content:
        return Content((mark,), self.scheme.mark(mark))

    def _vacant(self, at: Position, size: int, overlay: Overlay, grid: Grid) -> Content:
        blank = " " if grid.ruled else "·"
        return Content(
            (entry_for(at, size) if overlay.keypad_digits else blank,), self.scheme.faint
        )

    def _frames(
        self, state: GameState, overlay: Overlay, signs: Mapping[Position, tuple[str, ...]]
    ) -> dict[Position, str]:
        """The cells to pick out with a heavy line. Where two touch, the later is on top."""
        scheme = self.scheme
        frames = {at: scheme.mark(state.board[at]) for at in signs if LAST_MOVE in signs[at]}
        frames |= dict.fromkeys(overlay.marked, scheme.good)
        frames |= dict.fromkeys(overlay.better, scheme.good)
        for at, style in ((overlay.mistake, scheme.bad), (overlay.cursor, scheme.accent)):
            if at:
                frames.pop(at, None)
                frames[at] = style
        return frames

    def _signed(
        self,
        at: Position,
        content: Content,
        signs: tuple[str, ...],
        overlay: Overlay,
        grid: Grid,
        is_framed: bool,
    ) -> tuple[str, ...]:
        scheme, style = self.scheme, content.style
        is_mark = content.spellings[0] in (Cell.X, Cell.O)
        if MARKED in signs and not is_mark:
            style = ansi.combined(scheme.strong, scheme.good)
            if content.spellings in ((" ",), ("·",)):
                content = Content((at.name, " "))
        elif style == scheme.faint:
            style = scheme.accent if is_framed else ""
        lit = (CURSOR in signs and not is_framed) or (LINE in signs and overlay.line_lit)
        if lit:
            style = ansi.combined(style, scheme.highlight)
        if overlay.by_colour and is_mark:
            if LAST_MOVE in signs and not is_framed:
                style = ansi.combined(style, ansi.UNDERLINE)
            signs = () if is_framed else tuple(sign for sign in signs if sign == CURSOR)
        return draw_cell(content._replace(style=style), signs, grid, lit)


class CoordinateRenderer(ClassicRenderer):
    """A grid in which every empty cell gives its own name: A1, B1 and so on."""

    def _edges(self) -> str:
        return self.scheme.strong

    def _vacant(self, at: Position, size: int, overlay: Overlay, grid: Grid) -> Content:
        with_digit = [f"{at}:{entry_for(at, size)}"] if overlay.keypad_digits else []
        return Content((*with_digit, at.name, " "), self.scheme.faint)


class BigRenderer(ClassicRenderer):
    """Marks drawn several lines high."""

    GRIDS = (*(Grid(2 * height + 3, height) for height in range(13, 2, -2)), Grid(7, 3))

    def _natural_grid(self, size: int, labelled: bool) -> Grid:
        return Grid(9, 3)

    def _mark(self, mark: Cell, grid: Grid) -> Content:
        return super()._mark(mark, grid)._replace(picture=large_mark(mark, grid.cell_height))


class AutoRenderer(ClassicRenderer):
    """The largest marks that fit a window; the classic board where there is no window."""

    def sizes(self) -> list[Renderer]:
        return BigRenderer(self.scheme).sizes() + ClassicRenderer(self.scheme).sizes()


class MinimalRenderer(Renderer):
    """One line and no escapes, for pipes: `X.O|.X.|O..`."""

    _NOTES_WIDTH = 36

    def render(self, state: GameState) -> str:
        return format(state.board, "compact")

    def draw(self, state: GameState, overlay: Overlay) -> str:
        """On a screen the signs go on a line beneath: ^ cursor, ! marked, ' last move, * line."""
        size, lines = state.board.size, [self.render(state)]
        if overlay.interactive:
            beneath = {
                CURSOR: "^",
                MARKED: "!",
                LAST_MOVE: "'",
                LINE: "*" if overlay.line_lit else "+",
            }
            signs = signs_of(state, overlay)
            text = "".join(
                beneath[signs[at][-1]] if at in signs else " " for at in all_positions(size)
            )
            lines.append(
                " ".join(text[start : start + size] for start in range(0, len(text), size))
            )
        notes = [f"{overlay.mistake}:{MISTAKE}"] if overlay.mistake else []
        notes += [f"{at}:{BETTER}" for at in overlay.better]
        notes += [f"{g.position}:{g.player.lower()}{g.move_number}" for g in overlay.ghosts]
        notes += [f"{at}:{label.code}" for at, label in overlay.labels.items()]
        return "\n".join(lines + wrap(" ".join(notes), self._NOTES_WIDTH))

    def cell_at(self, size: int, x: int, y: int) -> Position | None:
        row, col = divmod(x, size + 1)
        return Position(row, col) if y == 0 and 0 <= row < size and col < size else None


RENDERERS: dict[str, type[Renderer]] = {
    "auto": AutoRenderer,
    "classic": ClassicRenderer,
    "big": BigRenderer,
    "minimal": MinimalRenderer,
    "coordinate": CoordinateRenderer,
}
