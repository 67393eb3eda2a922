"""What the panes round a board say."""

from collections.abc import Sequence
from dataclasses import dataclass

from tictactoe import ansi
from tictactoe.engine import GameState, Outcome
from tictactoe.rendering.schemes import ColorScheme
from tictactoe.rendering.text import counted, duration, spread
from tictactoe.search import SearchStats

MOVES_SHOWN = 5
LABEL_NUMBERS = "A number counts both sides' moves, from that one on."
PARTIAL_LABELS = "<= at most, W? L? length not proven, D+ draw or win, D- draw or loss, ? unknown"


@dataclass(frozen=True)
class Panes:
    """The text round a board. An empty `headline` or `count` is filled in from the game.

    `search` is the AI pane, left out when empty. A `sheet` (a title, then lines) covers the board.
    """

    title: str = ""
    score: str = ""
    headline: str = ""
    count: str = ""
    elapsed: float | None = None
    details: Sequence[str] = ()
    search: Sequence[str] = ()
    notice: str = ""
    keys: Sequence[tuple[str, str]] = ()
    sheet: Sequence[str] = ()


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


def describe_search(stats: SearchStats | None, seconds: float | None = None) -> str:
    """The work behind a move, in a few words."""
    parts = []
    if stats and stats.rollouts:
        parts = [counted(stats.rollouts, "rollout")]
    elif stats and stats.from_book:
        parts = ["from the book"]
    elif stats and stats.nodes:
        parts = [counted(stats.nodes, "node"), counted(stats.cache_hits, "cache hit")]
    elif stats:
        parts = ["from the cache" if stats.cache_hits else "no search"]
    return ", ".join(parts + ([] if seconds is None else [duration(seconds)]))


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


def status_lines(state: GameState, panes: Panes, width: int, scheme: ColorScheme) -> list[str]:
    """Whose turn, the move count, the clock, and any details."""
    headline = ansi.styled(panes.headline or describe_state(state), scheme.strong)
    count, clock = progress_of(state, panes)
    reminder = [f"Misère: {state.rules.k} in a row loses"] if state.rules.misere else []
    return [headline, spread(count.capitalize(), clock, width), *reminder, *panes.details]


def history_lines(state: GameState, scheme: ColorScheme) -> list[str]:
    """The last five moves, a line each. The height is fixed, so that nothing below it jumps."""
    lines = [
        f"{move.move_number:>2}. {scheme.paint(move.player)} {move.position}"
        for move in state.history[-MOVES_SHOWN:]
    ]
    return lines + [""] * (MOVES_SHOWN - len(lines))


def key_bar(keys: Sequence[tuple[str, str]], width: int, scheme: ColorScheme) -> str:
    """As many keys as fit. The last two, help and quit, are kept longest."""
    shown = [f"{ansi.styled(key, scheme.strong)} {action}" for key, action in keys]
    while len(shown) > 1 and ansi.width("  ".join(shown)) > width:
        del shown[max(len(shown) - 3, 0)]
    return "  ".join(shown)
