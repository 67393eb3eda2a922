"""Retry the positions where you blundered, most repeated first.
After those, or with none on record, it sets "win in N" puzzles."""

from argparse import ArgumentParser, Namespace
from collections import deque

from tictactoe.cli.interactive import Session
from tictactoe.cli.settings import Settings
from tictactoe.coach.exercises import Exercise, own_mistakes
from tictactoe.session.screens.practice import PracticeScreen
from tictactoe.storage import StorageError
from tictactoe.storage.history import History
from tictactoe.terminal.progress import Progress
from tictactoe.terminal.streams import print_error

EXAMPLES = """\
tictactoe practice
tictactoe practice --puzzles --size 5"""

_GAMES_SEARCHED = 500


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("--puzzles", action="store_true", help="go straight to the puzzles")


def run(args: Namespace) -> int:
    settings = Settings(args)
    session = Session(settings)
    mistakes = [] if args.puzzles else _mistakes(settings, session.folder.history)
    return session.run(PracticeScreen(rules=settings.rules(), exercises=tuple(mistakes)).stay())


def _mistakes(settings: Settings, history: History) -> list[Exercise]:
    """From the latest games: on the board that the flags name, or on any if they name none."""
    args, variant = settings.args, settings.rules().variant
    any_board = not settings.flags_name_a_board
    records = (
        record for record in history.human_games() if any_board or record.rules.variant == variant
    )
    try:
        games = [record.to_game() for record in deque(records, maxlen=_GAMES_SEARCHED)]
    except StorageError as error:
        print_error(f"{error} Going on to the puzzles.")
        return []
    with Progress("games", len(games), not args.plain) as progress:
        return own_mistakes([(game.state, game.humans) for game in games], progress.update)
