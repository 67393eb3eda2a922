"""Watch two agents play."""

from argparse import ArgumentParser, Namespace

from tictactoe.agents.names import HUMAN
from tictactoe.cli.agent_arguments import COMPUTER_HELP, add_seats
from tictactoe.cli.arguments import UsageError, add_moves, seconds
from tictactoe.cli.interactive import Session
from tictactoe.cli.settings import Settings
from tictactoe.session.controls import DEFAULT_DELAY, Pace
from tictactoe.session.match import NewGame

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
    session = Session(settings, Pace(args.delay, args.paused))
    x, o = (session.load_agent(settings.computer(seat)) for seat in "xo")
    if HUMAN in (x, o):
        raise UsageError("watch is for two computer agents. To play yourself, use: tictactoe play")
    state = settings.position(interactive=True)
    return session.run(session.services.start_game(NewGame(state, x, o)))
