"""Play many games between agents and report the results. One seed gives the
same games on any machine, whatever --jobs is."""

import json
from argparse import ArgumentParser, Namespace
from itertools import permutations

from tictactoe.arena.referee import Batch, Conditions
from tictactoe.arena.results import Entrant, PairingResult, TournamentResult
from tictactoe.arena.tournament import check_entrant, run_tournament
from tictactoe.cli.agent_arguments import add_seats, registry_for
from tictactoe.cli.arguments import (
    UsageError,
    add_json,
    add_move_timeout,
    as_usage_error,
    one_of,
    whole_number,
)
from tictactoe.cli.recorder import Recorder
from tictactoe.cli.settings import Settings
from tictactoe.rendering.reports import tournament as reports
from tictactoe.storage.data_folder import DataFolder
from tictactoe.terminal.progress import Progress
from tictactoe.terminal.status import INTERRUPTED

EXAMPLES = """\
tictactoe tournament --x minimax --o heuristic --games 100
tictactoe tournament --x bot.py:MyBot --o casual --swap --move-timeout 5
tictactoe tournament --agents random heuristic mcts minimax --jobs 2
tictactoe tournament --x casual --o minimax --size 4 --openings 2 --json"""

_FORMATS = ("table", "json", "csv", "markdown")
_MOST_JOBS = 256


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add_seats(parser)
    add("--swap", action="store_true", help="also play the reversed pairing")
    add("--agents", nargs="+", metavar="AGENT", help="a round robin, from both seats")
    add(
        "--games",
        type=whole_number(1),
        default=100,
        metavar="N",
        help="games for each pairing of seats (default: 100)",
    )
    add(
        "--openings",
        type=whole_number(0),
        default=0,
        metavar="N",
        help="begin with N random plies, each opening played from both seats",
    )
    add("--jobs", type=whole_number(1, _MOST_JOBS), default=1, metavar="N", help="processes to use")
    add_move_timeout(parser)
    add("--no-record", action="store_true", help="keep the games out of the history")
    add(
        "--format", type=one_of(_FORMATS), default="table", metavar="NAME", help=", ".join(_FORMATS)
    )
    add_json(parser)


def run(args: Namespace) -> int:
    settings = Settings(args)
    conditions = Conditions(settings.rules(), settings.seed, args.openings, args.move_timeout)
    if args.openings >= conditions.rules.size**2:
        raise UsageError(
            f"--openings must be less than the {conditions.rules.size**2} cells of the board."
        )
    pairings = _pairings(settings)
    recorder = None if args.no_record else Recorder(DataFolder().history, conditions.rules)
    played = 0

    with Progress("games", args.games * len(pairings), not args.plain) as progress:

        def on_batch(pairing: PairingResult, batch: Batch) -> None:
            nonlocal played
            played += len(batch.games)
            progress.update(played)
            if recorder:
                recorder.record(pairing, batch)

        wait = recorder.wait if recorder else lambda: None
        result = run_tournament(pairings, args.games, conditions, args.jobs, on_batch, wait)
    print(_report(result, settings))
    return INTERRUPTED if result.interrupted else 0


def _pairings(settings: Settings) -> list[tuple[Entrant, Entrant]]:
    args, registry = settings.args, registry_for(settings)
    if args.agents and (args.x or args.o):
        raise UsageError("Give --agents, or --x and --o, but not both.")
    if not args.agents and not (args.x or args.o or settings.config.keys() & {"x", "o"}):
        raise UsageError("Name the agents: --x AGENT --o AGENT, or --agents AGENT AGENT ...")
    labels = args.agents or [settings.computer(seat) for seat in "xo"]
    with as_usage_error():
        entrants = [Entrant(label, registry.resolve(label)) for label in labels]
        for name in dict.fromkeys(entrant.name for entrant in entrants):
            check_entrant(name)
    if args.agents and (len(labels) < 2 or len(set(labels)) < len(labels)):
        raise UsageError("--agents takes two or more agents, each once.")
    both_seats = args.agents or args.swap or args.openings
    return list(permutations(entrants, 2)) if both_seats else [(entrants[0], entrants[1])]


def _report(result: TournamentResult, settings: Settings) -> str:
    match "json" if settings.args.json else settings.args.format:
        case "json":
            return json.dumps(reports.tournament_json(result))
        case "csv":
            return reports.tournament_csv(result)
        case "markdown":
            return reports.tournament_markdown(result)
    return reports.tournament_text(result, settings.scheme())
