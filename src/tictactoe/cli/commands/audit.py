"""Ask an agent for its move in every 3x3 position, or in a sample of larger
ones, and grade it against the solver."""

import json
from argparse import ArgumentParser, Namespace

from tictactoe.arena.audit import audit
from tictactoe.arena.referee import Conditions
from tictactoe.arena.tournament import check_entrant
from tictactoe.cli.agent_arguments import AGENT_HELP, add_difficulty, registry_for
from tictactoe.cli.arguments import add_json, add_move_timeout, as_usage_error, whole_number
from tictactoe.cli.settings import Settings
from tictactoe.rendering.reports.audit import audit_json, audit_text
from tictactoe.search.solver import LARGEST_SOLVED_SIZE
from tictactoe.terminal.progress import Progress

EXAMPLES = """\
tictactoe audit heuristic
tictactoe audit bot.py:MyBot --move-timeout 5 --tries 2
tictactoe audit mcts --size 4 --positions 100 --seed 1"""

_SOLVED_SAMPLE, _UNSOLVED_SAMPLE = 300, 30


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    parser.usage = "%(prog)s AGENT [options]"
    add("agent", metavar="AGENT", help=AGENT_HELP.removeprefix("human, "))
    add_difficulty(parser)
    sample = (
        f"positions to sample above 3x3 (default: {_SOLVED_SAMPLE}; above 5x5, {_UNSOLVED_SAMPLE})"
    )
    add("--positions", type=whole_number(1), metavar="N", help=sample)
    tries = "times to ask an agent whose answers vary (default: 5)"
    add("--tries", type=whole_number(1), default=5, metavar="N", help=tries)
    add_move_timeout(parser)
    add_json(parser)


def run(args: Namespace) -> int:
    settings = Settings(args)
    conditions = Conditions(settings.rules(), settings.seed, move_timeout=args.move_timeout)
    with as_usage_error():
        check_entrant(name := registry_for(settings).resolve(args.agent))
    usual = _SOLVED_SAMPLE if conditions.rules.size <= LARGEST_SOLVED_SIZE else _UNSOLVED_SAMPLE
    with Progress("steps", 1, not args.plain) as progress:
        report = audit(name, conditions, args.positions or usual, args.tries, progress.update)
    print(json.dumps(audit_json(report)) if args.json else audit_text(report, settings.scheme()))
    return 0
