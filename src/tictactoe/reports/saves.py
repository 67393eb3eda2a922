"""The report of `saves`: the saved and the unfinished games."""

from collections.abc import Iterator, Sequence
from typing import Any

from tictactoe.reports.document import Block, Group, Line, Paragraph, Span
from tictactoe.reports.history import summarise
from tictactoe.storage import SaveEntry


def saves_json(entries: Sequence[SaveEntry]) -> dict[str, Any]:
    """Return what `saves --json` prints. Files that cannot be loaded go under `damaged`."""
    return {
        "saves": [
            {
                "name": entry.name,
                "outcome": game.outcome,
                "moves": len(game.state.history),
                "x": game.x,
                "o": game.o,
                "saved_at": game.saved_at,
            }
            for entry in entries
            if (game := entry.game)
        ],
        "damaged": [{"name": e.name, "problem": e.problem} for e in entries if e.game is None],
    }


def saves_blocks(entries: Sequence[SaveEntry]) -> Iterator[Block]:
    """Yield the list of saves: each one's name, and beneath it a summary of its game."""
    if not entries:
        yield Paragraph("No saved games. Press s during a game to save it.")
        return
    lines = []
    for entry in entries:
        summary = summarise(entry.game) if entry.game else "cannot be loaded"
        lines.append(Line([Span(entry.reference, "strong"), " (unfinished)" if entry.id else ""]))
        lines.append(Line(f"    {summary}"))
    yield Group(lines)
