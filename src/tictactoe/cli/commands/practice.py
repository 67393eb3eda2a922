"""Retry the positions where you blundered. Each returns at growing intervals
until you have it. With none due, it sets puzzles on the boards that you play."""

from argparse import ArgumentParser, Namespace

from tictactoe.cli.games import chosen_boards
from tictactoe.cli.interactive import new_session
from tictactoe.cli.settings import Settings
from tictactoe.session.loop import run_in_terminal
from tictactoe.session.screens.practice import PracticeScreen

EXAMPLES = """\
tictactoe practice
tictactoe practice --puzzles --size 5"""


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("--puzzles", action="store_true", help="go straight to the puzzles")


def run(args: Namespace) -> int:
    settings = Settings(args)
    session = new_session(settings)
    session.open(PracticeScreen(session, settings.rules(), chosen_boards(settings), args.puzzles))
    return run_in_terminal(session)
