"""Show whether you are improving, your record against each opponent, and every
agent's results. --size, --k and --misere pick out one kind of board."""

import json
from argparse import ArgumentParser, Namespace

from tictactoe.cli.arguments import add_json
from tictactoe.cli.games import chosen_boards, open_folder, read_stats
from tictactoe.cli.settings import Settings
from tictactoe.reports.document import as_text
from tictactoe.reports.stats import stats_blocks, stats_json
from tictactoe.session.trainer import Trainer
from tictactoe.session.warnings import StorageWarnings
from tictactoe.terminal.streams import print_error

EXAMPLES = """\
tictactoe stats
tictactoe stats --size 5 --json"""


def configure(parser: ArgumentParser) -> None:
    add_json(parser)


def run(args: Namespace) -> int:
    settings, folder, warnings = Settings(args), open_folder(), StorageWarnings()
    boards, trainer = chosen_boards(settings), Trainer(folder, warnings)
    stats = read_stats(folder.history, not args.plain).only(boards)
    learning = trainer.learning(boards)
    for message in warnings.all():
        print_error(message)
    if args.json:
        print(json.dumps(stats_json(stats, learning)))
    else:
        print(as_text(stats_blocks(stats, learning), settings.scheme()))
    return 0
