"""The reports of `stats` and `saves`."""

from collections.abc import Sequence
from typing import Any

from tictactoe import ansi
from tictactoe.engine import Rules
from tictactoe.rendering.panes import describe_state
from tictactoe.rendering.schemes import ColorScheme
from tictactoe.rendering.text import clip, counted, table
from tictactoe.storage import SavedGame, SaveEntry
from tictactoe.storage.stats import Stats, Tally

_BAR_WIDTH = 12
_LONGEST_AGENT_NAME = 24


def stats_text(stats: Stats, scheme: ColorScheme) -> str:
    """The user's records, the two-player score, and every agent's results."""
    if not stats.games:
        return "No games yet. Start one with: tictactoe play"
    sections = [[f"{counted(stats.games, 'game')} on record"]]
    if stats.records:
        rows = [["You against", "Board", "Won", "Drew", "Lost", "", "Unbeaten", "Best"]]
        for (opponent, size, k, misere), record in sorted(stats.records.items()):
            runs = [str(record.unbeaten_run), str(record.best_unbeaten_run)]
            rows.append(
                [
                    _agent(opponent),
                    short_rules(Rules(size, k, misere)),
                    *_tally(record, scheme),
                    *runs,
                ]
            )
        sections.append(table(rows, "<<>>><>>", scheme.strong))
    score = stats.two_player
    if score.x_wins or score.o_wins or score.draws:
        sections.append([f"Two players: X {score.x_wins} · Drawn {score.draws} · O {score.o_wins}"])
    if stats.agents:
        rows = [["Agent", "Wins", "Draws", "Losses", ""]]
        rows += [
            [_agent(name), *_tally(tally, scheme)] for name, tally in sorted(stats.agents.items())
        ]
        sections.append(table(rows, "<>>><", scheme.strong))
        sections.append([ansi.styled("█ wins  ▒ draws  ░ losses", scheme.faint)])
    return "\n\n".join("\n".join(section) for section in sections)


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
        f"{ansi.styled(ansi.printable(entry.name), scheme.strong)}\n"
        f"    {summarise(entry.game) if entry.game else 'cannot be loaded'}"
        for entry in entries
    )


def summarise(game: SavedGame) -> str:
    """A stored game in one line."""
    played = counted(len(game.state.history), "move")
    return (
        f"{game.x} v {game.o} · {short_rules(game.state.rules)} · {played} · {describe_game(game)}"
    )


def describe_game(game: SavedGame) -> str:
    """Whose turn it is or how the game ended, a forfeit included."""
    if game.forfeited:
        return f"{game.outcome.winner} wins by forfeit"
    return describe_state(game.state)


def short_rules(rules: Rules) -> str:
    """As in `5x5 k=4 misère`."""
    k = f" k={rules.k}" if rules.size > 3 else ""
    return f"{rules.size}x{rules.size}{k}{' misère' if rules.misere else ''}"


def _agent(name: str) -> str:
    return clip(name, _LONGEST_AGENT_NAME)


def _tally(tally: Tally, scheme: ColorScheme) -> list[str]:
    games = max(tally.wins + tally.draws + tally.losses, 1)
    won = round(_BAR_WIDTH * tally.wins / games)
    unbeaten = round(_BAR_WIDTH * (tally.wins + tally.draws) / games)
    bar = (
        ansi.styled("█" * won, scheme.good)
        + "▒" * (unbeaten - won)
        + ansi.styled("░" * (_BAR_WIDTH - unbeaten), scheme.bad)
    )
    return [f"{tally.wins:,}", f"{tally.draws:,}", f"{tally.losses:,}", bar]
