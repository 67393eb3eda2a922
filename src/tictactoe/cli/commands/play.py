"""Play a game. With no agents given it asks; Enter takes each default."""

from argparse import ArgumentParser, Namespace
from contextlib import suppress

from tictactoe.agents.names import HUMAN
from tictactoe.cli.agent_arguments import add_seats
from tictactoe.cli.arguments import UsageError, add_moves
from tictactoe.cli.interactive import Session
from tictactoe.cli.settings import Settings
from tictactoe.engine import GameError, Player
from tictactoe.session.effects import Start, Step
from tictactoe.session.screen import Screen
from tictactoe.session.screens.setup import TOPICS, SetupScreen
from tictactoe.storage import SaveEntry, StorageError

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
    parser.add_argument("--load", metavar="GAME", help="carry on a save: a name, a file, or last")


def run(args: Namespace) -> int:
    if [args.resume, args.load is not None, args.moves is not None].count(True) > 1:
        raise UsageError("Give only one of --resume, --load and --moves.")
    settings = Settings(args)
    session = Session(settings)
    if args.resume or args.load is not None:
        return session.run(_stored_game(args, session))
    if args.x is None and args.o is None and args.moves is None:
        return session.run(_questions(settings, session))
    x, o = (session.load_agent(name) for name in _seats(settings))
    state = settings.position(interactive=True)
    return session.run(session.opener.start(Start(state, x, o)).stay())


def _seats(settings: Settings) -> tuple[str, str]:
    """A side that no flag or config fills goes to you, or to minimax if you are seated."""
    x, o = settings.get("x"), settings.get("o")
    if x is None:
        x = "minimax" if o is not None and o.lower() == HUMAN and settings.args.o else HUMAN
    if o is None:
        o = "minimax" if x.lower() == HUMAN else HUMAN
    return x, o


def _stored_game(args: Namespace, session: Session) -> Step[Screen]:
    reference = args.load
    if args.resume:
        if (entry := session.folder.newest_unfinished()) is None:
            problems = [entry.problem for entry in session.folder.unfinished.list()]
            raise GameError(
                problems[0]
                if problems
                else "There is no unfinished game. Start one: tictactoe play"
            )
        reference = entry.name
    named = {Player.X: args.x, Player.O: args.o}
    agents = {side: session.load_agent(name) for side, name in named.items() if name is not None}
    return session.opener.load(reference, agents).stay()


def _questions(settings: Settings, session: Session) -> Step[Screen]:
    args = settings.args
    x, o = (session.load_agent(name) for name in _seats(settings))
    side = Player.O if o == HUMAN != x else Player.X
    opponent = x if side is Player.O else o
    answered = {
        "resume": settings.flags_name_a_board,
        "opponent": args.difficulty,
        "level": args.difficulty,
        "first": args.first,
        "board": settings.flags_name_a_board,
    }
    by_minimax = opponent == HUMAN or args.difficulty
    return SetupScreen(
        registry=session.jobs.registry,
        topics=tuple(topic for topic in TOPICS if not answered.get(topic)),
        unfinished=_game_to_offer(session),
        rules=settings.rules(interactive=True),
        two_players=opponent == HUMAN and not args.difficulty,
        level=session.load_agent("minimax") if by_minimax else opponent,
        side=side,
    ).begin()


def _game_to_offer(session: Session) -> SaveEntry | None:
    with suppress(StorageError):  # The warning comes when there is something to write.
        return session.folder.newest_unfinished()
    return None
