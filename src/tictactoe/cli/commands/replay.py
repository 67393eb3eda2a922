"""Step through a game with the coach, and try other moves.
Without a terminal it prints every position."""

import sys
from argparse import ArgumentParser, Namespace

from tictactoe.cli.arguments import add_game
from tictactoe.cli.games import chosen_game
from tictactoe.cli.interactive import new_session
from tictactoe.cli.settings import Settings
from tictactoe.session.loop import run_in_terminal
from tictactoe.session.screens.replay import ReplayScreen

EXAMPLES = """\
tictactoe replay
tictactoe replay my-save --renderer big
tictactoe replay --moves "A1 B1 B2 C3 A2"\
"""


def configure(parser: ArgumentParser) -> None:
    add_game(parser)


def run(args: Namespace) -> int:
    settings = Settings(args)
    session = new_session(settings)
    screen = ReplayScreen(session, chosen_game(settings, session.services.folder))
    session.open(screen)
    if sys.stdin.isatty() and sys.stdout.isatty():
        return run_in_terminal(session)
    print(screen.describe().lstrip("\n"))
    *_, screen.at.study.analysis = screen.at.study.analyze()
    for ply in range(1, screen.at.length + 1):
        screen.at.go_to(ply)
        print(screen.describe())
    return 0
