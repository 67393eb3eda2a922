"""The report of `audit`."""

import re
from collections.abc import Container, Iterator, Sequence

from tictactoe.arena.audit_result import Audit
from tictactoe.arena.grading import NO_LEGAL_MOVE, Blunder, Findings
from tictactoe.engine import GameState, Player
from tictactoe.engine.notation import format_moves, list_cells
from tictactoe.engine.player import SIDES
from tictactoe.rendering.text import block_width, clip, counted
from tictactoe.reports.document import Block, Heading, Paragraph, Table
from tictactoe.reports.shell import command_for

_FAULT_WIDTH = 32
_FAULT_OPENINGS = (
    r"Cannot (load|grade) {}: |The audit stopped: |.* every form\. .*?, (?=it )|it raised "
    r"|\S+ (?=may want)"
)


def audit_blocks(audit: Audit, config: Container[str] = ()) -> Iterator[Block]:
    """Report on one agent: what was called and asked, its blunders by kind, and how to beat it."""
    yield Heading(audit.heading)
    if audit.entrant.called:
        yield Paragraph(f"Called: {audit.entrant.called}")
    if audit.dropped_in.positions:
        yield Paragraph(f"{_method(audit)} {_variety(audit)}")
    yield from _feedback(audit, config)
    sides = ", ".join(f"{grade} as {side}" for side in SIDES if (grade := audit.grade_as(side)))
    is_plain = audit.grade_as(Player.X) is audit.grade_as(Player.O)
    yield Paragraph(
        f"Grade: {audit.shown_grade}{'' if is_plain else f' ({sides})'}", is_strong=True
    )


def class_heading(audit: Audit, entered: int) -> Heading:
    """Return the top of the report on a class, given any one of its audits."""
    conditions = audit.conditions
    return Heading(f"Audit of {entered} agents · {conditions.rules} · seed {conditions.seed}")


def class_table(audit: Audit, labels: Sequence[str]) -> Table:
    """Return a class's table with one row. Its columns are as wide as any other row needs."""
    widest_grade = "unbeaten" if audit.exhaustive else "unbeaten in a sample"
    dropped_in, sides = audit.dropped_in, [audit.grade_as(side) or "-" for side in SIDES]
    share = f"{len(dropped_in.blunders):,}/{dropped_in.graded:,}" if dropped_in.graded else "-"
    cells = [audit.entrant.label, audit.shown_grade, *sides, share, _gist(audit)]
    widths = [block_width(labels), len(widest_grade), 8, 8, len("4,520/4,520"), _FAULT_WIDTH]
    headings = ["Agent", "Grade", "As X", "As O", "Blunders", "Main fault", "Called"]
    return Table([headings, [*cells, audit.entrant.called or "-"]], "<<<<><<", [*widths, 0])


def class_feedback(audits: Sequence[Audit], config: Container[str]) -> Iterator[Block]:
    """Yield what was asked of a class, and then the feedback for each agent."""
    if whole := [audit for audit in audits if not audit.error]:
        yield Paragraph(_method(whole[0]))
    for each in audits:
        label, name = each.entrant.label, each.entrant.name
        yield Heading(f"{label}: {each.shown_grade}" + ("" if label == name else f" · {name}"))
        if each.varies:
            yield Paragraph(_variety(each))
        yield from _feedback(each, config)


def audit_row(audit: Audit) -> dict[str, object]:
    """Return one agent's row of CSV. What was not found out is left empty."""
    dropped_in, in_play = audit.dropped_in, audit.in_play
    return {
        "agent": audit.entrant.label,
        "grade": str(audit.grade),
        "positions": dropped_in.positions,
        "ungraded": dropped_in.ungraded,
        "blunders": len(dropped_in.blunders) if dropped_in.positions else None,
        "in_play_positions": in_play and in_play.graded,
        "in_play_blunders": in_play and len(in_play.blunders),
        **{
            f"beaten_as_{seat.lower()}": game and (format_moves(game.positions) or "at once")
            for seat, game in audit.beaten_by.items()
        },
        "main_fault": audit.main_fault,
        "error": audit.error,
        "resolved": audit.entrant.name,
        "seed": audit.conditions.seed,
        "exhaustive": str(audit.exhaustive).lower(),
        "called": audit.entrant.called,
        **{f"grade_as_{side.lower()}": audit.grade_as(side) for side in SIDES},
    }


def _method(audit: Audit) -> str:
    positions = counted(audit.dropped_in.positions, "position")
    as_side = "" if len(audit.sides) > 1 else f" with {audit.sides[0]} to move"
    if audit.error:
        return f"Stopped after {positions}."
    if audit.exhaustive:
        return f"Exhaustive: all {audit.dropped_in.positions:,} unfinished positions{as_side}."
    return (
        f"Sampled: {positions} from well-played games. A sample can show a fault, "
        "but cannot prove that there is none."
    )


def _variety(audit: Audit) -> str:
    if audit.varies:
        asked = f"a position was asked up to {counted(audit.tries, 'time')}"
        return f"Its answers vary, so {asked}. A rare answer may have been missed."
    return "When asked again, it gave the same answers." if audit.tries > 1 else ""


def _feedback(audit: Audit, config: Container[str]) -> Iterator[Block]:
    for sentence, findings in audit.counts:
        if findings.ungraded and findings.graded:
            sentence += f" {findings.ungraded:,} more could not be solved, and so were not graded."
        lines = list(_kinds(findings)) if findings is audit.main_findings else []
        yield Paragraph(sentence, lines, is_strong=True)
    if audit.remarks:
        yield Paragraph(" ".join(audit.remarks))
    if audit.in_play is None or audit.error:
        return
    if not any(audit.beaten_by.values()):
        yield Paragraph(f"It lost no game, as {' or as '.join(audit.sides)}.")
        return
    for seat in audit.sides:
        if game := audit.beaten_by[seat]:
            yield _defeat(audit, seat, game, config)
        else:
            yield Paragraph(f"As {seat} it lost no game.")


def _kinds(findings: Findings) -> Iterator[str]:
    for kind, count in findings.kinds.items():
        yield f"{count:>5,}  {kind}"
        yield from (f"       {_describe(blunder)}" for blunder in findings.examples(kind))


def _defeat(audit: Audit, seat: Player, game: GameState, config: Container[str]) -> Paragraph:
    moves = format_moves(game.positions)
    if not game.is_over:
        where = f'after "{moves}"' if moves else "at once"
        return Paragraph(f"As {seat} it forfeits {where}.")
    lead = f"As {seat} it loses this game"
    may_forfeit_sooner = audit.in_play and NO_LEGAL_MOVE in audit.in_play.kinds
    if seat in audit.unrepeated:
        lead += ", but did not in a new process"
    elif seat is audit.lost_seat:
        lead += ", from a seat that even perfect play loses"
    elif audit.exhaustive and audit.tries > 1 and not (audit.varies or may_forfeit_sooner):
        lead += ", and none shorter"
    return Paragraph(f"{lead}:", [command_for("analyze", game.rules, moves, config)])


def _gist(audit: Audit) -> str:
    """Return the main fault, cut to fit in a table. The feedback has all of it."""
    openings = _FAULT_OPENINGS.format(re.escape(audit.entrant.name))
    return clip(re.sub(rf"\A({openings})+|\[Errno \d+\] ", "", audit.main_fault), _FAULT_WIDTH)


def _describe(blunder: Blunder) -> str:
    board = format(blunder.state.board, "compact")
    if blunder.move is None:
        return f"{board}  {blunder.detail}"
    best = list_cells(blunder.best[:3], "or")
    played = f"{blunder.state.next_player} played {blunder.move} ({blunder.detail})"
    return f"{board}  {played}; best {best}"
