"""Watch two agents play."""

from argparse import ArgumentParser, Namespace

from tictactoe.agents.names import HUMAN
from tictactoe.cli.agent_arguments import COMPUTER_HELP, add_seats
from tictactoe.cli.arguments import UsageError, add_moves, as_usage_error, seconds
from tictactoe.cli.interactive import load_agent, new_session
from tictactoe.cli.settings import Settings
from tictactoe.session.controls import DEFAULT_DELAY, Pace
from tictactoe.session.loop import run_in_terminal
from tictactoe.session.match import NewGame
from tictactoe.session.screens.watch import WatchScreen

EXAMPLES = """\
tictactoe watch --x minimax --o mcts --size 4 --delay 0.5
tictactoe watch --x heuristic --o minimax --renderer big --paused"""


def configure(parser: ArgumentParser) -> None:
    add_seats(parser, COMPUTER_HELP)
    add_moves(parser, "start from this position")
    parser.add_argument(
        "--delay",
        type=seconds(allow_zero=True),
        default=DEFAULT_DELAY,
        metavar="S",
        help="seconds between moves (default: %(default)s)",
    )
    parser.add_argument("--paused", action="store_true", help="start paused, to go step by step")


def run(args: Namespace) -> int:
    settings = Settings(args)
    session = new_session(settings)
    x, o = (load_agent(session, settings.computer(seat)) for seat in "xo")
    if HUMAN in (x, o):
        raise UsageError("watch is for two computer agents. To play yourself, use: tictactoe play")
    with as_usage_error():
        match, notice = session.services.new_match(
            NewGame(settings.position(interactive=True), x, o)
        )
    session.open(screen := WatchScreen(session, match, Pace(args.delay, args.paused)))
    screen.say(notice)
    return run_in_terminal(session)
