"""The full screen: a board and its panes, fitted to a window.

From top to bottom, a screen has four parts:

    title     One line, with the score.
    body      A board with its panes (boxes of text), or a sheet (a menu or a page).
    footer    A banner, a message (a notice or commentary), and a legend.
    key bar   One line.

The board never makes way for a message. One that is too long for the footer goes beside the board.
"""

from collections.abc import Sequence
from dataclasses import replace
from math import ceil
from typing import NamedTuple

from tictactoe import ansi
from tictactoe.engine import GameState, Position
from tictactoe.plaintext import printable
from tictactoe.rendering.grid import THUMBNAIL_GRID
from tictactoe.rendering.overlay import Overlay
from tictactoe.rendering.panes import (
    MOVES_SHOWN,
    USUAL_NOTICE_LINES,
    Panes,
    Sheet,
    banner_lines,
    key_bar,
    logo_lines,
    message_column,
    pane_column,
    status_line,
    title_line,
)
from tictactoe.rendering.renderers import ClassicRenderer, Renderer
from tictactoe.rendering.schemes import CLASSIC, ColorScheme
from tictactoe.rendering.text import (
    BOX_EXTRA_HEIGHT,
    BOX_EXTRA_WIDTH,
    beside,
    block_width,
    box,
    centred,
    clip,
    first_lines,
    shifted,
    wrap,
)

# Widths, in columns.
_MIN_WINDOW_WIDTH = 20
_USUAL_WIDTH = 78
_PANE_WIDTH = 38
_MIN_PANE_WIDTH = 30
_MIN_PREVIEW_WIDTH = 20  # For the board beside a sheet. The largest board's thumbnail needs this.
_GAP = 3  # Between a board and whatever is beside it.

# Heights, in lines.
_TALL_WINDOW = 32
_MIN_BODY_HEIGHT = 3
_TITLE_AND_KEY_BAR = 2
_BODY_MARGINS = 2  # A blank line above the body and one below it.


class _Window(NamedTuple):
    """The size of the terminal, and how it is shared out between the parts of the screen."""

    width: int
    height: int

    @property
    def usable_width(self) -> int:
        """The width that is left when a column is kept free on either side."""
        return max(self.width - 2, 1)

    @property
    def usual_width(self) -> int:
        """The width to draw in, unless the board needs more."""
        return min(self.usable_width, _USUAL_WIDTH)

    @property
    def is_tall(self) -> bool:
        """Whether the body always gets its margins, and a banner is three lines high."""
        return self.height >= _TALL_WINDOW

    def footer_height(self, panes: Panes) -> int:
        """Return the lines kept for the footer. Long commentary needs more in a narrow window."""
        if panes.sheet or panes.notice_lines <= USUAL_NOTICE_LINES:
            return USUAL_NOTICE_LINES + (2 if self.is_tall else 0)
        return min(ceil(panes.notice_lines * _USUAL_WIDTH / self.usual_width), self.height // 2)

    def spare_lines(self, panes: Panes, body_height: int) -> int:
        """Return the lines that are left over when the body is `body_height` lines high."""
        return max(self.height - _TITLE_AND_KEY_BAR - self.footer_height(panes) - body_height, 0)

    def body_room(self, panes: Panes) -> int:
        """Return the lines that the body may take."""
        return self.spare_lines(panes, 0) - (_BODY_MARGINS if self.is_tall else 0)


class _SizedBoard(NamedTuple):
    """A board at one of the sizes that its renderer offers, in columns and lines."""

    renderer: Renderer
    width: int
    height: int
    has_room_beside: bool

    @property
    def lines_needed(self) -> int:
        """The board's height, plus a line for the status if that has to go below it."""
        return self.height + (0 if self.has_room_beside else 1)


class _Body(NamedTuple):
    """The drawn body of a screen.

    Attributes:
        width: Its width, which the rest of the screen shares.
        height: Its height, without any lines of a message that reach down into the footer.
        panes: The text that is still to be drawn round the body.
        origin: The (x, y) in the body from which a click is measured: the board's top left
            corner, or the start of a sheet's first visible row.
        board: The renderer that drew the board. None for a sheet, whose board takes no clicks.
        pane_area: The x, the y and the width in the body of the panes.
        has_logo: Whether the logo is shown, which makes a title needless.
    """

    lines: list[str]
    width: int
    height: int
    panes: Panes
    origin: tuple[int, int]
    board: Renderer | None = None
    pane_area: tuple[int, int, int] = (0, 0, 0)
    has_logo: bool = False


class CompositeRenderer(Renderer):
    """Draws a board with its status, move and search panes, centred in a window of a given size.

    Nothing is ever drawn outside the window. As it shrinks, first the board gets smaller, then
    the panes move below it, and at last they give way to a single status line.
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
        self._window = _Window(width, height)

    def render(self, state: GameState) -> str:
        """Return the board with its status and its last five moves."""
        elapsed = state.history[-1].timestamp if state.history else 0.0
        panes = Panes(elapsed=elapsed, moves_shown=MOVES_SHOWN)
        return self.compose(state, Overlay(), panes).lstrip("\n")

    def compose(self, state: GameState, overlay: Overlay, panes: Panes) -> str:
        """Return the whole screen: the board with its overlay, and the text in `panes`."""
        window, body = self._window, self._body(state, overlay, panes)
        if body is None:
            message = f"The window is too small: enlarge it, or press q to quit.\n{panes.notice}"
            return "\n".join(map(printable, wrap(message, window.width - 1)[-window.height :]))

        panes, (left, top) = body.panes, self._body_corner(body)
        spare = window.spare_lines(panes, body.height)
        title = "" if body.has_logo else title_line(state, panes, body.width, self.scheme)
        header = [title, ""] if spare else [title]
        lines = [""] * (top - len(header)) + header + body.lines

        above_key_bar = window.height - 1
        footer = self._footer(panes, body.width, room=above_key_bar - len(lines))
        if spare >= _BODY_MARGINS:
            lines.append("")
        key_bar_line = top + body.height + (spare >= _BODY_MARGINS) + window.footer_height(panes)
        # A long footer takes the margin. A notice that has no other room covers the body too.
        lines = lines[: max(above_key_bar - len(footer), 1)] + footer
        lines += [""] * (key_bar_line - len(lines))
        lines = [*lines[:above_key_bar], key_bar(panes.keys, body.width, self.scheme)]
        return "\n".join((" " * left + clip(line, body.width)).rstrip() for line in lines)

    def cell_under(
        self, state: GameState, overlay: Overlay, panes: Panes, x: int, y: int
    ) -> Position | None:
        """Return the cell that `compose` draws at column `x` and line `y` of the window, if any."""
        body = self._body(state, overlay, panes)
        if body is None or body.board is None:
            return None
        return body.board.cell_at(state.board.size, *self._from_origin(body, x, y))

    def move_under(
        self, state: GameState, overlay: Overlay, panes: Panes, x: int, y: int
    ) -> int | None:
        """Return the number of the move that the graph shows at (x, y) in the window, if any."""
        if panes.graph is None or (body := self._body(state, overlay, panes)) is None:
            return None
        (left, top), (pane_x, pane_y, width) = self._body_corner(body), body.pane_area
        if not (width and 0 < y - top - pane_y <= panes.graph.rows + 1):
            return None
        return panes.graph.move_at(
            x - left - pane_x - BOX_EXTRA_WIDTH // 2, width - BOX_EXTRA_WIDTH
        )

    def row_under(self, state: GameState, panes: Panes, x: int, y: int) -> tuple[int, int] | None:
        """Return the index of the sheet's row at (x, y) in the window, and the column in it."""
        if panes.sheet is None or (body := self._body(state, Overlay(), panes)) is None:
            return None
        column, line = self._from_origin(body, x, y)
        rows = self._visible_rows(panes.sheet)
        return (rows[line], column) if column >= 0 and 0 <= line < len(rows) else None

    @property
    def sheet_room(self) -> int:
        """The number of a sheet's rows that the window can show at once."""
        return max(self._window.body_room(Panes()) - BOX_EXTRA_HEIGHT, 1)

    def falls_back(self, state: GameState, overlay: Overlay, panes: Panes) -> bool:
        """Tell whether the classic board is drawn because the chosen renderer's does not fit."""
        if panes.sheet or self._best_size(self._board, state, overlay, panes):
            return False
        return self._body(state, overlay, panes) is not None

    # The body

    def _body(self, state: GameState, overlay: Overlay, panes: Panes) -> _Body | None:
        """Draw the body, or return None if the window is too small for any."""
        window = self._window
        if window.width < _MIN_WINDOW_WIDTH or window.body_room(panes) < _MIN_BODY_HEIGHT:
            return None
        if panes.sheet:
            return self._sheet_body(state, overlay, replace(panes, legend=""), panes.sheet)
        for renderer in (self._board, ClassicRenderer(self.scheme)):
            if board := self._best_size(renderer, state, overlay, panes):
                return self._game_body(board, state, overlay, panes)
        return None

    def _game_body(
        self, board: _SizedBoard, state: GameState, overlay: Overlay, panes: Panes
    ) -> _Body:
        """Draw the board, with the panes beside it if they fit there, and otherwise below it."""
        window, scheme = self._window, self.scheme
        takes_footer = board.has_room_beside and board.height > window.body_room(panes)
        if takes_footer:
            panes = replace(panes, notice_lines=USUAL_NOTICE_LINES)
        picture = board.renderer.draw(state, overlay).split("\n")
        wanted_width = board.width + (_GAP + _PANE_WIDTH if board.has_room_beside else 0)
        width = min(window.usable_width, max(_USUAL_WIDTH, wanted_width))
        # Keep the blank lines above and below the body, even though the list of moves could use
        # them for two more moves.
        room = max(board.height, window.spare_lines(panes, _BODY_MARGINS))

        pane_width = min(_PANE_WIDTH, width - board.width - _GAP)
        if board.has_room_beside and (side := pane_column(state, panes, pane_width, room, scheme)):
            x = (width - pane_width - _GAP - board.width) // 2
            y = max(len(side) - board.height, 0) // 2 if board.renderer.is_picture else 0
            # Only `render` sets `moves_shown`. Its board goes in the top left corner, uncentred.
            origin = (0, 0) if panes.moves_shown else (x, y)
            height, area = max(len(side), board.height), (width - pane_width, 0, pane_width)
            body = _Body([], width, height, panes, origin, board.renderer, area)
            # Commentary stays in one place, whether it is long or short.
            has_no_footer = takes_footer and bool(panes.commentary)
            if (has_no_footer or self._overflows_footer(body)) and (
                column := self._message_column(state, body, pane_width)
            ):
                side, body = column, body._replace(panes=replace(panes, notice="", commentary=""))
            return body._replace(lines=beside(shifted(picture, *origin), side, width - pane_width))

        below = pane_column(state, panes, width, room - board.height, scheme)
        origin = (width - board.width) // 2, 0
        lines = shifted(picture, *origin) + (below or [status_line(state, panes, width, scheme)])
        area = 0, board.height, width if below else 0
        return _Body(lines, width, len(lines), panes, origin, board.renderer, area)

    def _message_column(self, state: GameState, body: _Body, width: int) -> list[str]:
        """Draw the panes with the message among them, or nothing if a notice would be cut."""
        panes = body.panes
        needed = len(panes.message_lines(width - BOX_EXTRA_WIDTH)) + BOX_EXTRA_HEIGHT
        most = body.height + self._message_room(body)
        if panes.notice and needed > most:
            return []
        height = most if panes.graph else min(needed, most)  # A graph leaves no room to spare.
        return message_column(state, panes, width, max(body.height, height), self.scheme)

    def _sheet_body(self, state: GameState, overlay: Overlay, panes: Panes, sheet: Sheet) -> _Body:
        """Draw a sheet in its box, with the logo above it and a board to its left if they fit."""
        window, scheme = self._window, self.scheme
        room = window.body_room(Panes())
        box_width = min(window.usable_width, sheet.width or _USUAL_WIDTH)
        rows = [sheet.rows[index] for index in self._visible_rows(sheet)]
        boxed = box(sheet.title, rows, box_width, scheme.faint)
        logo = logo_lines(window.usable_width, room - len(boxed), scheme) if sheet.has_logo else []

        board_room = min(room - len(logo) - _BODY_MARGINS, sheet.board_height)
        # A board is a little over twice as many columns wide as it is lines high.
        board_width = min(window.usable_width - _GAP - box_width, 2 * board_room + 5)
        # The board's space does not depend on the board, so the box stays put as that changes.
        if board_width >= _MIN_PREVIEW_WIDTH and self._board.is_picture:
            width = max(window.usual_width, board_width + _GAP + box_width)
            height = max(board_room, len(boxed))
            box_x, box_y = width - box_width, (height - len(boxed)) // 2
            board = self._preview(state, overlay, board_width, board_room)
            board_x, board_y = (box_x - _GAP - block_width(board)) // 2, (height - len(board)) // 2
            picture = shifted(board, board_x, board_y)
            picture += [""] * (height - len(picture))
        else:
            width, picture = window.usual_width, []
            box_x, box_y = (width - box_width) // 2, 0

        lines = [centred(line, width) for line in logo]
        lines += beside(picture, shifted(boxed, 0, box_y), box_x)
        first_row = box_x + BOX_EXTRA_WIDTH // 2, len(logo) + box_y + BOX_EXTRA_HEIGHT // 2
        return _Body(lines, width, len(lines), panes, first_row, has_logo=bool(logo))

    def _preview(self, state: GameState, overlay: Overlay, width: int, height: int) -> list[str]:
        """Draw the largest board that fits in `width` and `height`, or nothing if none does."""
        for renderer in (*self._board.sizes(), ClassicRenderer(self.scheme, THUMBNAIL_GRID)):
            columns, lines = renderer.extent(state, overlay)
            if columns <= width and lines <= height:
                return renderer.draw(state, overlay).split("\n")
        return []

    def _visible_rows(self, sheet: Sheet) -> range:
        """Return the indexes of the sheet's visible rows: as many round its focus as fit."""
        room = self.sheet_room
        first = max(0, min(sheet.focus - room // 2, len(sheet.rows) - room))
        return range(first, min(first + room, len(sheet.rows)))

    # The size of the board

    def _best_size(
        self, renderer: Renderer, state: GameState, overlay: Overlay, panes: Panes
    ) -> _SizedBoard | None:
        """Choose the renderer's largest board that leaves room for the screen's footer.

        If that board has no grid, give up a tall footer, since its text can go beside the board.
        Failing that, choose the shortest board, as long as one line is left for the footer.
        """
        window = self._window
        sizes = self._sizes(renderer, state, overlay)
        board = _first_within(sizes, window.body_room(panes))
        taller = _first_within(sizes, window.body_room(Panes()))
        if taller and taller.has_room_beside and not (board and board.renderer.is_ruled):
            return taller
        if board:
            return board
        shortest_first = sorted(sizes, key=lambda size: size.lines_needed)
        return _first_within(shortest_first, window.height - _TITLE_AND_KEY_BAR - 1)

    def _sizes(self, renderer: Renderer, state: GameState, overlay: Overlay) -> list[_SizedBoard]:
        """List the renderer's sizes that are narrow enough for the window, best first.

        The best leave room for the panes beside them. After those, every size is listed as it
        would be with nothing beside it.
        """
        with_panes, alone = [], []
        usable_width = self._window.usable_width
        for sized in renderer.sizes():
            width, height = sized.extent(state, overlay)
            if width + _GAP + _MIN_PANE_WIDTH <= usable_width:
                with_panes.append(_SizedBoard(sized, width, height, has_room_beside=True))
            if width <= usable_width:
                alone.append(_SizedBoard(sized, width, height, has_room_beside=False))
        return with_panes + alone

    # Round the body

    def _footer(self, panes: Panes, width: int, room: int) -> list[str]:
        """Draw the banner, the message and the legend. Commentary is cut to fit `room` lines."""
        scheme, text = self.scheme, panes.message_lines(width)
        banner = banner_lines(panes.banner, width, self._window.is_tall, scheme)
        legend = [ansi.styled(line, scheme.faint) for line in wrap(panes.legend, width)]
        if not panes.notice:
            text = first_lines(text, max(room - len(banner) - len(legend), 1), width)
        return banner + [centred(line, width) if banner else line for line in text] + legend

    def _message_room(self, body: _Body) -> int:
        """Return the lines below the body that a message may take."""
        others = self._footer(replace(body.panes, notice="", commentary=""), body.width, room=0)
        _, top = self._body_corner(body)
        return self._window.height - 1 - top - body.height - len(others)

    def _overflows_footer(self, body: _Body) -> bool:
        """Tell whether there is a message that is too long for the lines below the body."""
        return len(body.panes.message_lines(body.width)) > max(self._message_room(body), 0)

    def _body_corner(self, body: _Body) -> tuple[int, int]:
        """Return the (x, y) in the window of the body's top left corner."""
        spare = self._window.spare_lines(body.panes, body.height)
        header_height = 2 if spare else 1
        # The body's margins get the first spare lines, and the rest centre the screen.
        above_header = max(spare - _BODY_MARGINS, 0) // 2
        return (self._window.width - body.width) // 2, above_header + header_height

    def _from_origin(self, body: _Body, x: int, y: int) -> tuple[int, int]:
        """Convert (x, y) in the window to a distance from the body's origin."""
        left, top = self._body_corner(body)
        return x - left - body.origin[0], y - top - body.origin[1]


def _first_within(sizes: Sequence[_SizedBoard], room: int) -> _SizedBoard | None:
    """Return the first of the sizes that needs no more than `room` lines, if any does."""
    return next((size for size in sizes if size.lines_needed <= room), None)
