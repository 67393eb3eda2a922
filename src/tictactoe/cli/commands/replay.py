"""Step through a game, with the coach's comments.
Without a terminal it prints every position."""

import sys
from argparse import ArgumentParser, Namespace
from dataclasses import replace

from tictactoe.cli.arguments import add_game
from tictactoe.cli.games import chosen_game
from tictactoe.cli.interactive import Session
from tictactoe.cli.settings import Settings
from tictactoe.coach.analysis import analyze_in_steps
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
    session = Session(settings)
    screen = ReplayScreen(game=chosen_game(settings), settings=session.view_settings())
    if sys.stdin.isatty() and sys.stdout.isatty():
        return session.run(screen)
    print(screen.describe().lstrip("\n"))
    game = screen.game
    *_, analysis = analyze_in_steps(
        game.state, opening_plies=game.opening_plies, humans=game.humans
    )
    for ply in range(1, screen.length + 1):
        print(replace(screen, analysis=analysis, chosen=ply).describe())
    return 0
