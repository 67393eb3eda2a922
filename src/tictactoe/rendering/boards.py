"""The four board renderers."""

from __future__ import annotations

from typing import ClassVar

from tictactoe import ansi
from tictactoe.engine import Cell, GameState, Position
from tictactoe.engine.board import entry_for
from tictactoe.engine.geometry import all_positions
from tictactoe.rendering.grid import Grid
from tictactoe.rendering.renderer import Overlay, Renderer
from tictactoe.rendering.schemes import CLASSIC, ColorScheme
from tictactoe.rendering.text import wrap
from tictactoe.search import Label

_CURSOR, _MARKED, _LAST_MOVE, _LINE = "[]", "<>", "()", "**"


class ClassicRenderer(Renderer):
    """A box-drawn grid with coloured marks and the winning line highlighted."""

    GRIDS: ClassVar[tuple[Grid, ...]] = (
        Grid(9, 3),
        Grid(7, 3),
        Grid(7),
        Grid(5),
        Grid(3),
        Grid(5, ruled=False),
        Grid(3, ruled=False),
    )

    def __init__(self, scheme: ColorScheme = CLASSIC, grid: Grid | None = None) -> None:
        super().__init__(scheme)
        self._grid = grid

    def render(self, state: GameState) -> str:
        return self.draw(state, Overlay())

    def draw(self, state: GameState, overlay: Overlay) -> str:
        size = state.board.size
        grid = self._grid or self._natural_grid(size, bool(overlay.labels))
        return grid.draw(
            size, lambda at: self._cell(state, overlay, at, grid), self.scheme.faint, self._edges()
        )

    def sizes(self) -> list[Renderer]:
        return [type(self)(self.scheme, grid) for grid in self.GRIDS]

    def cell_at(self, size: int, x: int, y: int) -> Position | None:
        return (self._grid or self._natural_grid(size, False)).cell_at(size, x, y)

    def _natural_grid(self, size: int, labelled: bool) -> Grid:
        """The grid to use when no window has to be fitted."""
        return Grid(9 if labelled and size <= 5 else 5)

    def _edges(self) -> str:
        """The style of the letters and numbers round the edge."""
        return self.scheme.faint

    def _vacant(self, at: Position, size: int, overlay: Overlay) -> list[str]:
        """Ways to spell an empty cell that has no label, best first."""
        return [entry_for(at, size) if overlay.keypad_digits else " "]

    def _picture(self, mark: Cell, grid: Grid) -> list[str]:
        """The lines that stand for a mark."""
        return [mark]

    def _cell(self, state: GameState, overlay: Overlay, at: Position, grid: Grid) -> list[str]:
        mark, signs = state.board[at], _signs(state, overlay, at)
        if mark is not Cell.NONE:
            style, lines = self.scheme.mark(mark), self._picture(mark, grid)
            spellings = [lines[len(lines) // 2]]
        elif label := overlay.labels.get(at):
            style, lines = self.scheme.result(label.result), [""]
            spellings = _label_spellings(label, grid)
        else:
            style, lines = "" if signs else self.scheme.faint, [""]
            spellings = self._vacant(at, state.board.size, overlay)
            if spellings == [" "]:
                spellings = [at.name, " "] if _MARKED in signs else [" " if grid.ruled else "·"]
        lines[len(lines) // 2] = _fit(spellings, signs, grid.cell_width)

        if mark is Cell.NONE and _MARKED in signs:
            style = self.scheme.accent
        if lit := _CURSOR in signs or (_LINE in signs and overlay.line_lit):
            style = ";".join(filter(None, (style, self.scheme.highlight)))
        margin = [""] * ((grid.cell_height - len(lines)) // 2)
        return [_centred(line, grid.cell_width, style, lit) for line in (*margin, *lines, *margin)]


class CoordinateRenderer(ClassicRenderer):
    """A grid in which every empty cell gives its own name: A1, B1 and so on."""

    def _edges(self) -> str:
        return self.scheme.strong

    def _vacant(self, at: Position, size: int, overlay: Overlay) -> list[str]:
        with_digit = [f"{at}:{entry_for(at, size)}"] if overlay.keypad_digits else []
        return [*with_digit, at.name, " "]


class BigRenderer(ClassicRenderer):
    """Marks drawn several lines high."""

    GRIDS = (Grid(15, 5), Grid(9, 3))
    _PICTURES: ClassVar[dict[tuple[Cell, int], tuple[str, ...]]] = {
        (Cell.X, 3): ("▀▄ ▄▀", "  █  ", "▄▀ ▀▄"),
        (Cell.O, 3): ("▄▀▀▀▄", "█   █", "▀▄▄▄▀"),
        (Cell.X, 5): ("█▄     ▄█", " ▀█▄ ▄█▀ ", "   ███   ", " ▄█▀ ▀█▄ ", "█▀     ▀█"),
        (Cell.O, 5): (" ▄█▀▀▀█▄ ", "██     ██", "██     ██", "██     ██", " ▀█▄▄▄█▀ "),
    }

    def _natural_grid(self, size: int, labelled: bool) -> Grid:
        return self.GRIDS[-1]

    def _picture(self, mark: Cell, grid: Grid) -> list[str]:
        return list(self._PICTURES[mark, grid.cell_height])


class MinimalRenderer(Renderer):
    """One line and no escapes, for pipes: `X.O|.X.|O..`."""

    _LABELS_WIDTH = 36

    def render(self, state: GameState) -> str:
        return format(state.board, "compact")

    def draw(self, state: GameState, overlay: Overlay) -> str:
        """On a screen the signs go on a line beneath: ^ cursor, ! marked, ' last move, * line."""
        size, lines = state.board.size, [self.render(state)]
        if overlay.interactive:
            beneath = {
                _CURSOR: "^",
                _MARKED: "!",
                _LAST_MOVE: "'",
                _LINE: "*" if overlay.line_lit else "+",
            }
            signs = (_signs(state, overlay, at) for at in all_positions(size))
            text = "".join(beneath[found[-1]] if found else " " for found in signs)
            lines.append(
                " ".join(text[start : start + size] for start in range(0, len(text), size))
            )
        labels = " ".join(f"{at}:{label.code}" for at, label in overlay.labels.items())
        return "\n".join(lines + (wrap(labels, self._LABELS_WIDTH) if labels else []))

    def cell_at(self, size: int, x: int, y: int) -> Position | None:
        row, col = divmod(x, size + 1)
        return Position(row, col) if y == 0 and 0 <= row < size and col < size else None


RENDERERS: dict[str, type[Renderer]] = {
    "classic": ClassicRenderer,
    "big": BigRenderer,
    "minimal": MinimalRenderer,
    "coordinate": CoordinateRenderer,
}


def _label_spellings(label: Label, grid: Grid) -> list[str]:
    """Longest first. Each is true, and a shorter one says less."""
    code = label.code
    if not label.is_proven:
        return [code, code[-1]]
    if label.at_most:
        return [code, f"{code[0]}?", code[0]]
    words = [str(label).replace(" in ", " ")] if grid.cell_width >= 7 else []
    return [*words, code, code[0]]


def _signs(state: GameState, overlay: Overlay, at: Position) -> list[str]:
    """The pairs of characters to put round a cell's content, innermost first."""
    signs = []
    if any(at in line.positions for line in state.winning_lines):
        signs.append(_LINE)
    elif overlay.last_move and state.history and state.history[-1].position == at:
        signs.append(_LAST_MOVE)
    elif at in overlay.marked:
        signs.append(_MARKED)
    return [*signs, _CURSOR] if at == overlay.cursor else signs


def _fit(spellings: list[str], signs: list[str], width: int) -> str:
    """The first spelling that fits with all its signs, or else with the outermost alone."""
    for kept in (signs, signs[-1:]):
        for text in spellings:
            for pair in kept:
                text = pair[0] + text + pair[1]
            if len(text) <= width:
                return text
    return ""


def _centred(text: str, width: int, style: str, fill: bool) -> str:
    """Text in the middle of a cell. The style covers the whole cell only if it is to `fill` it."""
    left = (width - len(text)) // 2
    right = width - len(text) - left
    if fill:
        return ansi.styled(" " * left + text + " " * right, style)
    return " " * left + ansi.styled(text, style if text.strip() else "") + " " * right
