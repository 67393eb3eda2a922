"""The report of `stats`."""

from typing import Any

from tictactoe import ansi
from tictactoe.engine import Rules
from tictactoe.rendering.schemes import ColorScheme
from tictactoe.rendering.text import counted, table
from tictactoe.reports.history import Namer, short_name, short_rules
from tictactoe.search.mistakes import Mistake
from tictactoe.storage.progress import Learning
from tictactoe.storage.stats import BoardFilter, Stats, Tally

_BAR_WIDTH = 10
_LONGEST_AGENT_NAME = 24


def stats_json(stats: Stats, learning: Learning) -> dict[str, Any]:
    """`stats --json`."""
    return stats.to_json() | {"practice": {"solved": learning.solved, "due": len(learning.due)}}


def stats_text(stats: Stats, learning: Learning, scheme: ColorScheme, name: Namer = str) -> str:
    """How you are getting on, your records, the two-player score, and every agent's results."""
    where = "" if learning.boards == BoardFilter() else " on that board"
    if not (stats.games or learning.solved):
        return f"No games{where} yet. Start one with: tictactoe play"
    sections = [[f"{counted(stats.games, 'game')} on record{where}"]]
    if learning.games or learning.solved:
        sections.append(_progress(learning, scheme))
    if stats.records:
        rows = [["You against", "Board", "Won", "Drew", "Lost", "", "Unbeaten", "Longest"]]
        for (opponent, size, k, misere), record in sorted(stats.records.items()):
            runs = [str(record.unbeaten_run), str(record.best_unbeaten_run)]
            rows.append(
                [
                    _agent(name(opponent)),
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
            [_agent(name(agent)), *_tally(tally, scheme)] for agent, tally in stats.agents.items()
        ]
        sections.append(table(rows, "<>>><", scheme.strong))
        sections.append([ansi.styled("█ wins  ▒ draws  ░ losses", scheme.faint)])
    return "\n\n".join("\n".join(section) for section in sections)


def _progress(learning: Learning, scheme: ColorScheme) -> list[str]:
    rows = [["Your progress", ""]]
    if form := learning.form:
        styles = {"W": scheme.good, "D": "", "L": scheme.bad}
        letters = " ".join(ansi.styled(letter, styles[letter]) for letter in form)
        rows.append(["Recent form", f"{letters}{ansi.styled('  (latest last)', scheme.faint)}"])
    averages, games = learning.trend()
    if averages:
        trend = " → ".join(f"{average:.{0 if games == 1 else 1}f}" for average in averages)
        over = f"  (each over {games} games)" if games > 1 else "  (latest last)"
        rows.append(["Blunders a game", trend + ansi.styled(over, scheme.faint)])
    kinds = learning.kinds()
    for kind, count in kinds.most_common(1):
        share = f": {count} of {kinds.total()} blunders" if kinds.total() > 1 else ""
        rows.append(["Commonest mistake", kind + share])
        rows.append(["Tip", Mistake(kind).lesson])
    rows.append(["Practice", f"{len(learning.due):,} due, {learning.solved:,} solved"])
    if learning.unreviewed:
        rows.append(
            ["", f"{counted(learning.unreviewed, 'game')} not reviewed yet; practice does that"]
        )
    return table(rows, "<<", scheme.strong)


def _agent(name: str) -> str:
    return short_name(name, _LONGEST_AGENT_NAME)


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
