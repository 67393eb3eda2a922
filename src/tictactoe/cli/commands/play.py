"""Play a game. With no agents given, it opens the set-up."""

from argparse import ArgumentParser, Namespace

from tictactoe.cli.agent_arguments import add_seats
from tictactoe.cli.arguments import UsageError, add_moves, as_usage_error, whole_number
from tictactoe.cli.games import read_stats
from tictactoe.cli.interactive import first_screen, load_agent, load_seats, new_session
from tictactoe.cli.settings import Settings
from tictactoe.coach.challenges import CHALLENGES, ChallengeProgress
from tictactoe.engine import GameError, Player
from tictactoe.session.loop import run_in_terminal
from tictactoe.session.match import NewGame
from tictactoe.session.screen import Session
from tictactoe.session.screens.challenges import challenge_game

EXAMPLES = """\
tictactoe play
tictactoe play --x human --o minimax --size 3
tictactoe play --x human --o human --size 5 --input-mode arrow
tictactoe play --x casual --o human --misere
tictactoe play --challenge
tictactoe play --resume"""

# What `--challenge` holds when it is given with no number.
_NEXT_CHALLENGE = 0
# A challenge has its own players, board and empty start, so these flags would contradict it.
_SET_BY_A_CHALLENGE = "x", "o", "difficulty", "size", "k", "misere", "first", "moves", "load"


def configure(parser: ArgumentParser) -> None:
    add_seats(parser)
    add_moves(parser, "start from this position")
    parser.add_argument("--resume", action="store_true", help="carry on the newest unfinished game")
    parser.add_argument(
        "--load", metavar="GAME", help="carry on a save's name, an id, a file, or last"
    )
    parser.add_argument(
        "--challenge",
        nargs="?",
        type=whole_number(1, len(CHALLENGES)),
        const=_NEXT_CHALLENGE,
        metavar="N",
        help=f"play the first challenge not yet done, or the Nth of {len(CHALLENGES)}",
    )


def run(args: Namespace) -> int:
    if args.challenge is not None:
        return _play_challenge(args)
    if [args.resume, args.load is not None, args.moves is not None].count(True) > 1:
        raise UsageError("Give only one of --resume, --load and --moves.")
    settings = Settings(args)
    session = new_session(settings)
    if args.resume or args.load is not None:
        _load_game(session, settings)
    elif args.x is None and args.o is None and args.moves is None:
        session.open(first_screen(session, settings))
    else:
        x, o = load_seats(session, settings)
        with as_usage_error():
            session.start_game(NewGame(settings.position(interactive=True), x, o))
    return run_in_terminal(session)


def _play_challenge(args: Namespace) -> int:
    """Play the challenge that `--challenge` asks for, and return the exit status."""
    if args.resume:
        raise UsageError("Give --challenge or --resume, not both. --resume carries on a challenge.")
    for flag in _SET_BY_A_CHALLENGE:
        if (value := getattr(args, flag)) is not None:
            given = f"--no-{flag}" if value is False else f"--{flag}"
            raise UsageError(f"A challenge sets its own board and players, so leave out {given}.")
    settings = Settings(args)
    session = new_session(settings)
    if args.challenge == _NEXT_CHALLENGE:
        stats = read_stats(session.services.folder.history, not args.plain)
        challenge = ChallengeProgress.of(stats.has_feat).next()
    else:
        challenge = CHALLENGES[args.challenge - 1]
    if challenge is None:
        print(f"You have done all {len(CHALLENGES)} challenges.")
        print("To play one again: tictactoe play --challenge N")
        return 0
    session.start_game(challenge_game(challenge, settings.get("early_draw", True)))
    return run_in_terminal(session)


def _load_game(session: Session, settings: Settings) -> None:
    """Open the game that `--resume` or `--load` asks for."""
    args, services = settings.args, session.services
    reference = args.load
    if args.resume:
        if (entry := services.newest_unfinished()) is None:
            nothing = "There is no unfinished game. Start one: tictactoe play"
            raise GameError("\n".join(services.warnings.all()) or nothing)
        reference = entry.reference
    named = {Player.X: args.x, Player.O: args.o}
    agents = {side: load_agent(session, name) for side, name in named.items() if name is not None}
    session.show_match(*services.load_match(reference, agents, settings.rules(interactive=True)))
