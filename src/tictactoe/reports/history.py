"""The report of `history`, and how a stored game is told in any list."""

from collections.abc import Callable, Sequence
from datetime import datetime
from typing import Any

from tictactoe import ansi
from tictactoe.engine import Outcome, Player, Rules
from tictactoe.plaintext import printable
from tictactoe.rendering.panes import describe_state
from tictactoe.rendering.schemes import ColorScheme
from tictactoe.rendering.text import clip, counted, table
from tictactoe.storage import Ending, SavedGame
from tictactoe.storage.game import HUMAN
from tictactoe.storage.records import GameRecord

_LONGEST_NAME = 16
Namer = Callable[[str], str]


def history_json(records: Sequence[GameRecord]) -> dict[str, Any]:
    """`history --json`."""
    return {
        "games": [
            {
                "id": record.reference,
                "at": record.at,
                "x": record.x,
                "o": record.o,
                "outcome": record.outcome,
                "moves": record.moves,
                "rules": vars(record.rules),
            }
            for record in records
        ]
    }


def history_text(records: Sequence[GameRecord], scheme: ColorScheme) -> str:
    """A row for each game."""
    if not records:
        return "No games of yours yet. Start one with: tictactoe play"
    rows = [["Id", "When", "X v O", "Board", "Result"]]
    rows += [[record.reference, *history_row(record)] for record in records]
    advice = f"To go over one: tictactoe replay {records[0].reference}"
    return "\n".join([*table(rows, "<<<<<", scheme.strong), "", ansi.styled(advice, scheme.faint)])


def history_row(record: GameRecord, name: Namer = str) -> list[str]:
    """When, who, on which board, and how it ended."""
    return [when(record.at), players(record, name), short_rules(record.rules), _result(record)]


def summarise(game: SavedGame, name: Namer = str) -> str:
    """A stored game in one line."""
    played = counted(len(game.state.history), "move")
    facts = [players(game, name), short_rules(game.state.rules), played, describe_game(game)]
    return " · ".join(filter(None, [*facts, when(game.saved_at)]))


def players(game: GameRecord | SavedGame, name: Namer = str) -> str:
    """As in `you v casual`. X is first."""
    if game.x == game.o == HUMAN:
        return "two players"
    names = ("you" if agent == HUMAN else name(agent) for agent in (game.x, game.o))
    return " v ".join(short_name(each, _LONGEST_NAME) for each in names)


def short_name(agent: str, width: int) -> str:
    """An agent's name, cut to fit. A bot's path loses its start, which tells least."""
    name = printable(agent)
    if "/" not in name or ansi.width(name) <= width:
        return clip(name, width)
    folder, file = name.split("/")[-2:]
    return clip(f"{folder}/{file}", width)


def describe_game(game: SavedGame) -> str:
    """Whose turn it is or how the game ended, a forfeit included."""
    if game.forfeited:
        return f"{game.outcome.winner} wins by forfeit"
    return describe_state(game.state)


def short_rules(rules: Rules) -> str:
    """As in `5x5 k=4 misère`."""
    k = f" k={rules.k}" if rules.size > 3 else ""
    return f"{rules.size}x{rules.size}{k}{' misère' if rules.misere else ''}"


def when(timestamp: str) -> str:
    """A stored time, in local time to the minute."""
    try:
        return f"{datetime.fromisoformat(timestamp).astimezone():%Y-%m-%d %H:%M}"
    except (ValueError, OverflowError, OSError):
        return printable(timestamp)


def _result(record: GameRecord) -> str:
    winner, is_yours = record.outcome.winner, len(record.humans) == 1
    if record.outcome is Outcome.ABANDONED:
        result = "you left" if is_yours else "abandoned"
    elif winner is Player.NONE:
        result = "draw"
    elif is_yours:
        result = "you won" if winner in record.humans else "you lost"
    else:
        result = f"{winner} won"
    if record.ending is Ending.FORFEITED:
        result += " by forfeit"
    return f"{result} (retry)" if record.repeat else result
