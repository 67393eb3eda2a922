"""List saved and unfinished games, or delete one."""

import json
from argparse import ArgumentParser, Namespace

from tictactoe.cli.arguments import UsageError, add_json, one_of
from tictactoe.cli.games import open_folder
from tictactoe.cli.settings import Settings
from tictactoe.plaintext import printable
from tictactoe.reports.document import as_text
from tictactoe.reports.saves import saves_blocks, saves_json
from tictactoe.terminal.streams import print_error

EXAMPLES = """\
tictactoe saves
tictactoe saves delete my-save"""


def configure(parser: ArgumentParser) -> None:
    """Add this command's own arguments to its parser."""
    parser.usage = "%(prog)s [list | delete NAME] [options]"
    actions = one_of(("list", "delete"))
    parser.add_argument(
        "action", nargs="?", type=actions, metavar="ACTION", help="list (the default) or delete"
    )
    parser.add_argument(
        "name", nargs="?", metavar="NAME", help="the save, or the unfinished game's id"
    )
    add_json(parser)


def run(args: Namespace) -> int:
    """List the saves or delete one, and return the exit status."""
    settings, folder = Settings(args), open_folder()
    if (args.action == "delete") != (args.name is not None):
        raise UsageError("Use `tictactoe saves` to list, or `tictactoe saves delete NAME`.")
    if args.name is not None:
        folder.delete(args.name)
        message = f"Deleted '{printable(args.name)}'."
        print(json.dumps({"deleted": args.name}) if args.json else message)
        return 0
    entries = folder.entries()
    for entry in entries:
        if entry.problem:
            print_error(entry.problem)
    if args.json:
        print(json.dumps(saves_json(entries)))
    else:
        print(as_text(saves_blocks(entries), settings.scheme()))
    return 0
