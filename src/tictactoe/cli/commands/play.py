"""Play a game. With no agents given, it opens the set-up."""

from argparse import ArgumentParser, Namespace

from tictactoe.cli.agent_arguments import add_seats
from tictactoe.cli.arguments import UsageError, add_moves
from tictactoe.cli.interactive import Session
from tictactoe.cli.settings import Settings
from tictactoe.engine import GameError, Player
from tictactoe.session.match import NewGame
from tictactoe.session.screen import Screen

EXAMPLES = """\
tictactoe play
tictactoe play --x human --o minimax --size 3
tictactoe play --x human --o human --size 5 --input-mode arrow
tictactoe play --x casual --o human --misere
tictactoe play --resume"""


def configure(parser: ArgumentParser) -> None:
    add_seats(parser)
    add_moves(parser, "start from this position")
    parser.add_argument("--resume", action="store_true", help="carry on the newest unfinished game")
    parser.add_argument(
        "--load", metavar="GAME", help="carry on a save's name, an id, a file, or last"
    )


def run(args: Namespace) -> int:
    if [args.resume, args.load is not None, args.moves is not None].count(True) > 1:
        raise UsageError("Give only one of --resume, --load and --moves.")
    settings = Settings(args)
    session = Session(settings)
    if args.resume or args.load is not None:
        return session.run(_stored_game(settings, session))
    if args.x is None and args.o is None and args.moves is None:
        return session.run(session.first_screen())
    x, o = session.load_seats()
    state = settings.position(interactive=True)
    return session.run(session.services.start_game(NewGame(state, x, o)))


def _stored_game(settings: Settings, session: Session) -> Screen:
    """Return the screen for the game that `--resume` or `--load` asks for."""
    args, folder = settings.args, session.services.folder
    reference = args.load
    if args.resume:
        if (entry := folder.newest_unfinished()) is None:
            problems = [entry.problem for entry in folder.unfinished.list()]
            raise GameError(
                problems[0]
                if problems
                else "There is no unfinished game. Start one: tictactoe play"
            )
        reference = entry.reference
    named = {Player.X: args.x, Player.O: args.o}
    agents = {side: session.load_agent(name) for side, name in named.items() if name is not None}
    return session.services.load_game(reference, agents, settings.rules(interactive=True))
