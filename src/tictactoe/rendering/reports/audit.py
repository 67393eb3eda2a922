"""The report of `audit`."""

from typing import Any

from tictactoe import ansi
from tictactoe.arena.audit import Audit, Blunder
from tictactoe.engine.notation import format_moves, list_cells
from tictactoe.rendering.reports.commands import command_for
from tictactoe.rendering.schemes import ColorScheme
from tictactoe.rendering.text import REPORT_WIDTH, counted, wrap

_EXAMPLES_A_KIND = 2


def audit_json(audit: Audit) -> dict[str, Any]:
    """`audit --json`."""
    return {
        "agent": audit.agent,
        "seed": audit.conditions.seed,
        "positions": audit.positions,
        "exhaustive": audit.exhaustive,
        "tries": audit.tries,
        "varies": audit.varies,
        "ungraded": audit.ungraded,
        "blunders": len(audit.blunders),
        "kinds": dict(audit.kinds.most_common()),
        "examples": [
            {
                "kind": blunder.kind,
                "board": format(blunder.state.board, "compact"),
                "moves": [move.name for move in blunder.state.positions],
                "played": blunder.move and blunder.move.name,
                "detail": blunder.detail,
                "best": [move.name for move in blunder.best],
            }
            for kind in audit.kinds
            for blunder in _examples(audit, kind)
        ],
        "beaten_by": {
            f"as_{seat.lower()}": game and [move.name for move in game.positions]
            for seat, game in audit.beaten_by.items()
        },
    }


def audit_text(audit: Audit, scheme: ColorScheme) -> str:
    """What was asked, the blunders by kind, and how to beat the agent."""
    rules = audit.conditions.rules
    heading = f"Audit of {ansi.printable(audit.agent)} · {rules} · seed {audit.conditions.seed}"
    lines = [ansi.styled(heading, scheme.strong), *wrap(_method(audit), REPORT_WIDTH), ""]
    found = f"Blunders in {len(audit.blunders):,} of {counted(audit.positions, 'position')}."
    lines.append(ansi.styled(found if audit.blunders else "No blunder found.", scheme.strong))
    for kind, count in audit.kinds.most_common():
        lines.append(f"{count:>6,}  {kind}")
        lines += [f"        {_describe(blunder)}" for blunder in _examples(audit, kind)]
    lines.append("")
    for seat, game in audit.beaten_by.items():
        if game and not game.is_over:
            where = f'after "{format_moves(game.positions)}"' if game.history else "at once"
            lines.append(f"As {seat} it forfeits {where}.")
        elif game:
            shortest = ", and none shorter" if audit.exhaustive else ""
            lines.append(f"As {seat} it loses this game{shortest}:")
            lines.append("  " + command_for("analyze", rules, format_moves(game.positions)))
        elif audit.exhaustive:
            lines.append(f"As {seat}, no game beats the moves it gave.")
        else:
            lines.append(f"As {seat}, it lost no game in a few against the solver.")
    return "\n".join(lines)


def _method(audit: Audit) -> str:
    where = (
        f"Exhaustive: all {audit.positions:,} unfinished positions"
        if audit.exhaustive
        else f"Sampled: {counted(audit.positions, 'position')} from random games"
    )
    answers = ""
    if audit.varies:
        answers = "Its answers vary, so they are a sample: a rare one may have been missed."
    elif audit.tries > 1:
        answers = "It gave the same answer each time."
    method = f"{where}, each asked {counted(audit.tries, 'time')}. {answers}"
    ungraded = f" {audit.ungraded:,} could not be solved, and so were not graded."
    return method + ungraded if audit.ungraded else method


def _examples(audit: Audit, kind: str) -> list[Blunder]:
    return [blunder for blunder in audit.blunders if blunder.kind == kind][:_EXAMPLES_A_KIND]


def _describe(blunder: Blunder) -> str:
    board = format(blunder.state.board, "compact")
    if blunder.move is None:
        return f"{board}  {ansi.printable(blunder.detail)}"
    best = list_cells(blunder.best[:3], "or")
    played = f"{blunder.state.next_player} played {blunder.move} ({blunder.detail})"
    return f"{board}  {played}; best {best}"
