"""Grade agents against the solver: in every 3x3 position, or a sample of larger
ones, and in whole games from the empty board."""

import json
import math
import os
from argparse import ArgumentParser, Namespace
from collections.abc import Iterable

from tictactoe.arena.audit import DEFAULT_TRIES, AuditPlan, audit_all
from tictactoe.arena.audit_result import Audit, Grade
from tictactoe.arena.entrants import Entrant, enter
from tictactoe.arena.observer import Observer
from tictactoe.arena.referee import HANG_LIMIT_SECONDS, Conditions, settled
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
from tictactoe.cli.arguments import as_usage_error, one_of, whole_number
from tictactoe.cli.monitor import STEPS_AN_AUDIT, Monitor
from tictactoe.cli.settings import Settings
from tictactoe.engine.player import SIDES
from tictactoe.reports.audit import (
    audit_blocks,
    audit_row,
    class_feedback,
    class_heading,
    class_table,
)
from tictactoe.reports.document import Block, as_csv, as_markdown, as_text
from tictactoe.terminal.streams import FAILED, INTERRUPTED, print_error

EXAMPLES = """\
tictactoe audit bot.py --move-timeout 5 --tries 2
tictactoe audit numbers/ai.py --side o
tictactoe audit submissions/* --format csv
tictactoe audit casual --size 4 --positions 20 --seed 1"""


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
    add("--side", type=one_of(("x", "o")), metavar="x|o", help="grade that side alone")
    add_arena_flags(parser, "default: every core")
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
    if not is_class and not entrants[0].is_users_own:
        with as_usage_error():
            settled(entrants[0], Conditions(settings.rules(), 0), Observer())
    hang_limit = HANG_LIMIT_SECONDS if is_class or args.require else math.inf
    conditions = Conditions(settings.rules(), settings.seed, 0, args.move_timeout, hang_limit)
    sides = [side for side in SIDES if args.side in (None, side.lower())]
    plan = AuditPlan(conditions, args.positions, args.tries, sides)
    monitor, audits = Monitor(not args.plain, show_prints=not is_class), list[Audit]()
    report = _Report(entrants, settings, monitor)
    with monitor.counting("steps", STEPS_AN_AUDIT * len(entrants)):
        for audit in audit_all(entrants, plan, args.jobs or _cores(), monitor):
            # In a class, an audit that was cut short would pass for the student's error.
            if not (is_class and audit.is_interrupted):
                report.add(audit)
            audits += [] if audit.is_interrupted else [audit]
    report.finish()
    if len(audits) < len(entrants):
        print_error(f"{monitor.interruption()} Finished: {len(audits)} of {len(entrants)}.")
        return INTERRUPTED
    errors = [each for each in audits if each.error]
    if errors:
        names = ", ".join(each.entrant.label for each in errors)
        print_error(f"Could not grade: {names}" if is_class else errors[0].error)
    below = [each for each in audits if args.require and not each.grade.meets(args.require)]
    if below and (is_class or not errors):
        print_error(f"Not {args.require}: {', '.join(each.entrant.label for each in below)}")
    return FAILED if errors or below else 0


def _cores() -> int:
    usable = os.sched_getaffinity(0) if hasattr(os, "sched_getaffinity") else ()
    return len(usable) or os.cpu_count() or 1


class _Report:
    """Prints each audit's row as it comes, and a class's feedback at the end."""

    def __init__(self, entrants: list[Entrant], settings: Settings, monitor: Monitor) -> None:
        self._form, self._scheme = chosen_format(settings.args), settings.scheme()
        self._config = settings.config
        self._entrants = entrants
        self._monitor = monitor
        self._audits: list[Audit] = []

    def add(self, audit: Audit) -> None:
        is_first = not self._audits
        self._audits.append(audit)
        if self._form == "json":
            self._monitor.report(json.dumps(audit.to_dict()))
        elif self._form == "csv":
            self._monitor.report(as_csv([audit_row(audit)], with_header=is_first))
        elif len(self._entrants) > 1:
            labels = [entrant.label for entrant in self._entrants]
            if is_first:
                self._monitor.report(self._written([class_heading(audit, len(labels))]) + "\n")
            table = self._written([class_table(audit, labels)])
            self._monitor.report(table if is_first else table.rpartition("\n")[2])
        elif audit.dropped_in.positions:  # Otherwise there is only the error, which goes to stderr.
            self._monitor.report(self._written(audit_blocks(audit, self._config)))

    def finish(self) -> None:
        if self._audits and len(self._entrants) > 1 and self._form in ("table", "markdown"):
            self._monitor.report("\n" + self._written(class_feedback(self._audits, self._config)))

    def _written(self, blocks: Iterable[Block]) -> str:
        return as_markdown(blocks) if self._form == "markdown" else as_text(blocks, self._scheme)
