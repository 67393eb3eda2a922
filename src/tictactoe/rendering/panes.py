"""The text round a board on the full screen: what it says (`Panes`), and how each part is drawn.

`CompositeRenderer` decides where the parts go, and how much room each one gets.
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from tictactoe import ansi
from tictactoe.engine import GameState, Move, Outcome
from tictactoe.plaintext import printable
from tictactoe.rendering.graph import Graph
from tictactoe.rendering.schemes import ColorScheme
from tictactoe.rendering.text import (
    BOX_EXTRA_HEIGHT,
    BOX_EXTRA_WIDTH,
    block_width,
    box,
    counted,
    first_lines,
    percent,
    spread,
    wrap,
)
from tictactoe.search import UNKNOWN, Candidate, SearchStats
from tictactoe.search.solution import CANDIDATES

MOVES_SHOWN = 5
USUAL_NOTICE_LINES = 2
# Legends for a board that shows the solver's labels.
LABEL_NUMBERS = "A number counts both sides' moves, from that one on."
PARTIAL_LABELS = "W win, L loss, D draw (+ or better, - or worse), ? unknown, ~ estimated score"

_MIN_MOVES_SHOWN = 3
_SEARCH_LINES, _LEAST_COMMENTARY = 3, 6
_NO_BREAK_SPACE = "\N{NO-BREAK SPACE}"
_LOGO = (
    ("▀█▀ ▀█▀ █▀▀", "▀█▀ █▀█ █▀▀", "▀█▀ █▀█ █▀▀"),
    (" █   █  █  ", " █  █▀█ █  ", " █  █ █ █▀▀"),
    (" ▀  ▀▀▀ ▀▀▀", " ▀  ▀ ▀ ▀▀▀", " ▀  ▀▀▀ ▀▀▀"),
)


class Sheet(NamedTuple):
    """A box of rows that is shown in place of the game, such as a menu or the help.

    Attributes:
        rows: The lines in the box, already styled.
        focus: The index of the row to keep in view when not all of them fit.
        width: The width of the box, or 0 for the screen's usual width.
        board_height: The most lines that a board beside the box may take, or 0 for no board.
    """

    title: str
    rows: Sequence[str]
    focus: int = 0
    width: int = 0
    board_height: int = 0
    has_logo: bool = False


class Banner(NamedTuple):
    """A coloured band that announces a result, with pairs of a key and its action."""

    text: str
    style: str
    keys: Sequence[tuple[str, str]]


@dataclass(frozen=True)
class Panes:
    """All the text that a screen shows round its board.

    Attributes:
        title: The left of the top line. If empty, the game's name and rules.
        score: The right of the top line.
        headline: The first line of the status pane. If empty, whose turn it is or the result.
        count: The move count in the status pane. If empty, it is taken from the game.
        elapsed: The seconds on the clock, or None for no clock.
        graph: The graph of the game, which takes the clock's place in the status pane.
        search: The lines of the search pane, which is left out if there are none.
        candidates: The best few moves, which take the search pane's place. None for no pane.
        moves: The moves to list, or None for those of the game that is shown.
        notes: Text to put after a listed move, by move number. Shown only with `selected`.
        selected: The number of the move to point at in the list.
        moves_shown: The most moves to list, or 0 to fill the height of the window.
        notice: A message. It is shown whole, even if it has to cover the board.
        commentary: Text to show when there is no notice. It is cut short if it does not fit.
        legend: A line below the board that explains the signs on it.
        notice_lines: The lines to keep below the board for the notice, commentary and legend.
        keys: The key bar, as pairs of a key and its action.
    """

    title: str = ""
    score: str = ""
    headline: str = ""
    count: str = ""
    elapsed: float | None = None
    details: Sequence[str] = ()
    graph: Graph | None = None
    search: Sequence[str] = ()
    candidates: Sequence[Candidate] | None = None
    moves: Sequence[Move] | None = None
    notes: Mapping[int, str] = field(default_factory=dict)
    selected: int | None = None
    moves_shown: int = 0
    banner: Banner | None = None
    notice: str = ""
    commentary: str = ""
    legend: str = ""
    notice_lines: int = USUAL_NOTICE_LINES
    keys: Sequence[tuple[str, str]] = ()
    sheet: Sheet | None = None

    def message_lines(self, width: int) -> list[str]:
        """Return the notice, or else the commentary, wrapped to `width`."""
        return [printable(line) for line in wrap(self.notice or self.commentary, width)]


def describe_state(state: GameState) -> str:
    """Say whose turn it is, or how the game ended."""
    if not state.is_over:
        return f"{state.next_player} to move"
    if state.outcome is Outcome.ABANDONED:
        return "Abandoned"
    if state.outcome is Outcome.DRAW:
        return "Draw: no line is possible" if state.board.empty_count else "Draw"
    winner = state.outcome.winner
    return f"{winner} wins" + (f": {winner.opponent} made a line" if state.rules.misere else "")


def describe_search(stats: SearchStats | None) -> str:
    """Say how much work a move took: its rollouts, or its nodes and cache hits."""
    if stats is None:
        return ""
    if stats.rollouts:
        return counted(stats.rollouts, "rollout")
    if not (stats.nodes or stats.cache_hits):
        return "from the opening book" if stats.from_book else "no search"
    return f"{counted(stats.nodes, 'node')}, {counted(stats.cache_hits, 'cache hit')}"


def describe_candidate(candidate: Candidate) -> str:
    """Say a move, its label or its estimate, and what it does: "E4 ~55%: makes an open two"."""
    label, estimate = candidate.label, candidate.estimate
    worth = [] if label == UNKNOWN else [str(label)]
    worth += [] if label.is_proven or estimate is None else [percent(estimate)]
    return f"{' '.join([candidate.move.name, *worth])}: {candidate.reason}"


def list_candidates(candidates: Sequence[Candidate]) -> list[str]:
    """Return a numbered line for each of the best few moves."""
    return [f"#{n} {describe_candidate(each)}" for n, each in enumerate(candidates, start=1)]


def title_line(state: GameState, panes: Panes, width: int, scheme: ColorScheme) -> str:
    """Draw the title and the score. If both do not fit, shorten the title, and then drop it."""
    title = panes.title or f"Tic-tac-toe · {state.rules}"
    if ansi.width(title) + ansi.width(panes.score) + 2 > width:
        title = title.rpartition(" · ")[2]
    return spread(ansi.styled(title, scheme.strong), panes.score, width)


def status_line(state: GameState, panes: Panes, width: int, scheme: ColorScheme) -> str:
    """Draw the status on one line, for a window that has no room for panes."""
    headline = _headline(state, panes, scheme)
    progress = f"{_move_count(state, panes)}  {_clock(panes.elapsed)}".rstrip()
    line = spread(headline, progress, width)
    return line if headline in line else headline  # If only one fits, the headline matters more.


def pane_column(
    state: GameState, panes: Panes, width: int, room: int, scheme: ColorScheme
) -> list[str]:
    """Draw the status, move and search panes, one above another, in at most `room` lines.

    When room is short, the search pane is left out first, then the moves, and then the status.
    """
    top = _status_pane(state, panes, width, scheme)
    if len(top) > room:
        return []
    top = _stacked(panes, top, _candidates_pane(state, panes, width, room - len(top), scheme))
    room_for_moves = room - len(top) - BOX_EXTRA_HEIGHT + bool(panes.graph)
    if room_for_moves < (_MIN_MOVES_SHOWN if panes.candidates is None else 1):
        return top
    search = _search_pane(panes, width, scheme) if panes.candidates is None else []
    if room_for_moves - len(search) < MOVES_SHOWN:
        search = []
    count = min(panes.moves_shown or room, room_for_moves - len(search))
    return _stacked(panes, top, _moves_pane(state, panes, count, width, scheme) + search)


def message_column(
    state: GameState, panes: Panes, width: int, room: int, scheme: ColorScheme
) -> list[str]:
    """Draw the notice or commentary in a pane between the status and the moves, in `room` lines.

    When room is short, the moves are left out first, then the best moves, then the status unless
    it holds a graph, and then the text is cut.
    """
    inner_width = width - BOX_EXTRA_WIDTH
    text, top = panes.message_lines(inner_width), _status_pane(state, panes, width, scheme)
    needed = len(text) + (0 if panes.graph else BOX_EXTRA_HEIGHT)  # Shared borders take no room.
    keeps_graph = panes.graph and not panes.notice and len(top) + _LEAST_COMMENTARY <= room
    if len(top) + needed + bool(panes.graph) > room and not keeps_graph:
        top = []
    candidates = _candidates_pane(
        state, panes, width, room - len(top) - needed if top else 0, scheme
    )
    top = _stacked(panes, top, candidates)
    room_for_text = room - len(top) - BOX_EXTRA_HEIGHT + bool(panes.graph and top)
    count = room_for_text - len(text) - BOX_EXTRA_HEIGHT
    moves = _moves_pane(state, panes, count, width, scheme) if count > 0 else []
    text = first_lines(text, room_for_text, inner_width)
    text += [""] * (room_for_text - len(text) - len(moves))
    return _stacked(panes, top, box("", text, width, scheme.faint) + moves)


def _stacked(panes: Panes, upper: list[str], lower: list[str]) -> list[str]:
    """Put one box on another. Room is short beside a graph, so there they share a border."""
    if not (panes.graph and upper and lower):
        return upper + lower
    return [*upper[:-1], lower[0].replace("┌", "├").replace("┐", "┤"), *lower[1:]]


def banner_lines(banner: Banner | None, width: int, tall: bool, scheme: ColorScheme) -> list[str]:
    """Draw a banner with as many of its keys as fit: three lines high if `tall`, else one."""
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
    """Draw the logo and a blank line below it, or nothing if they do not fit in `room` lines."""
    styles = (scheme.x, scheme.accent, scheme.o)
    lines = ["   ".join(map(ansi.styled, words, styles)) for words in _LOGO]
    return [*lines, ""] if block_width(lines) <= width and len(lines) < room else []


def key_bar(keys: Sequence[tuple[str, str]], width: int, scheme: ColorScheme) -> str:
    """Draw as many of the keys as fit on a line. The last two, help and quit, are dropped last."""
    shown = [f"{ansi.styled(key, scheme.strong)} {action}" for key, action in keys]
    while len(shown) > 1 and ansi.width("  ".join(shown)) > width:
        del shown[max(len(shown) - 3, 0)]
    return "  ".join(shown)


def _status_pane(state: GameState, panes: Panes, width: int, scheme: ColorScheme) -> list[str]:
    count, inner_width = _move_count(state, panes).capitalize(), width - BOX_EXTRA_WIDTH
    reminder = [f"Misère: {state.rules.k} in a row loses"] if state.rules.misere else []
    notes = [*reminder, *panes.details]
    if panes.graph:
        status = status_line(state, panes, inner_width, scheme)
        lines = [*panes.graph.lines(inner_width, scheme), status, *notes]
        return box(panes.graph.title, lines, width, scheme.faint)
    progress = spread(count, _clock(panes.elapsed), inner_width)
    return box("Status", [_headline(state, panes, scheme), progress, *notes], width, scheme.faint)


def _moves_pane(
    state: GameState, panes: Panes, count: int, width: int, scheme: ColorScheme
) -> list[str]:
    """Draw a pane with room for `count` moves: the latest, or those round the selected move."""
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
    lines += [""] * (count - len(lines))
    return box("Moves", lines, width, scheme.faint)


def _candidates_pane(
    state: GameState, panes: Panes, width: int, room: int, scheme: ColorScheme
) -> list[str]:
    """Draw the best moves if they fit in `room`: two lines for each if that leaves room over."""
    if panes.candidates is None or room < CANDIDATES + BOX_EXTRA_HEIGHT:
        return []
    each = 2 if room >= 2 * (CANDIDATES + BOX_EXTRA_HEIGHT) + _MIN_MOVES_SHOWN else 1
    lines, inner_width = [], width - BOX_EXTRA_WIDTH
    for candidate in panes.candidates:
        worth, _, reason = describe_candidate(candidate).replace("at most ", "<=").partition(": ")
        if each == 1 and len(f"{worth}: {reason}") > inner_width:
            reason = re.sub("^(makes (an? )?|lies )", "", reason)
        first, *rest = first_lines(wrap(f"{worth}: {reason}", inner_width), each, inner_width)
        style = (
            scheme.result(candidate.label.result) if candidate.label.is_proven else scheme.accent
        )
        lines += [first.replace(worth, ansi.styled(worth, style), 1), *rest]
    # The height is fixed, so that the list of moves keeps its place while the search runs.
    lines = lines or [ansi.styled("Searching…", scheme.faint)]
    lines += [""] * (each * CANDIDATES - len(lines))
    return box(f"Best moves for {state.next_player}", lines, width, scheme.faint)


def _search_pane(panes: Panes, width: int, scheme: ColorScheme) -> list[str]:
    # A no-break space keeps each number on one line with its unit.
    text = re.sub(r"(?<=\d) ", _NO_BREAK_SPACE, "\n".join(panes.search))
    lines = [line.replace(_NO_BREAK_SPACE, " ") for line in wrap(text, width - BOX_EXTRA_WIDTH)]
    if not lines:
        return []
    # This pane's height is fixed, so that the list of moves above it does not grow and shrink.
    lines += [""] * (_SEARCH_LINES - len(lines))
    return box("Search", lines[:_SEARCH_LINES], width, scheme.faint)


def _headline(state: GameState, panes: Panes, scheme: ColorScheme) -> str:
    return ansi.styled(panes.headline or describe_state(state), scheme.strong)


def _move_count(state: GameState, panes: Panes) -> str:
    played = len(state.history)
    return panes.count or (counted(played, "move") if state.is_over else f"move {played + 1}")


def _clock(elapsed: float | None) -> str:
    if elapsed is None:
        return ""
    minutes, seconds = divmod(int(elapsed), 60)
    return f"{minutes}:{seconds:02}"
