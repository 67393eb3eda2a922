"""The report of `stats`: the user's progress and records, and every agent's results."""

from collections.abc import Iterator, Sequence
from typing import Any

from tictactoe.coach.challenges import ChallengeProgress
from tictactoe.coach.wording import MistakeName
from tictactoe.engine import Rules
from tictactoe.rendering.text import counted
from tictactoe.reports.document import Block, Line, Paragraph, Span, Table, Text
from tictactoe.reports.history import Namer, short_name, short_rules, usual_name
from tictactoe.storage.learning import Learning
from tictactoe.storage.stats import BoardFilter, Kind, Stats, Tally

_BAR_WIDTH = 10
_MAX_NAME_WIDTH = 24
_KINDS = {
    Kind.RECORD: "against the computer, in your record below (leaving one is a loss)",
    Kind.HELPED: "won or drawn with help, and so not in your record",
    Kind.TWO_PLAYER: "between two people",
    Kind.AGENTS: "between two agents",
    Kind.NO_RESULT: "left with no result, and so in no table",
}


def stats_json(stats: Stats, learning: Learning) -> dict[str, Any]:
    """Return what `stats --json` prints."""
    return stats.to_json() | {
        "practice": {"solved": learning.solved, "due": len(learning.due)},
        "challenges": ChallengeProgress.of(stats.has_feat).to_json(),
    }


def stats_blocks(stats: Stats, learning: Learning, name: Namer = usual_name) -> Iterator[Block]:
    """Yield the user's progress and records, the two-player score, and each agent's results.

    `name` gives the name to show for an agent. A part with nothing to say is left out.
    """
    where = "" if learning.boards == BoardFilter() else " on that board"
    if not (stats.games or learning.solved):
        yield Paragraph(f"No games{where} yet. Start one with: tictactoe play")
        return
    kinds = [
        f"{stats.kinds[kind]:,} {words}" for kind, words in _KINDS.items() if stats.kinds[kind]
    ]
    yield Paragraph(f"{counted(stats.games, 'game')} on record{where}", kinds)
    if learning.games or learning.solved:
        yield _progress_table(learning, ChallengeProgress.of(stats.has_feat))
    if stats.records:
        yield _records_table(stats, name)
    score = stats.two_player
    if score.x_wins or score.o_wins or score.draws:
        tally = f"X {score.x_wins} · Drawn {score.draws} · O {score.o_wins}"
        yield Paragraph(f"Two players: {tally}, since the last new match")
    if stats.agents:
        yield _agents_table(stats, name)
        yield Line(
            Span(
                "█ wins  ▒ draws  ░ losses. Each game with a result counts for both sides.", "faint"
            )
        )


def _progress_table(learning: Learning, challenges: ChallengeProgress) -> Table:
    rows: list[list[Text]] = [["Your progress", ""]]
    if learning.form:
        rows.append(["Recent form", _form(learning.form)])
    averages, games_each = learning.trend()
    if averages:
        rows.append(["Blunders a game", _trend(averages, games_each)])
    kinds = learning.kinds()
    for kind, count in kinds.most_common(1):
        share = f": {count} of {kinds.total()} blunders" if kinds.total() > 1 else ""
        rows.append(["Commonest mistake", kind + share])
        rows.append(["Tip", MistakeName(kind).tip])
    rows.append(["Challenges", str(challenges)])
    rows.append(["Practice", f"{len(learning.due):,} due, {learning.solved:,} solved"])
    if learning.unreviewed:
        games = counted(learning.unreviewed, "game")
        rows.append(["", f"{games} not reviewed yet; practice does that"])
    return Table(rows, "<<")


def _form(letters: Sequence[str]) -> Text:
    """Write the results of recent games as a row of coloured letters: `W D L`."""
    spans = {"W": Span("W", "good"), "D": Span("D"), "L": Span("L", "bad")}
    pieces: list[str | Span] = [spans[letters[0]]]
    for letter in letters[1:]:
        pieces += [" ", spans[letter]]
    return [*pieces, Span("  (latest last)", "faint")]


def _trend(averages: Sequence[float], games_each: int) -> Text:
    """Write a series of averages, each taken over `games_each` games: `2.0 → 1.5 → 0.5`."""
    if games_each == 1:
        decimals, note = 0, "latest last"
    else:
        decimals, note = 1, f"each over {games_each} games"
    series = " → ".join(f"{average:.{decimals}f}" for average in averages)
    return [series, Span(f"  ({note})", "faint")]


def _records_table(stats: Stats, name: Namer) -> Table:
    """Tabulate the user's results against each opponent on each board."""
    rows: list[list[Text]] = [
        ["You against", "Board", "Won", "Drew", "Lost", "", "Unbeaten", "Longest"]
    ]
    for (opponent, size, k, misere), record in sorted(stats.records.items()):
        matchup = short_name(name(opponent), _MAX_NAME_WIDTH), short_rules(Rules(size, k, misere))
        runs = str(record.unbeaten_run), str(record.best_unbeaten_run)
        rows.append([*matchup, *_tally_cells(record), *runs])
    return Table(rows, "<<>>><>>")


def _agents_table(stats: Stats, name: Namer) -> Table:
    rows: list[list[Text]] = [["Agent", "Wins", "Draws", "Losses", ""]]
    for agent, tally in stats.agents.items():
        rows.append([short_name(name(agent), _MAX_NAME_WIDTH), *_tally_cells(tally)])
    return Table(rows, "<>>><")


def _tally_cells(tally: Tally) -> list[Text]:
    """Return four cells: the wins, the draws, the losses, and a bar that shows their shares."""
    games = max(tally.wins + tally.draws + tally.losses, 1)
    # Rounding the running totals, and not each share, keeps every bar the same length.
    won = round(_BAR_WIDTH * tally.wins / games)
    unbeaten = round(_BAR_WIDTH * (tally.wins + tally.draws) / games)
    bar: Text = [
        Span("█" * won, "good"),
        "▒" * (unbeaten - won),
        Span("░" * (_BAR_WIDTH - unbeaten), "bad"),
    ]
    return [f"{tally.wins:,}", f"{tally.draws:,}", f"{tally.losses:,}", bar]
