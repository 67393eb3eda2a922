"""The whole screen: a board and its panes, fitted to a window."""

from tictactoe.engine import GameState, Position
from tictactoe.plaintext import printable
from tictactoe.rendering.bodies import Body, game_body, sheet_body, sheet_room, visible_rows
from tictactoe.rendering.layout import Fit, Window, best_fit, fits
from tictactoe.rendering.overlay import Overlay
from tictactoe.rendering.panes import MOVES_SHOWN, Panes, banner_lines, key_bar, title_line
from tictactoe.rendering.renderers import ClassicRenderer, Renderer
from tictactoe.rendering.schemes import CLASSIC, ColorScheme
from tictactoe.rendering.text import centred, clip, wrap

_NARROWEST_WINDOW, _LEAST_ROOM = 20, 3


class CompositeRenderer(Renderer):
    """The board, status, history and AI panes, centred, and never larger than the window.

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
        self._board = board or ClassicRenderer(self.scheme)
        self._window = Window(width, height)

    def render(self, state: GameState) -> str:
        """The game with its last five moves, and no taller than it needs to be."""
        elapsed = state.history[-1].timestamp if state.history else 0.0
        panes = Panes(elapsed=elapsed, moves_shown=MOVES_SHOWN)
        return self.compose(state, Overlay(), panes).lstrip("\n")

    def compose(self, state: GameState, overlay: Overlay, panes: Panes) -> str:
        """One frame."""
        window, body = self._window, self._body(state, overlay, panes)
        if body is None:
            message = f"The window is too small: enlarge it, or press q to quit.\n{panes.notice}"
            return "\n".join(map(printable, wrap(message, window.width - 1)[-window.height :]))
        title = "" if body.has_logo else title_line(state, panes, body.width, self.scheme)
        (left, top), spare = self._corner(body, panes), window.spare(panes, len(body.lines))
        lines = [title, ""] if spare else [title]
        lines = [""] * (top - len(lines)) + lines + body.lines + ([""] if spare > 1 else [])

        above_keys = window.height - 1
        foot = self._foot(panes, body.width, above_keys - len(lines))
        # With no other room for it, a notice covers the foot of the body.
        lines = lines[: max(above_keys - len(foot), 1)] + foot
        lines += [""] * (window.foot_height(panes) - len(foot))
        lines = [*lines[:above_keys], key_bar(panes.keys, body.width, self.scheme)]
        return "\n".join((" " * left + clip(line, body.width)).rstrip() for line in lines)

    def cell_under(
        self, state: GameState, overlay: Overlay, panes: Panes, x: int, y: int
    ) -> Position | None:
        """The cell that `compose` draws at this place in the window."""
        body = self._body(state, overlay, panes)
        if body is None or body.board is None:
            return None
        return body.board.cell_at(state.board.size, *self._from_origin(body, panes, x, y))

    def row_under(self, state: GameState, panes: Panes, x: int, y: int) -> tuple[int, int] | None:
        """The row of the sheet that is drawn at this place, and the column within that."""
        if panes.sheet is None or (body := self._body(state, Overlay(), panes)) is None:
            return None
        column, line = self._from_origin(body, panes, x, y)
        rows = visible_rows(panes.sheet, self._window)
        return (rows[line], column) if column >= 0 and 0 <= line < len(rows) else None

    @property
    def sheet_room(self) -> int:
        """How many rows of a sheet can show."""
        return sheet_room(self._window)

    def falls_back(self, state: GameState, overlay: Overlay, panes: Panes) -> bool:
        """Is the classic board drawn, because the chosen renderer's does not fit?"""
        if panes.sheet or self._fit(self._board, state, overlay, panes):
            return False
        return self._body(state, overlay, panes) is not None

    def _body(self, state: GameState, overlay: Overlay, panes: Panes) -> Body | None:
        window = self._window
        if window.width < _NARROWEST_WINDOW or window.room(panes) < _LEAST_ROOM:
            return None
        if panes.sheet:
            return sheet_body(state, overlay, panes.sheet, self._board, window, self.scheme)
        for renderer in (self._board, ClassicRenderer(self.scheme)):
            if fit := self._fit(renderer, state, overlay, panes):
                return game_body(state, overlay, panes, fit, window, self.scheme)
        return None

    def _fit(
        self, renderer: Renderer, state: GameState, overlay: Overlay, panes: Panes
    ) -> Fit | None:
        """If possible, a board that leaves room for the whole notice."""
        window = self._window
        overflow = len(self._foot(panes, window.usual_width, 0)) - window.foot_height(panes)
        options = fits(renderer, state, overlay, window.usable_width)
        return best_fit(options, window.room(panes) - max(overflow, 0), window.most_room)

    def _foot(self, panes: Panes, width: int, room: int) -> list[str]:
        """Any banner, and then the whole notice, or as much commentary as there is `room` for."""
        banner = banner_lines(panes.banner, width, self._window.is_tall, self.scheme)
        text = [printable(line) for line in wrap(panes.notice or panes.commentary, width)]
        room = max(room - len(banner), 1)
        if not panes.notice and len(text) > room:
            text = [*text[: room - 1], f"{text[room - 1][: width - 1]}…"]
        return banner + [centred(line, width) if banner else line for line in text]

    def _corner(self, body: Body, panes: Panes) -> tuple[int, int]:
        """Where the body starts. Two spare lines go round it, and the rest centre the frame."""
        spare = self._window.spare(panes, len(body.lines))
        return (self._window.width - body.width) // 2, max(spare - 2, 0) // 2 + (2 if spare else 1)

    def _from_origin(self, body: Body, panes: Panes, x: int, y: int) -> tuple[int, int]:
        left, top = self._corner(body, panes)
        return x - left - body.origin[0], y - top - body.origin[1]
