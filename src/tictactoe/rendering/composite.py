"""The whole screen: a board and its panes, fitted to a window."""

from typing import NamedTuple

from tictactoe import ansi
from tictactoe.engine import GameState, Position
from tictactoe.rendering.boards import ClassicRenderer
from tictactoe.rendering.panes import (
    Panes,
    describe_state,
    history_lines,
    key_bar,
    progress_of,
    status_lines,
    title_line,
)
from tictactoe.rendering.renderer import Overlay, Renderer
from tictactoe.rendering.schemes import CLASSIC, ColorScheme
from tictactoe.rendering.text import beside, block_width, box, clip, spread, wrap

_PANE_WIDTH, _NARROWEST_PANE, _GAP = 38, 32, 3
_USUAL_WIDTH, _NARROWEST_WINDOW = 78, 20
# The title, two lines of notice, and the keys.
_CHROME_HEIGHT = 4


class _Layout(NamedTuple):
    """A board that fits, and where it goes."""

    renderer: Renderer
    board: list[str]
    panes_beside: bool
    width: int
    left: int
    top: int
    bottom: int


class CompositeRenderer(Renderer):
    """The board, status, history and AI panes, never wider or taller than the window.

    As the window shrinks the board does, then the panes move below it, and then they go.
    """

    def __init__(
        self,
        board: Renderer | None = None,
        scheme: ColorScheme = CLASSIC,
        width: int = 80,
        height: int = 24,
    ) -> None:
        super().__init__(scheme)
        self._board = board or ClassicRenderer(scheme)
        self._width = width
        self._height = height

    def render(self, state: GameState) -> str:
        elapsed = state.history[-1].timestamp if state.history else 0.0
        return self.compose(state, Overlay(), Panes(elapsed=elapsed))

    def compose(self, state: GameState, overlay: Overlay, panes: Panes) -> str:
        """One frame."""
        layout = self._layout(state, overlay, panes)
        if layout is None:
            message = f"The window is too small: enlarge it, or press q to quit.\n{panes.notice}"
            return "\n".join(map(ansi.printable, wrap(message, self._width - 1)[-self._height :]))
        width, scheme = layout.width, self.scheme
        lines = [title_line(state, panes, width, scheme), *[""] * (layout.top - 1)]
        lines += self._body(state, panes, layout, layout.bottom - layout.top)

        notice = [ansi.printable(line) for line in wrap(panes.notice, width)]
        if self._height - len(lines) > max(len(notice), 2) + 1:
            lines.append("")
        # With no other room for it, a notice covers the foot of the board.
        lines = lines[: max(self._height - 1 - len(notice), 1)]
        lines += [ansi.styled(line, scheme.accent) for line in notice] + [""] * (2 - len(notice))
        lines = [*lines[: self._height - 1], key_bar(panes.keys, width, scheme)]
        return "\n".join((" " * layout.left + clip(line, width)).rstrip() for line in lines)

    def cell_under(
        self, state: GameState, overlay: Overlay, panes: Panes, x: int, y: int
    ) -> Position | None:
        """The cell that `compose` draws at this place in the window."""
        layout = self._layout(state, overlay, panes)
        if layout is None:
            return None
        return layout.renderer.cell_at(state.board.size, x - layout.left, y - layout.top)

    @property
    def sheet_room(self) -> int:
        """How many lines of a sheet are sure to show."""
        return max(self._height - _CHROME_HEIGHT - 3, 1)

    def _layout(self, state: GameState, overlay: Overlay, panes: Panes) -> _Layout | None:
        """A layout with room for the whole notice, if there is one."""
        overflow = max(len(wrap(panes.notice, min(self._width - 2, _USUAL_WIDTH))) - 2, 0)
        room = self._height - _CHROME_HEIGHT
        return self._fit(state, overlay, room - overflow) or self._fit(state, overlay, room)

    def _fit(self, state: GameState, overlay: Overlay, room: int) -> _Layout | None:
        """The largest board that fits; if possible the chosen renderer's, with panes beside it."""
        usable = self._width - 2
        if self._width < _NARROWEST_WINDOW:
            return None
        for family in (self._board, ClassicRenderer(self.scheme)):
            drawn = [(size, size.draw(state, overlay).split("\n")) for size in family.sizes()]
            for panes_beside in (True, False):
                for renderer, board in drawn:
                    needed, spare = block_width(board), room - len(board)
                    if panes_beside:
                        needed += _GAP + _NARROWEST_PANE
                    else:
                        spare -= 1  # For the headline.
                    if needed <= usable and spare >= 0:
                        width = min(
                            usable, max(_USUAL_WIDTH, needed + _PANE_WIDTH - _NARROWEST_PANE)
                        )
                        left, top = (self._width - width) // 2, 2 if spare >= 2 else 1
                        return _Layout(renderer, board, panes_beside, width, left, top, room + 1)
        return None

    def _body(self, state: GameState, panes: Panes, layout: _Layout, room: int) -> list[str]:
        if panes.sheet:
            return box(panes.sheet[0], panes.sheet[1:], layout.width, self.scheme.faint)
        if layout.panes_beside:
            width = min(_PANE_WIDTH, layout.width - block_width(layout.board) - _GAP)
            gap = layout.width - width - block_width(layout.board)
            if column := self._boxes(state, panes, width, room):
                return beside(layout.board, column, gap)
        below = self._boxes(state, panes, min(_PANE_WIDTH, layout.width), room - len(layout.board))
        headline = ansi.styled(panes.headline or describe_state(state), self.scheme.strong)
        progress = "  ".join(progress_of(state, panes))
        one_line = spread(headline, progress, layout.width)
        return layout.board + (below or [one_line if headline in one_line else headline])

    def _boxes(self, state: GameState, panes: Panes, width: int, room: int) -> list[str]:
        """As many panes as there is room for, one above another."""
        contents = {
            "Status": status_lines(state, panes, width - 4, self.scheme),
            "Moves": history_lines(state, self.scheme),
            "Search": [line for text in panes.search for line in wrap(text, width - 4) or [""]],
        }
        column: list[str] = []
        for title, lines in contents.items():
            if lines and len(column) + len(lines) + 2 <= room:
                column += box(title, lines, width, self.scheme.faint)
            elif not column:
                break
        return column
