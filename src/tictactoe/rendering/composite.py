"""The whole screen: a board and its panes, fitted to a window."""

from math import ceil
from typing import NamedTuple

from tictactoe import ansi
from tictactoe.engine import GameState, Position
from tictactoe.rendering.boards import ClassicRenderer
from tictactoe.rendering.layout import GAP, PANE_WIDTH, USUAL_WIDTH, Fit, best_fit, fits
from tictactoe.rendering.panes import (
    MOVES_SHOWN,
    Panes,
    Sheet,
    banner_lines,
    key_bar,
    logo_lines,
    pane_column,
    status_line,
    title_line,
)
from tictactoe.rendering.renderer import Overlay, Renderer
from tictactoe.rendering.schemes import CLASSIC, ColorScheme
from tictactoe.rendering.text import beside, box, centred, clip, wrap

_NARROWEST_WINDOW = 20
_USUAL_NOTICE_LINES = 2
# From this height up there is always space round the body, and for a taller banner.
_TALL_WINDOW = 32


class _Body(NamedTuple):
    """What lies between the title and the notice. A click is measured from `origin` within it."""

    lines: list[str]
    width: int
    origin: tuple[int, int]
    board: Renderer | None = None
    is_titled: bool = True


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
        self._board = board or ClassicRenderer(scheme)
        self._width = width
        self._height = height

    def render(self, state: GameState) -> str:
        """The game with its last five moves, and no taller than it needs to be."""
        elapsed = state.history[-1].timestamp if state.history else 0.0
        panes = Panes(elapsed=elapsed, moves_shown=MOVES_SHOWN)
        return self.compose(state, Overlay(), panes).lstrip("\n")

    def compose(self, state: GameState, overlay: Overlay, panes: Panes) -> str:
        """One frame."""
        body = self._body(state, overlay, panes)
        if body is None:
            message = f"The window is too small: enlarge it, or press q to quit.\n{panes.notice}"
            return "\n".join(map(ansi.printable, wrap(message, self._width - 1)[-self._height :]))
        width, scheme = body.width, self.scheme
        (left, top), (margin, padding) = self._place(body, panes), self._spacing(body, panes)
        lines = [*[""] * margin, title_line(state, panes, width, scheme) if body.is_titled else ""]
        lines += [""] * (top - len(lines)) + body.lines + [""] * (padding > 1)
        foot = self._foot(panes, width, self._height - 1 - len(lines))
        # With no other room for it, a notice covers the foot of the body.
        lines = lines[: max(self._height - 1 - len(foot), 1)] + foot
        lines += [""] * (self._foot_height(panes) - len(foot))
        lines = [*lines[: self._height - 1], key_bar(panes.keys, width, scheme)]
        return "\n".join((" " * left + clip(line, width)).rstrip() for line in lines)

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
        body, sheet = self._body(state, Overlay(), panes), panes.sheet
        if body is None or sheet is None:
            return None
        column, line = self._from_origin(body, panes, x, y)
        first, rows = self._visible_rows(sheet)
        return (first + line, column) if column >= 0 and 0 <= line < len(rows) else None

    @property
    def sheet_room(self) -> int:
        """How many rows of a sheet can show."""
        return max(self._room(Panes()) - 2, 1)

    def falls_back(self, state: GameState, overlay: Overlay, panes: Panes) -> bool:
        """Is the classic board drawn, because the chosen renderer's does not fit?"""
        if panes.sheet or self._fit(self._board, state, overlay, panes):
            return False
        return self._any_fit(state, overlay, panes) is not None

    def _body(self, state: GameState, overlay: Overlay, panes: Panes) -> _Body | None:
        if self._width < _NARROWEST_WINDOW or self._room(panes) < 3:
            return None
        if panes.sheet:
            return self._sheet_body(state, overlay, panes, panes.sheet)
        fit = self._any_fit(state, overlay, panes)
        return self._game_body(state, overlay, panes, fit) if fit else None

    def _any_fit(self, state: GameState, overlay: Overlay, panes: Panes) -> Fit | None:
        chosen = self._fit(self._board, state, overlay, panes)
        return chosen or self._fit(ClassicRenderer(self.scheme), state, overlay, panes)

    def _fit(
        self, renderer: Renderer, state: GameState, overlay: Overlay, panes: Panes
    ) -> Fit | None:
        """If possible, a board that leaves room for the whole notice."""
        most_room = self._height - 3  # All but the title, one line of notice and the keys.
        overflow = len(self._foot(panes, self._usual_width, 0)) - self._foot_height(panes)
        options = fits(renderer, state, overlay, self._width - 2)
        return best_fit(options, self._room(panes) - max(overflow, 0), most_room)

    def _game_body(self, state: GameState, overlay: Overlay, panes: Panes, fit: Fit) -> _Body:
        board = fit.renderer.draw(state, overlay).split("\n")
        needed = fit.width + (GAP + PANE_WIDTH if fit.panes_beside else 0)
        width = min(self._width - 2, max(USUAL_WIDTH, needed))
        # A line above and below is worth more than two more moves in the list.
        room = max(fit.height, self._room(panes) - (0 if self._is_tall else 2))
        if fit.panes_beside:
            pane_width = min(PANE_WIDTH, width - fit.width - GAP)
            if column := pane_column(state, panes, pane_width, room, self.scheme):
                x, y = (width - pane_width - GAP - fit.width) // 2, (len(column) - fit.height) // 2
                x, y = (0, 0) if panes.moves_shown else (x, max(y, 0))
                lines = beside([""] * y + board, column, width - pane_width - x)
                return _Body([" " * x + line for line in lines], width, (x, y), fit.renderer)
        below = pane_column(state, panes, width, room - fit.height, self.scheme)
        x = (width - fit.width) // 2
        lines = [" " * x + line for line in board]
        lines += below or [status_line(state, panes, width, self.scheme)]
        return _Body(lines, width, (x, 0), fit.renderer)

    def _sheet_body(self, state: GameState, overlay: Overlay, panes: Panes, sheet: Sheet) -> _Body:
        usable, room = self._width - 2, self._room(panes)
        box_width = min(usable, sheet.width or USUAL_WIDTH)
        rows = self._visible_rows(sheet)[1]
        lines, x, y = box(sheet.title, rows, box_width, self.scheme.faint), 2, 1
        logo = logo_lines(usable, room - len(lines), self.scheme) if sheet.has_logo else []
        width = box_width
        options = fits(self._board, state, overlay, usable, box_width) if sheet.board_height else []
        height = min(room - len(logo) - 2, sheet.board_height)
        if fit := best_fit([each for each in options if each.panes_beside], height, 0):
            picture = fit.renderer.draw(state, overlay).split("\n")
            # The box stays where it is whichever board is beside it.
            width = min(usable, box_width + GAP + 2 * height + 6)
            width = max(width, box_width + GAP + fit.width)
            indent = " " * ((width - box_width - GAP - fit.width) // 2)
            tall = max(height, len(lines))
            drop = (tall - len(lines)) // 2
            picture = [""] * ((tall - fit.height) // 2) + [indent + line for line in picture]
            picture += [""] * (tall - len(picture))
            lines = beside(picture, [""] * drop + lines, width - box_width)
            x, y = x + width - box_width, y + drop
        frame_width = max(width, self._usual_width)
        indent = " " * ((frame_width - width) // 2)
        lines = [*(centred(line, frame_width) for line in logo), *(indent + line for line in lines)]
        return _Body(lines, frame_width, (x + len(indent), y + len(logo)), is_titled=not logo)

    def _visible_rows(self, sheet: Sheet) -> tuple[int, list[str]]:
        room = self.sheet_room
        first = max(0, min(sheet.focus - room // 2, len(sheet.rows) - room))
        return first, list(sheet.rows[first : first + room])

    def _foot(self, panes: Panes, width: int, room: int) -> list[str]:
        banner = banner_lines(panes.banner, width, self._is_tall, self.scheme)
        notice = [ansi.printable(line) for line in wrap(panes.notice or panes.commentary, width)]
        if not panes.notice and len(notice) > (room := max(room - len(banner), 1)):
            notice = [*notice[: room - 1], f"{notice[room - 1][: width - 1]}…"]
        return banner + [centred(line, width) if banner else line for line in notice]

    def _foot_height(self, panes: Panes) -> int:
        """The lines kept for the notice. A long one needs more of them in a narrow window."""
        if panes.sheet or panes.notice_lines <= _USUAL_NOTICE_LINES:
            return _USUAL_NOTICE_LINES + (2 if self._is_tall else 0)
        return min(ceil(panes.notice_lines * USUAL_WIDTH / self._usual_width), self._height // 2)

    def _room(self, panes: Panes) -> int:
        """The lines that the title, the notice and the keys leave for the body."""
        return self._height - 2 - self._foot_height(panes) - (2 if self._is_tall else 0)

    def _spacing(self, body: _Body, panes: Panes) -> tuple[int, int]:
        """The blank lines above the title, and how many go round the body."""
        spare = max(self._height - 2 - self._foot_height(panes) - len(body.lines), 0)
        return max(spare - 2, 0) // 2, min(spare, 2)

    def _place(self, body: _Body, panes: Panes) -> tuple[int, int]:
        margin, padding = self._spacing(body, panes)
        return (self._width - body.width) // 2, margin + 1 + (padding > 0)

    def _from_origin(self, body: _Body, panes: Panes, x: int, y: int) -> tuple[int, int]:
        left, top = self._place(body, panes)
        return x - left - body.origin[0], y - top - body.origin[1]

    @property
    def _usual_width(self) -> int:
        return max(min(self._width - 2, USUAL_WIDTH), 1)

    @property
    def _is_tall(self) -> bool:
        return self._height >= _TALL_WINDOW
