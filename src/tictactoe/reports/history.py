"""The report of `history`, and the short phrases that describe a stored game in any list.

The screens show these phrases too, without going through `document`, so names and times that come
from files are made printable here.
"""

from collections.abc import Callable, Iterator, Sequence
from datetime import datetime
from functools import cache
from typing import Any

from tictactoe import ansi
from tictactoe.engine import Outcome, Player, Rules
from tictactoe.plaintext import printable
from tictactoe.rendering.panes import describe_state
from tictactoe.rendering.text import clip, counted
from tictactoe.reports.document import Block, Line, Paragraph, Span, Table
from tictactoe.storage import Ending, SavedGame
from tictactoe.storage.records import GameRecord
from tictactoe.storage.saved_game import HUMAN

_MAX_NAME_WIDTH = 16
# A function from an agent's stored name to the name to show for it.
Namer = Callable[[str], str]


@cache
def usual_name(agent: str) -> str:
    """Return what the menus call a stored agent, such as `impossible` for `minimax:hard`."""
    from tictactoe.agents import AgentRegistry  # Importing it at the top would slow `--json`.

    registry = AgentRegistry()
    return next((name for name in registry.opponents() if registry.resolve(name) == agent), agent)


def history_json(records: Sequence[GameRecord]) -> dict[str, Any]:
    """Return what `history --json` prints."""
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
                "assisted": record.assisted,
            }
            for record in records
        ]
    }


def history_blocks(records: Sequence[GameRecord]) -> Iterator[Block]:
    """Yield a table with a row for each game, and the command that replays the first."""
    if not records:
        yield Paragraph("No games of yours yet. Start one with: tictactoe play")
        return
    rows = [["Id", "When", "X v O", "Board", "Result"]]
    rows += [[record.reference, *history_row(record)] for record in records]
    yield Table(rows, "<<<<<")
    yield Line(Span(f"To go over one: tictactoe replay {records[0].reference}", "faint"))


def history_row(record: GameRecord, name: Namer = usual_name) -> list[str]:
    """Return a game's cells in a table: its time, its players, its board and its result."""
    return [
        _local_time(record.at),
        players(record, name),
        short_rules(record.rules),
        _result(record),
    ]


def summarise(game: SavedGame, name: Namer = usual_name) -> str:
    """Describe a saved game in one line: its players, board, length, state and time."""
    played = counted(len(game.state.history), "move")
    facts = [players(game, name), short_rules(game.state.rules), played, describe_game(game)]
    return " · ".join(filter(None, [*facts, _local_time(game.saved_at)]))


def players(game: GameRecord | SavedGame, name: Namer = usual_name) -> str:
    """Name a game's players, with X first, as in `you v casual`."""
    if game.x == game.o == HUMAN:
        return "two players"
    names = ("you" if agent == HUMAN else name(agent) for agent in (game.x, game.o))
    return " v ".join(short_name(each, _MAX_NAME_WIDTH) for each in names)


def short_name(agent: str, width: int) -> str:
    """Shorten an agent's name to `width` columns. A long path keeps its last folder and file."""
    name = printable(agent)
    if "/" not in name or ansi.width(name) <= width:
        return clip(name, width)
    folder, file = name.split("/")[-2:]
    return clip(f"{folder}/{file}", width)


def describe_game(game: SavedGame) -> str:
    """Say whose turn it is in a saved game, or how it ended, which may be by forfeit."""
    if game.forfeited:
        return f"{game.outcome.winner} wins by forfeit"
    return describe_state(game.state)


def short_rules(rules: Rules) -> str:
    """Describe the rules briefly, as in `3x3` or `5x5 k=4 misère`."""
    k = f" k={rules.k}" if rules.size > 3 else ""
    return f"{rules.size}x{rules.size}{k}{' misère' if rules.misere else ''}"


def _local_time(timestamp: str) -> str:
    """Write an ISO 8601 timestamp in local time, to the minute. Other text is shown as it is."""
    try:
        return f"{datetime.fromisoformat(timestamp).astimezone():%Y-%m-%d %H:%M}"
    except (ValueError, OverflowError, OSError):
        return printable(timestamp)


def _result(record: GameRecord) -> str:
    """Say how a game ended, from the user's side if it was played against the computer."""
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
    if record.repeat:
        return f"{result} (retry)"
    return f"{result} (with help)" if record.assisted else result
