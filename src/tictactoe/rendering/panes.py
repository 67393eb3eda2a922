"""What the panes round a board say."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from tictactoe import ansi
from tictactoe.engine import GameState, Move, Outcome
from tictactoe.plaintext import printable
from tictactoe.rendering.schemes import ColorScheme
from tictactoe.rendering.text import block_width, box, counted, spread, wrap
from tictactoe.search import SearchStats

MOVES_SHOWN, _FEWEST_MOVES_SHOWN = 5, 3
USUAL_NOTICE_LINES = 2
LABEL_NUMBERS = "A number counts both sides' moves, from that one on."
PARTIAL_LABELS = "<= at most, W? L? length not proven, D+ draw or win, D- draw or loss, ? unknown"
_LOGO = (
    ("▀█▀ ▀█▀ █▀▀", "▀█▀ █▀█ █▀▀", "▀█▀ █▀█ █▀▀"),
    (" █   █  █  ", " █  █▀█ █  ", " █  █ █ █▀▀"),
    (" ▀  ▀▀▀ ▀▀▀", " ▀  ▀ ▀ ▀▀▀", " ▀  ▀▀▀ ▀▀▀"),
)


@dataclass(frozen=True)
class Sheet:
    """A box of rows in place of the game. If they are too many, those round `focus` show.

    Where there is room, a board of up to `board_height` lines stands beside it.
    """

    title: str
    rows: Sequence[str]
    focus: int = 0
    width: int = 0
    board_height: int = 0
    has_logo: bool = False


@dataclass(frozen=True)
class Banner:
    """A result and what can be done next, on a band in this `style`."""

    text: str
    style: str
    keys: Sequence[tuple[str, str]]


@dataclass(frozen=True)
class Panes:
    """The text round a board. An empty `headline` or `count` is filled in from the game.

    `search` is the AI pane, left out when empty. `moves` are listed in place of the state's own,
    each with any of the `notes`, and with a pointer at the number `selected`. The list fills the
    height unless `moves_shown` is given. `notice_lines` are kept free, so that the board stays
    put. A `notice` that needs more covers the board; the `commentary` beneath it is cut short.
    """

    title: str = ""
    score: str = ""
    headline: str = ""
    count: str = ""
    elapsed: float | None = None
    details: Sequence[str] = ()
    search: Sequence[str] = ()
    moves: Sequence[Move] | None = None
    notes: Mapping[int, str] = field(default_factory=dict)
    selected: int | None = None
    moves_shown: int = 0
    banner: Banner | None = None
    notice: str = ""
    commentary: str = ""
    notice_lines: int = USUAL_NOTICE_LINES
    keys: Sequence[tuple[str, str]] = ()
    sheet: Sheet | None = None


def describe_state(state: GameState) -> str:
    """Whose turn it is, or how the game ended."""
    if not state.is_over:
        return f"{state.next_player} to move"
    if state.outcome is Outcome.ABANDONED:
        return "Abandoned"
    if state.outcome is Outcome.DRAW:
        return "Draw: no line is possible" if state.board.empty_count else "Draw"
    winner = state.outcome.winner
    return f"{winner} wins" + (f": {winner.opponent} made a line" if state.rules.misere else "")


def describe_search(stats: SearchStats | None) -> str:
    """Say how much work a move took: its rollouts, or its nodes and cache hits, zeros included."""
    if stats is None:
        return ""
    if stats.rollouts:
        return counted(stats.rollouts, "rollout")
    work = f"{counted(stats.nodes, 'node')}, {counted(stats.cache_hits, 'cache hit')}"
    return f"from the book: {work}" if stats.from_book else work


def progress_of(state: GameState, panes: Panes) -> tuple[str, str]:
    """The move count and the clock."""
    played = len(state.history)
    count = counted(played, "move") if state.is_over else f"move {played + 1}"
    minutes, seconds = divmod(int(panes.elapsed or 0), 60)
    return panes.count or count, "" if panes.elapsed is None else f"{minutes}:{seconds:02}"


def title_line(state: GameState, panes: Panes, width: int, scheme: ColorScheme) -> str:
    """The title and the score. Short of room, the title keeps only the rules, and then goes."""
    title = panes.title or f"Tic-tac-toe · {state.rules}"
    if ansi.width(title) + ansi.width(panes.score) + 2 > width:
        title = title.rpartition(" · ")[2]
    return spread(ansi.styled(title, scheme.strong), panes.score, width)


def status_line(state: GameState, panes: Panes, width: int, scheme: ColorScheme) -> str:
    """The status in one line, for a window with no room for panes."""
    headline = ansi.styled(panes.headline or describe_state(state), scheme.strong)
    line = spread(headline, "  ".join(progress_of(state, panes)).rstrip(), width)
    return line if headline in line else headline


def pane_column(
    state: GameState, panes: Panes, width: int, room: int, scheme: ColorScheme
) -> list[str]:
    """As many panes as there is room for, one above another. The moves take what is left."""
    status = box("Status", _status_lines(state, panes, width - 4, scheme), width, scheme.faint)
    wrapped = [line for text in panes.search for line in wrap(text, width - 4)]
    # Its height is fixed, so that the list of moves above it keeps its own.
    search = box("Search", [*wrapped, "", ""][:3], width, scheme.faint) if wrapped else []
    left = room - len(status) - 2
    if left < _FEWEST_MOVES_SHOWN:
        return status if len(status) <= room else []
    if left - len(search) < MOVES_SHOWN:
        search = []
    moves = _move_lines(state, panes, min(panes.moves_shown or room, left - len(search)), scheme)
    return [*status, *box("Moves", moves, width, scheme.faint), *search]


def banner_lines(banner: Banner | None, width: int, tall: bool, scheme: ColorScheme) -> list[str]:
    """A band across the whole width, with as many of its keys as fit."""
    if banner is None:
        return []
    parts = [banner.text, *(f"{key} {action}" for key, action in banner.keys)]
    while len(parts) > 1 and len(" · ".join(parts)) > width:
        parts.pop()
    text = "    ·    ".join(parts)
    if len(text) > width:
        text = " · ".join(parts)
    style = ansi.combined(scheme.strong, banner.style, scheme.highlight)
    lines = ["", text, ""] if tall else [text]
    return [ansi.styled(printable(line).center(width), style) for line in lines]


def logo_lines(width: int, room: int, scheme: ColorScheme) -> list[str]:
    """The program's name in large letters, and a blank line, if they fit."""
    styles = (scheme.x, scheme.accent, scheme.o)
    lines = ["   ".join(map(ansi.styled, words, styles)) for words in _LOGO]
    return [*lines, ""] if block_width(lines) <= width and len(lines) < room else []


def _status_lines(state: GameState, panes: Panes, width: int, scheme: ColorScheme) -> list[str]:
    headline = ansi.styled(panes.headline or describe_state(state), scheme.strong)
    count, clock = progress_of(state, panes)
    reminder = [f"Misère: {state.rules.k} in a row loses"] if state.rules.misere else []
    return [headline, spread(count.capitalize(), clock, width), *reminder, *panes.details]


def _move_lines(state: GameState, panes: Panes, count: int, scheme: ColorScheme) -> list[str]:
    """So many lines: the latest moves, or those round the selected one."""
    moves = state.history if panes.moves is None else panes.moves
    focus = len(moves) if panes.selected is None else panes.selected
    first = max(0, min(focus - 1 - count // 2, len(moves) - count))
    lines = []
    for move in moves[first : first + count]:
        number = move.move_number
        line = f"{number:>2}. {scheme.paint(move.player)} {move.position}"
        if panes.selected is not None:
            pointer = ansi.styled("▸", scheme.accent) if number == panes.selected else " "
            line = f"{pointer}{line} {panes.notes.get(number, '')}"
        lines.append(line)
    return lines + [""] * (count - len(lines))


def key_bar(keys: Sequence[tuple[str, str]], width: int, scheme: ColorScheme) -> str:
    """As many keys as fit. The last two, help and quit, are kept longest."""
    shown = [f"{ansi.styled(key, scheme.strong)} {action}" for key, action in keys]
    while len(shown) > 1 and ansi.width("  ".join(shown)) > width:
        del shown[max(len(shown) - 3, 0)]
    return "  ".join(shown)
