"""Grade agents against the solver: in every 3x3 position, or a sample of larger
ones, and in whole games from the empty board."""

import json
from argparse import ArgumentParser, Namespace

from tictactoe.arena.audit import DEFAULT_TRIES, AuditPlan, audit_all
from tictactoe.arena.audit_result import Audit, Grade
from tictactoe.arena.entrants import enter
from tictactoe.arena.referee import Conditions
from tictactoe.arena.sample import SOLVED_SAMPLE, UNSOLVED_SAMPLE
from tictactoe.cli.agent_arguments import (
    COMPUTER_HELP,
    add_agent_options,
    add_arena_flags,
    chosen_format,
    expand_patterns,
    folders_left_out,
    registry_for,
)
from tictactoe.cli.arguments import one_of, whole_number
from tictactoe.cli.monitor import STEPS_AN_AUDIT, Monitor
from tictactoe.cli.settings import Settings
from tictactoe.reports.audit import audit_blocks, audit_row, class_blocks
from tictactoe.reports.document import as_csv, as_markdown, as_text
from tictactoe.terminal.streams import FAILED, INTERRUPTED, WRONG_ARGUMENT, print_error

EXAMPLES = """\
tictactoe audit bot.py --move-timeout 5 --tries 2
tictactoe audit numbers/ai.py:best_move --bot-board flat --bot-marks 1,-1,0
tictactoe audit submissions/* --format csv --jobs 2
tictactoe audit mcts --size 4 --positions 20 --seed 1"""

# Plain minimax on lists can take half of this time over the empty board.
HANG_LIMIT_SECONDS = 60


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    parser.usage = "%(prog)s AGENT... [options]"
    add("agents", nargs="+", metavar="AGENT", help=COMPUTER_HELP)
    add_agent_options(parser)
    sample = (
        f"positions to sample above 3x3 (default: {SOLVED_SAMPLE}; above 5x5, {UNSOLVED_SAMPLE})"
    )
    add("--positions", type=whole_number(1), metavar="N", help=sample)
    tries = "times to ask an agent whose answers vary (default: %(default)s)"
    add("--tries", type=whole_number(1), default=DEFAULT_TRIES, metavar="N", help=tries)
    require = "perfect or unbeaten: exit with status 1 unless every agent is"
    add("--require", type=one_of((Grade.PERFECT, Grade.UNBEATEN)), metavar="GRADE", help=require)
    add_arena_flags(parser)
    parser.description = (
        f"{parser.description} With several agents or\n--require, and no --move-timeout, a bot "
        f"that takes {HANG_LIMIT_SECONDS} s over a move is given up."
    )


def run(args: Namespace) -> int:
    settings = Settings(args)
    registry = registry_for(settings)
    entrants = enter(expand_patterns(args.agents), registry, registry.bot_form, as_typed=False)
    is_class = len(entrants) > 1
    if left_out := folders_left_out([entrant.name for entrant in entrants]):
        print_error(
            f"No such file, and so no row, for {', '.join(left_out)}. "
            "To give every folder a row, put the pattern in quotes."
        )
    conditions = Conditions(settings.rules(), settings.seed, move_timeout=args.move_timeout)
    hang_limit = HANG_LIMIT_SECONDS if is_class or args.require else None
    plan = AuditPlan(conditions, args.positions, args.tries, hang_limit)
    monitor = Monitor(not args.plain)
    with monitor.counting("steps", STEPS_AN_AUDIT * len(entrants)):
        audits = audit_all(entrants, plan, args.jobs, monitor)

    finished = [audit for audit in audits if not audit.is_interrupted]
    # In a class, an audit that was cut short would pass for the student's error.
    shown = finished if is_class else audits
    if shown and (report := _report(shown, len(entrants), settings)):
        print(report, flush=True)
    if len(finished) < len(entrants):
        print_error(f"{monitor.interruption()} Finished: {len(finished)} of {len(entrants)}.")
        return INTERRUPTED
    if not is_class and audits[0].error:
        print_error(audits[0].error)
        return FAILED if args.require or audits[0].dropped_in.positions else WRONG_ARGUMENT
    if args.require:
        below = [each.entrant.label for each in audits if not each.grade.meets(args.require)]
        if below:
            print_error(f"Not {args.require}: {', '.join(below)}")
            return FAILED
    return 0


def _report(audits: list[Audit], entered: int, settings: Settings) -> str:
    form, is_class = chosen_format(settings.args), entered > 1
    if form == "json":
        return "\n".join(json.dumps(audit.to_dict()) for audit in audits)
    if form == "csv":
        return as_csv([audit_row(audit) for audit in audits])
    if not is_class and not audits[0].dropped_in.positions:
        return ""  # There is only the error, which goes to stderr.
    blocks = class_blocks(audits, entered) if is_class else audit_blocks(audits[0])
    return as_markdown(blocks) if form == "markdown" else as_text(blocks, settings.scheme())
