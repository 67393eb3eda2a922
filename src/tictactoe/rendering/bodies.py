"""The middle of a frame: a board with its panes, or a sheet."""

from typing import NamedTuple

from tictactoe.engine import GameState
from tictactoe.rendering.layout import GAP, PANE_WIDTH, USUAL_WIDTH, Fit, Window, best_fit, fits
from tictactoe.rendering.overlay import Overlay
from tictactoe.rendering.panes import Panes, Sheet, logo_lines, pane_column, status_line
from tictactoe.rendering.renderers import Renderer
from tictactoe.rendering.schemes import ColorScheme
from tictactoe.rendering.text import beside, box, centred, placed

# From the corner of a box to its first row.
_BOX_ACROSS, _BOX_DOWN = 2, 1


class Body(NamedTuple):
    """Its lines. A click is measured from `origin`: the corner of the `board`, or of the rows."""

    lines: list[str]
    width: int
    origin: tuple[int, int]
    board: Renderer | None = None
    has_logo: bool = False


def game_body(
    state: GameState, overlay: Overlay, panes: Panes, fit: Fit, window: Window, scheme: ColorScheme
) -> Body:
    """The board, with its panes beside it or else below."""
    board = fit.renderer.draw(state, overlay).split("\n")
    needed = fit.width + (GAP + PANE_WIDTH if fit.panes_beside else 0)
    width = min(window.usable_width, max(USUAL_WIDTH, needed))
    # A line above and below is worth more than two more moves in the list.
    room = max(fit.height, window.spare(panes, 2))
    pane_width = min(PANE_WIDTH, width - fit.width - GAP)
    if fit.panes_beside and (column := pane_column(state, panes, pane_width, room, scheme)):
        x, y = (width - pane_width - GAP - fit.width) // 2, max(len(column) - fit.height, 0) // 2
        origin = (0, 0) if panes.moves_shown else (x, y)
        lines = beside(placed(board, *origin), column, width - pane_width)
        return Body(lines, width, origin, fit.renderer)
    below = pane_column(state, panes, width, room - fit.height, scheme)
    origin = (width - fit.width) // 2, 0
    lines = placed(board, *origin) + (below or [status_line(state, panes, width, scheme)])
    return Body(lines, width, origin, fit.renderer)


def sheet_body(
    state: GameState,
    overlay: Overlay,
    sheet: Sheet,
    renderer: Renderer,
    window: Window,
    scheme: ColorScheme,
) -> Body:
    """The box of rows. Where they fit, the logo goes above it and a board beside it."""
    room, box_width = window.room(Panes()), min(window.usable_width, sheet.width or USUAL_WIDTH)
    rows = [sheet.rows[row] for row in visible_rows(sheet, window)]
    boxed = box(sheet.title, rows, box_width, scheme.faint)
    logo = logo_lines(window.usable_width, room - len(boxed), scheme) if sheet.has_logo else []
    height = min(room - len(logo) - 2, sheet.board_height)
    options = fits(renderer, state, overlay, window.usable_width, beside=box_width)
    fit = best_fit([option for option in options if option.panes_beside], height)

    width, picture = window.usual_width, []
    x, y = (width - box_width) // 2, 0
    if fit:
        width, height = max(width, fit.width + GAP + box_width), max(height, len(boxed))
        x, y = width - box_width, (height - len(boxed)) // 2
        board = fit.renderer.draw(state, overlay).split("\n")
        picture = placed(board, (x - GAP - fit.width) // 2, (height - fit.height) // 2)
        picture += [""] * (height - len(picture))  # So the box stays put as the board changes.
    lines = [*(centred(line, width) for line in logo), *beside(picture, placed(boxed, 0, y), x)]
    return Body(lines, width, (x + _BOX_ACROSS, y + _BOX_DOWN + len(logo)), has_logo=bool(logo))


def sheet_room(window: Window) -> int:
    """How many rows of a sheet can show."""
    return max(window.room(Panes()) - 2 * _BOX_DOWN, 1)


def visible_rows(sheet: Sheet, window: Window) -> range:
    """Those that do."""
    room = sheet_room(window)
    first = max(0, min(sheet.focus - room // 2, len(sheet.rows) - room))
    return range(len(sheet.rows))[first : first + room]
