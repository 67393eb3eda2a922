"""The reports of `tournament`: text, Markdown, CSV and JSON."""

import csv
import io
from collections.abc import Callable
from typing import Any

from tictactoe import ansi
from tictactoe.arena.referee import Clock
from tictactoe.arena.results import Entrant, PairingResult, TournamentResult
from tictactoe.engine import Outcome, Player
from tictactoe.rendering.reports.commands import command_for
from tictactoe.rendering.schemes import ColorScheme
from tictactoe.rendering.text import REPORT_WIDTH, counted, duration, table, wrap

_OUTCOMES = {"x_wins": Outcome.X_WINS, "draws": Outcome.DRAW, "o_wins": Outcome.O_WINS}
_Rows = list[list[str]]


def tournament_json(result: TournamentResult) -> dict[str, Any]:
    """`tournament --json`."""
    rules = result.conditions.rules
    return {
        "seed": result.conditions.seed,
        "rules": vars(rules),
        "interrupted": result.interrupted,
        "pairings": [
            _counts(pairing)
            | {
                "intervals": {key: pairing.interval(outcome) for key, outcome in _OUTCOMES.items()},
                "forfeit_examples": [
                    {"by": seat, "cause": game.forfeit, "moves": game.moves.split()}
                    for (seat, _), game in pairing.first_forfeits.items()
                ],
            }
            for pairing in result.pairings
        ],
        "ranking": [
            {
                "agent": standing.entrant.label,
                "resolved": standing.entrant.name,
                "score": standing.score,
                "wins": standing.wins,
                "draws": standing.draws,
                "losses": standing.losses,
                "shortest_loss": standing.shortest_loss and standing.shortest_loss.split(),
            }
            for standing in result.ranking()
        ],
        "verdict": verdict(result),
        # The only figures that the seed does not fix.
        "seconds_per_move": {
            standing.entrant.label: _seconds_a_move(standing.clock) for standing in result.ranking()
        },
    }


def tournament_csv(result: TournamentResult) -> str:
    """One row for each pairing of seats."""
    rows = []
    for pairing in result.pairings:
        row = _counts(pairing) | {"x": _inert(pairing.x.label), "o": _inert(pairing.o.label)}
        for key, outcome in _OUTCOMES.items():
            row[f"{key}_low"], row[f"{key}_high"] = (
                f"{end:.4f}" for end in pairing.interval(outcome)
            )
        row["x_seconds_per_move"] = f"{_seconds_a_move(pairing.x_clock):.6f}"
        row["o_seconds_per_move"] = f"{_seconds_a_move(pairing.o_clock):.6f}"
        rows.append(row | {"seed": result.conditions.seed})
    output = io.StringIO()
    writer = csv.DictWriter(output, rows[0], lineterminator="\n")
    writer.writeheader()
    writer.writerows(rows)
    return output.getvalue().removesuffix("\n")


def tournament_text(result: TournamentResult, scheme: ColorScheme) -> str:
    """The report for a terminal."""
    sections = _sections(result, lambda rows, align: table(rows, align, scheme.strong))
    closing = [ansi.styled(line, scheme.strong) for line in wrap(verdict(result), REPORT_WIDTH)]
    return "\n\n".join(
        "\n".join(section) for section in (*sections, *_notes(result, "  "), closing)
    )


def tournament_markdown(result: TournamentResult) -> str:
    """The same report, to paste into a document."""
    sections = (*_sections(result, _markdown_table), *_notes(result, "\n    "), [verdict(result)])
    return "\n\n".join("\n".join(section) for section in sections)


def verdict(result: TournamentResult) -> str:
    """One sentence on whether the leader is really ahead of the runner-up."""
    ranking = result.ranking()
    if not result.games:
        return "No game was finished."
    if len(ranking) == 1:
        x_wins, draws, o_wins = (
            sum(pairing.outcomes[each] for pairing in result.pairings)
            for each in _OUTCOMES.values()
        )
        tally = f"won {x_wins:,} as X, won {o_wins:,} as O and drew {draws:,}"
        return f"Against itself, {_name(ranking[0].entrant)} {tally}."
    leader, second = (_name(standing.entrant) for standing in ranking[:2])
    duel = result.standing(ranking[0].entrant, ranking[1].entrant)
    score = f"{duel.wins:,} to {duel.losses:,}, with {counted(duel.draws, 'draw')}"
    if not duel.wins and not duel.losses:
        return f"Nothing separates {leader} and {second} head to head: every game was drawn."
    if duel.is_within_noise:
        evidence = counted(duel.distinct_decisive, "distinct decisive game")
        return f"{leader} against {second} is within the noise: {score}, from {evidence}."
    if duel.wins < duel.losses:
        return f"{leader} scored most overall, but lost to {second} head to head: {score}."
    if len(result.pairings) == 1:
        caveat = "only --swap can tell the agents from their seats"
        return f"{leader} outscored {second} by more than the noise: {score}; {caveat}."
    return f"{leader} is stronger than {second}: {score}."


def _sections(
    result: TournamentResult, tabulate: Callable[[_Rows, str], list[str]]
) -> list[list[str]]:
    conditions = result.conditions
    facts = [str(conditions.rules), counted(result.games, "game"), f"seed {conditions.seed}"]
    facts += (
        [f"{conditions.opening_plies} random opening plies"] if conditions.opening_plies else []
    )
    facts += ["interrupted"] if result.interrupted else []
    sections = [[" · ".join(facts)], tabulate(_seat_rows(result), "<<>>>>")]
    sections.append(tabulate(_ranking_rows(result), "><>>>>>"))
    if (entrants := len(result.ranking())) > 2:
        sections.append(tabulate(_cross_rows(result), "<" + ">" * entrants))
    return sections


def _seat_rows(result: TournamentResult) -> _Rows:
    rows = [["X", "O", "X wins", "Draws", "O wins", "Distinct"]]
    for pairing in result.pairings:
        if games := pairing.games:
            counts = [pairing.outcomes[outcome] for outcome in _OUTCOMES.values()]
            shares = [f"{count:,} ({count / games:.1%})" for count in counts]
            spans = [pairing.interval(outcome) for outcome in _OUTCOMES.values()]
            rows.append(
                [_name(pairing.x), _name(pairing.o), *shares, f"{pairing.distinct.total():,}"]
            )
            rows.append(
                ["", "95% interval", *(f"{100 * low:.1f}-{high:.1%}" for low, high in spans), ""]
            )
    return rows


def _ranking_rows(result: TournamentResult) -> _Rows:
    rows = [["#", "Agent", "Score", "Wins", "Draws", "Losses", "Time a move"]]
    for place, each in enumerate(result.ranking(), start=1):
        counts = (f"{count:,}" for count in (each.wins, each.draws, each.losses))
        time = duration(_seconds_a_move(each.clock))
        rows.append([str(place), _name(each.entrant), f"{each.score:.1%}", *counts, time])
    return rows


def _cross_rows(result: TournamentResult) -> _Rows:
    entrants = [standing.entrant for standing in result.ranking()]
    rows = [["Score against", *(f"#{place}" for place in range(1, len(entrants) + 1))]]
    for place, own in enumerate(entrants, start=1):
        duels = (result.standing(own, other) for other in entrants)
        rows.append(
            [f"#{place} {_name(own)}", *(f"{d.score:.1%}" if d.games else "-" for d in duels)]
        )
    return rows


def _notes(result: TournamentResult, indent: str) -> list[list[str]]:
    """Shortest losses and forfeits, each with a command that shows the position."""
    losses = [
        f"Shortest loss for {_name(standing.entrant)}:\n"
        + indent
        + command_for("analyze", result.conditions.rules, standing.shortest_loss)
        for standing in result.ranking()
        if standing.shortest_loss
    ]
    forfeits = []
    for pairing in result.pairings:
        if pairing.forfeits:
            players = f"{_name(pairing.x)} v {_name(pairing.o)}"
            forfeits.append([f"{players}: {counted(pairing.forfeits, 'forfeit')}"])
        for (seat, cause), game in pairing.first_forfeits.items():
            agent = _name(pairing.x if seat is Player.X else pairing.o)
            where = f'after "{game.moves}"' if game.moves else "on the empty board"
            forfeits[-1].append(f"{indent}{agent} as {seat}, {where}: {ansi.printable(cause)}")
    return [[note] for note in losses] + forfeits


def _markdown_table(rows: _Rows, align: str) -> list[str]:
    rule = ["---" if side == "<" else "---:" for side in align]
    escaped = [[cell.replace("|", "\\|") for cell in row] for row in rows]
    return [f"| {' | '.join(row)} |" for row in (escaped[0], rule, *escaped[1:])]


def _counts(pairing: PairingResult) -> dict[str, Any]:
    return {
        "x": pairing.x.label,
        "o": pairing.o.label,
        "games": pairing.games,
        **{key: pairing.outcomes[outcome] for key, outcome in _OUTCOMES.items()},
        "forfeits": pairing.forfeits,
        "distinct_games": pairing.distinct.total(),
    }


def _seconds_a_move(clock: Clock) -> float:
    return clock.seconds / max(clock.moves, 1)


def _name(entrant: Entrant) -> str:
    return ansi.printable(entrant.label)


def _inert(cell: str) -> str:
    """Escape a cell that a spreadsheet would run as a formula."""
    cell = ansi.printable(cell)
    return f"'{cell}" if cell.lstrip().startswith(("=", "+", "-", "@")) else cell
