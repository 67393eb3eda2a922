"""The report of `tournament`."""

from collections.abc import Callable, Container, Iterator
from functools import partial
from string import ascii_lowercase

from tictactoe.arena.entrants import Entrant
from tictactoe.arena.results import Standing, TournamentResult
from tictactoe.engine import Player
from tictactoe.rendering.text import counted, duration
from tictactoe.reports.document import Block, Paragraph, Table
from tictactoe.reports.shell import command_for

# With more agents than this, a line for each pairing would bury the ranking.
_MOST_AGENTS_IN_FULL = 4
_MOST_CAUSES = 3


def tournament_blocks(result: TournamentResult, config: Container[str] = ()) -> Iterator[Block]:
    """Report on a tournament: the ranking, each pairing, losses and forfeits, and the verdict."""
    ranking = result.ranking()
    in_full = len(ranking) <= _MOST_AGENTS_IN_FULL
    yield Paragraph(result.heading)
    if len(ranking) > 2:
        yield from (_ranking(ranking), _cross_table(result, ranking, in_full))
        if in_full:
            yield _seats(result)
    else:
        yield from (_seats(result), _ranking(ranking))
    if calls := [f"{e.entrant.label}: {e.entrant.called}" for e in ranking if e.entrant.called]:
        yield Paragraph("Called:", calls)
    analyze = partial(command_for, "analyze", result.conditions.rules, config=config)
    yield from _notes(result, ranking, analyze) if in_full else _brief_notes(ranking, analyze)
    if (plies := result.conditions.opening_plies) and any(each.losses for each in ranking):
        yield Paragraph(_about_openings(plies, any(each.forfeits for each in ranking)))
    yield from map(Paragraph, result.remarks)
    if result.skipped:
        yield Paragraph("Left out:", list(result.skipped.values()))
    yield Paragraph(result.comparison().verdict, is_strong=True)


def tournament_rows(result: TournamentResult) -> list[dict[str, object]]:
    """Return a row of CSV for each pairing of seats."""
    rows = []
    for pairing in result.pairings:
        row = pairing.counts()
        for key, (low, high) in pairing.intervals().items():
            row[f"{key}_low"], row[f"{key}_high"] = f"{low:.4f}", f"{high:.4f}"
        row["x_seconds_per_move"] = f"{pairing.clocks[Player.X].mean:.6f}"
        row["o_seconds_per_move"] = f"{pairing.clocks[Player.O].mean:.6f}"
        calls = {"x_called": pairing.x.called, "o_called": pairing.o.called}
        rows.append(row | {"seed": result.conditions.seed} | calls)
    return rows


def _about_openings(plies: int, has_forfeits: bool) -> str:
    text = f"Each game began with {counted(plies, 'random move')}, which may have lost it already."
    if has_forfeits:
        text += " A bot that keeps its own copy of the game must read them from state.history."
    return text


def _seats(result: TournamentResult) -> Table:
    rows = [["X", "O", "X wins", "Draws", "O wins", "Distinct"]]
    for pairing in result.pairings:
        if games := pairing.games:
            counts, intervals = pairing.counts(), pairing.intervals()
            shares = [f"{counts[key]:,} ({counts[key] / games:.1%})" for key in intervals]
            rows.append([pairing.x.label, pairing.o.label, *shares, f"{pairing.distinct:,}"])
            if pairing.distinct > 1:
                spans = [f"{100 * low:.1f}-{high:.1%}" for low, high in intervals.values()]
                rows.append(["", "95% interval", *spans, ""])
    return Table(rows, "<<>>>>")


def _ranking(ranking: list[Standing]) -> Table:
    rows = [["#", "Agent", "Score", "Wins", "Draws", "Losses", "Forfeits", "Time a move"]]
    for each in ranking:
        counts = (f"{count:,}" for count in (each.wins, each.draws, each.losses, each.forfeits))
        score = f"{each.score:.1%}" if each.games else "-"
        time = duration(each.clock.mean) if each.clock.moves else "-"
        rows.append([str(each.rank), each.entrant.label, score, *counts, time])
    return Table(rows, "><>>>>>>")


def _cross_table(result: TournamentResult, ranking: list[Standing], in_full: bool) -> Table:
    def cell(duel: Standing) -> str:
        if not duel.games:
            return "-"
        return f"{duel.score:.1%}" if in_full else f"{100 * duel.score:.0f}"

    entrants = [standing.entrant for standing in ranking]
    places = [f"({_column_name(index)})" for index in range(len(entrants))]
    rows = [["Score against" if in_full else "Score against, %", *places]]
    for place, own in zip(places, entrants, strict=True):
        duels = (result.standing(own, other) for other in entrants)
        rows.append([f"{place} {own.label}", *map(cell, duels)])
    return Table(rows, "<" + ">" * len(entrants))


def _column_name(index: int) -> str:
    """Name a column as a spreadsheet does. A number would pass for a rank."""
    earlier, letter = divmod(index, len(ascii_lowercase))
    return (_column_name(earlier - 1) if earlier else "") + ascii_lowercase[letter]


def _notes(
    result: TournamentResult, ranking: list[Standing], analyze: Callable[[str], str]
) -> Iterator[Block]:
    """Give each shortest loss with a command that shows it, and each agent's forfeits."""
    for each in ranking:
        if each.shortest_loss:
            yield Paragraph(
                f"Shortest loss for {each.entrant.label}:", [analyze(each.shortest_loss)]
            )
    for each in ranking:
        if each.forfeits:
            lead = f"{each.entrant.label}: {counted(each.forfeits, 'forfeit')}"
            yield Paragraph(lead, _forfeits(result, each.entrant))


def _forfeits(result: TournamentResult, entrant: Entrant) -> list[str]:
    """Give an entrant's first few causes of a forfeit, each once, with where it first arose."""
    places: dict[str, str] = {}
    for pairing in result.pairings:
        for (seat, cause), game in pairing.first_forfeits.items():
            if entrant == (pairing.x if seat is Player.X else pairing.o):
                where = f'after "{game.moves}"' if game.moves else "on the empty board"
                places.setdefault(cause, f"as {seat}, {where}: {cause}")
    return list(places.values())[:_MOST_CAUSES]


def _brief_notes(ranking: list[Standing], analyze: Callable[[str], str]) -> Iterator[Block]:
    """Give one line for each agent's shortest loss, and for its first forfeit."""
    if losses := [f"{e.entrant.label}: {e.shortest_loss}" for e in ranking if e.shortest_loss]:
        yield Paragraph(f"Shortest losses, for {analyze('MOVES')}", losses)
    if causes := [
        f"{each.entrant.label}: {each.first_forfeit}" for each in ranking if each.forfeits
    ]:
        yield Paragraph("First forfeits:", causes)
