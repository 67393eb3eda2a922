"""List your past games, newest first. Each id opens in analyze and replay.
--size, --k and --misere pick out one kind of board."""

import json
from argparse import ArgumentParser, Namespace

from tictactoe.cli.arguments import add_json, whole_number
from tictactoe.cli.games import chosen_boards, open_folder
from tictactoe.cli.settings import Settings
from tictactoe.reports.document import as_text
from tictactoe.reports.history import history_blocks, history_json
from tictactoe.terminal.streams import print_error

EXAMPLES = """\
tictactoe history
tictactoe history --limit 5 --size 3 --json"""

_MOST_GAMES = 10**9


def configure(parser: ArgumentParser) -> None:
    """Add this command's own arguments to its parser."""
    limit, about = whole_number(1, _MOST_GAMES), "how many games to list (default: %(default)s)"
    parser.add_argument("--limit", type=limit, default=20, metavar="N", help=about)
    add_json(parser)


def run(args: Namespace) -> int:
    """List the latest games, and return the exit status."""
    settings = Settings(args)
    boards, history = chosen_boards(settings), open_folder().history
    games = history.latest(args.limit, lambda record: boards.allows(record.rules), print_error)
    if args.json:
        print(json.dumps(history_json(games)))
    else:
        print(as_text(history_blocks(games), settings.scheme()))
    return 0
