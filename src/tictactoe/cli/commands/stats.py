"""Show your record against each opponent, the two-player score, and every
agent's results."""

import json
from argparse import ArgumentParser, Namespace

from tictactoe.cli.arguments import add_json
from tictactoe.cli.games import read_stats
from tictactoe.cli.settings import Settings
from tictactoe.rendering.reports.records import stats_text
from tictactoe.storage.data_folder import DataFolder

EXAMPLES = """\
tictactoe stats
tictactoe stats --json"""


def configure(parser: ArgumentParser) -> None:
    add_json(parser)


def run(args: Namespace) -> int:
    settings = Settings(args)
    stats = read_stats(DataFolder().history, not args.plain)
    print(json.dumps(stats.to_json()) if args.json else stats_text(stats, settings.scheme()))
    return 0
