"""Judge every move of a game against perfect play, and explain each mistake."""

import json
from argparse import ArgumentParser, Namespace

from tictactoe.cli.arguments import add_game, add_json
from tictactoe.cli.games import chosen_game
from tictactoe.cli.settings import Settings
from tictactoe.coach.analysis import analyze
from tictactoe.rendering.reports.analysis import analysis_json, analysis_text
from tictactoe.rendering.reports.records import describe_game
from tictactoe.terminal.progress import Progress

EXAMPLES = """\
tictactoe analyze
tictactoe analyze my-save --json
tictactoe analyze --moves "A1 B1 B2 C3 A2"\
"""


def configure(parser: ArgumentParser) -> None:
    add_game(parser)
    add_json(parser)


def run(args: Namespace) -> int:
    settings = Settings(args)
    game = chosen_game(settings)
    with Progress("moves", len(game.state.history), not args.plain) as progress:
        analysis = analyze(game.state, progress.update)
    if args.json:
        print(json.dumps(analysis_json(analysis, game.outcome)))
        return 0
    players = [f"{game.x} (X) v {game.o} (O)"] if args.moves is None else []
    heading = " · ".join([*players, str(game.state.rules), describe_game(game)])
    scheme = settings.scheme()
    print(analysis_text(analysis, heading, settings.renderer(scheme), scheme))
    return 0
