"""The report of `audit`."""

import re
from collections.abc import Iterator, Sequence

from tictactoe.arena.audit_result import Audit
from tictactoe.arena.grading import NO_LEGAL_MOVE, Blunder, Findings
from tictactoe.engine import GameState, Player
from tictactoe.engine.notation import format_moves, list_cells
from tictactoe.rendering.text import clip, counted
from tictactoe.reports.document import Block, Heading, Paragraph, Table
from tictactoe.reports.shell import command_for

_FAULT_WIDTH = 52
_FAULT_OPENINGS = ("Cannot load {}: ", "Cannot grade {}: ", "The audit stopped: ", "it raised ")


def audit_blocks(audit: Audit) -> Iterator[Block]:
    """Report on one agent: what was asked, its blunders by kind, and how to beat it."""
    yield Heading(audit.heading)
    if audit.dropped_in.positions:
        yield Paragraph(f"{_method(audit)} {_variety(audit)}")
    yield from _feedback(audit)
    yield Paragraph(f"Grade: {audit.shown_grade}", is_strong=True)


def class_blocks(audits: Sequence[Audit], entered: int = 0) -> Iterator[Block]:
    """Report on a class: a row for each agent, then its feedback. Ctrl-C leaves some out."""
    conditions = audits[0].conditions
    agents = counted(len(audits), "agent")
    if entered > len(audits):
        agents = f"{len(audits)} of {entered} agents, interrupted"
    yield Heading(f"Audit of {agents} · {conditions.rules} · seed {conditions.seed}")
    if whole := [audit for audit in audits if not audit.error]:
        yield Paragraph(f'{_method(whole[0])} "In play" counts the positions in its whole games.')
    rows = [["Agent", "Grade", "Blunders", "In play", "Main fault"]]
    for each in audits:
        shares = _share(each.dropped_in), _share(each.in_play)
        rows.append([each.entrant.label, each.shown_grade, *shares, _gist(each)])
    yield Table(rows, "<<>><")
    for each in audits:
        label, name = each.entrant.label, each.entrant.name
        yield Heading(f"{label}: {each.shown_grade}" + ("" if label == name else f" · {name}"))
        if each.varies:
            yield Paragraph(_variety(each))
        yield from _feedback(each)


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
    }


def _method(audit: Audit) -> str:
    positions = counted(audit.dropped_in.positions, "position")
    if audit.error:
        return f"Stopped after {positions}."
    if audit.exhaustive:
        return f"Exhaustive: all {audit.dropped_in.positions:,} unfinished positions."
    return (
        f"Sampled: {positions} from well-played games. A sample can show a fault, "
        "but cannot prove that there is none."
    )


def _variety(audit: Audit) -> str:
    sentences = [] if audit.error else [f"Each position was asked {counted(audit.tries, 'time')}."]
    if audit.varies:
        sentences.append("Its answers vary, so they are a sample: a rare one may have been missed.")
    elif audit.tries > 1:
        sentences.append("It gave the same answer each time.")
    return " ".join(sentences)


def _feedback(audit: Audit) -> Iterator[Block]:
    for sentence, findings in audit.counts:
        if findings.ungraded and findings.graded:
            sentence += f" {findings.ungraded:,} more could not be solved, and so were not graded."
        lines = list(_kinds(findings)) if findings is audit.main_findings else []
        yield Paragraph(sentence, lines, is_strong=True)
    if audit.remarks:
        yield Paragraph(" ".join(audit.remarks))
    if audit.in_play is None:
        return
    if not any(audit.beaten_by.values()):
        yield Paragraph("It lost no game, as X or as O.")
        return
    for seat, game in audit.beaten_by.items():
        yield _defeat(audit, seat, game) if game else Paragraph(f"As {seat} it lost no game.")


def _kinds(findings: Findings) -> Iterator[str]:
    for kind, count in findings.kinds.items():
        yield f"{count:>5,}  {kind}"
        yield from (f"       {_describe(blunder)}" for blunder in findings.examples(kind))


def _defeat(audit: Audit, seat: Player, game: GameState) -> Paragraph:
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
    return Paragraph(f"{lead}:", [command_for("analyze", game.rules, moves)])


def _gist(audit: Audit) -> str:
    """Return the main fault, cut to fit in a table. The feedback has all of it."""
    fault = audit.main_fault
    for opening in _FAULT_OPENINGS:
        fault = fault.removeprefix(opening.format(audit.entrant.name))
    fault = re.sub(r"\Ait answered no trial position\. Given .*?, (it raised )?", "", fault)
    return clip(re.sub(r"\[Errno \d+\] ", "", fault), _FAULT_WIDTH)


def _share(findings: Findings | None) -> str:
    return (
        f"{len(findings.blunders):,}/{findings.graded:,}" if findings and findings.graded else "-"
    )


def _describe(blunder: Blunder) -> str:
    board = format(blunder.state.board, "compact")
    if blunder.move is None:
        return f"{board}  {blunder.detail}"
    best = list_cells(blunder.best[:3], "or")
    played = f"{blunder.state.next_player} played {blunder.move} ({blunder.detail})"
    return f"{board}  {played}; best {best}"
