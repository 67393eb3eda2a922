"""Judge every move of a game against perfect play, and explain each mistake."""

import json
from argparse import ArgumentParser, Namespace

from tictactoe.cli.arguments import add_game, add_json, one_of
from tictactoe.cli.games import chosen_game
from tictactoe.cli.settings import Settings
from tictactoe.coach.analysis import analyze_in_steps
from tictactoe.reports.analyze import analysis_blocks, analysis_sgf
from tictactoe.reports.document import as_text
from tictactoe.reports.history import describe_game, usual_name
from tictactoe.terminal.progress import ProgressBar

_FORMATS = ("table", "json", "sgf")
EXAMPLES = """\
tictactoe analyze
tictactoe analyze my-save --json
tictactoe analyze --format sgf
tictactoe analyze games.jsonl 7
tictactoe analyze --moves "A1 B1 B2 C3 A2"\
"""


def configure(parser: ArgumentParser) -> None:
    add_game(parser)
    formats = one_of(_FORMATS)
    parser.add_argument("--format", type=formats, metavar="NAME", help=", ".join(_FORMATS))
    add_json(parser)


def run(args: Namespace) -> int:
    settings = Settings(args)
    game = chosen_game(settings)
    with ProgressBar("moves", len(game.state.history), not args.plain) as progress:
        for analysis in analyze_in_steps(
            game.state, opening_plies=game.opening_plies, humans=game.humans
        ):
            progress.update(len(analysis.moves))
    if args.json or args.format == "json":
        print(json.dumps(analysis.to_dict() | {"outcome": game.outcome}))
        return 0
    if args.format == "sgf":
        print(analysis_sgf(analysis, game))
        return 0
    players = [f"{usual_name(game.x)} (X) v {usual_name(game.o)} (O)"] if args.moves is None else []
    heading = " · ".join([*players, str(game.state.rules), describe_game(game)])
    scheme = settings.scheme()
    print(as_text(analysis_blocks(analysis, heading), scheme, settings.renderer(scheme)))
    return 0
