"""Play many games between agents and report the results. One seed gives the
same games on any machine, whatever --jobs is."""

import json
from argparse import ArgumentParser, Namespace
from contextlib import ExitStack, closing
from itertools import permutations
from pathlib import Path

from tictactoe.agents import AgentError, AgentRegistry
from tictactoe.arena.entrants import Entrant, enter
from tictactoe.arena.referee import HANG_LIMIT_SECONDS, Conditions, settled
from tictactoe.arena.results import TournamentResult
from tictactoe.arena.tournament import play_tournament
from tictactoe.cli.agent_arguments import (
    COMPUTER_HELP,
    add_arena_flags,
    add_seats,
    chosen_format,
    expand_patterns,
    registry_for,
)
from tictactoe.cli.arguments import UsageError, whole_number
from tictactoe.cli.monitor import Monitor
from tictactoe.cli.recorder import GamesFile, Recorder
from tictactoe.cli.settings import Settings
from tictactoe.reports.document import as_csv, as_markdown, as_text
from tictactoe.reports.tournament import tournament_blocks, tournament_rows
from tictactoe.storage.data_folder import DataFolder
from tictactoe.terminal.streams import FAILED, INTERRUPTED, print_error

EXAMPLES = """\
tictactoe tournament --x minimax --o heuristic --games 100
tictactoe tournament --x bot.py --o casual --swap --move-timeout 5
tictactoe tournament --agents random heuristic mcts --games 10 --jobs 2
tictactoe tournament --x casual --o minimax --size 4 --openings 2 --json"""


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add_seats(parser, COMPUTER_HELP)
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
    add("--skip-broken", action="store_true", help="leave out agents that cannot be loaded")
    add("--no-record", action="store_true", help="keep the games out of the history")
    add("--games-out", type=Path, metavar="FILE", help="write one JSON line a game")
    add("--restart", action="store_true", help="give your bots a new process for every game")
    add_arena_flags(parser, "default: 1")


def run(args: Namespace) -> int:
    settings = Settings(args)
    conditions = Conditions(
        settings.rules(),
        settings.seed,
        args.openings,
        args.move_timeout,
        HANG_LIMIT_SECONDS,
        args.restart,
    )
    if args.openings >= conditions.rules.size**2:
        raise UsageError(
            f"--openings must be less than the {conditions.rules.size**2} cells of the board."
        )
    entrants = _entrants(settings)
    _note_configured(entrants, args)
    monitor = Monitor(not args.plain)
    entrants, errors = _load(entrants, conditions, monitor, args.skip_broken)
    both_seats = args.agents or args.swap or args.openings
    pairings = list(permutations(entrants, 2)) if both_seats else [(entrants[0], entrants[1])]

    with ExitStack() as stack:
        games_file, history = None, DataFolder().history
        if args.games_out:
            games_file = GamesFile(args.games_out, conditions.seed, history.path)
            stack.enter_context(closing(games_file))
        recorder = Recorder(
            pairings, conditions.rules, None if args.no_record else history, games_file
        )
        stack.enter_context(monitor.counting("games", args.games * len(pairings)))
        result = play_tournament(
            pairings, args.games, conditions, args.jobs or 1, monitor, recorder.record
        )
    result.skipped = errors
    interruption = monitor.interruption()
    print(_report(result, settings), flush=True)
    if result.interrupted:
        print_error(interruption)
        return INTERRUPTED
    is_idle = any(each.forfeits and not each.has_moved for each in result.ranking())
    return FAILED if recorder.has_failed or is_idle else 0


def _entrants(settings: Settings) -> list[Entrant]:
    args, registry = settings.args, registry_for(settings)
    if args.agents and (args.x or args.o):
        raise UsageError("Give --agents, or --x and --o, but not both.")
    if args.agents:
        agents = expand_patterns(args.agents)
        if len(agents) < 2 or len(set(agents)) < len(agents):
            raise UsageError("--agents takes two or more agents, each once; NAME= tells two apart.")
        return enter(agents, registry, registry.bot_form)
    if not (args.x or args.o or settings.config.keys() & {"x", "o"}):
        raise UsageError("Name the agents: --x AGENT --o AGENT, or --agents AGENT AGENT ...")
    x, o = (settings.computer(seat) for seat in "xo")
    entrants = enter([x] if x == o else [x, o], registry, registry.bot_form)
    return [entrants[0], entrants[-1]]


def _note_configured(entrants: list[Entrant], args: Namespace) -> None:
    """Say where the config has changed an agent, or the report could show "minimax" losing."""
    defaults = AgentRegistry()
    for entrant in dict.fromkeys(entrants):
        is_bare = entrant.name.startswith(f"{entrant.label}:") and entrant.label in defaults.names()
        if is_bare and not args.difficulty and entrant.name != defaults.resolve(entrant.label):
            print_error(f"{entrant.label} plays as {entrant.name}, as the config says.")


def _load(
    entrants: list[Entrant], conditions: Conditions, monitor: Monitor, skip: bool
) -> tuple[list[Entrant], dict[Entrant, str]]:
    """Return the entrants that can play and the error of each to `skip`, or raise every error."""
    ready, errors = {}, {}
    try:
        with monitor.counting("agents loaded", len(entrants)):
            for entrant in dict.fromkeys(entrants):
                try:
                    ready[entrant] = settled(entrant, conditions, monitor)
                except AgentError as error:
                    errors[entrant] = str(error)
                monitor.advance(1)
    except KeyboardInterrupt:
        print_error(monitor.interruption())
        raise
    lines = list(errors.values())
    if sum(entrant not in errors for entrant in entrants) < 2:
        if skip:
            lines.append("That leaves fewer than two agents.")
        raise UsageError("\n".join(lines))
    if errors and not skip:
        raise UsageError("\n".join([*lines, "To play the rest, add --skip-broken."]))
    for entrant in ready.values():
        if entrant.call and entrant.call.failure:
            print_error(f"{entrant.label}: {entrant.call.failure}")
    for entrant, cause in errors.items():
        print_error(f"Skipping {entrant.label}. {cause}")
    return [ready[entrant] for entrant in entrants if entrant in ready], errors


def _report(result: TournamentResult, settings: Settings) -> str:
    match chosen_format(settings.args):
        case "json":
            return json.dumps(result.to_dict())
        case "csv":
            return as_csv(tournament_rows(result))
        case "markdown":
            return as_markdown(tournament_blocks(result, settings.config))
    return as_text(tournament_blocks(result, settings.config), settings.scheme())
