"""The report of `saves`."""

from collections.abc import Sequence
from typing import Any

from tictactoe import ansi
from tictactoe.plaintext import printable
from tictactoe.rendering.schemes import ColorScheme
from tictactoe.reports.history import summarise
from tictactoe.storage import SaveEntry


def saves_json(entries: Sequence[SaveEntry]) -> dict[str, Any]:
    """`saves --json`. Files that cannot be loaded are listed apart."""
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


def saves_text(entries: Sequence[SaveEntry], scheme: ColorScheme) -> str:
    """Each save's name, with a line about it."""
    if not entries:
        return "No saved games. Press s during a game to save it."
    return "\n".join(
        f"{ansi.styled(printable(entry.reference), scheme.strong)}"
        f"{' (unfinished)' if entry.id else ''}\n"
        f"    {summarise(entry.game) if entry.game else 'cannot be loaded'}"
        for entry in entries
    )
