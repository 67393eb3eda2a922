"""The arguments that `tournament` and `audit` share."""

import glob
import os
from argparse import ArgumentParser, Namespace
from collections.abc import Iterable

from tictactoe.agents.names import parse_bot
from tictactoe.cli.arguments import add_json, add_move_timeout, one_of, whole_number

_FORMATS = ("table", "json", "csv", "markdown")
_MOST_JOBS = 256


def add_arena_flags(parser: ArgumentParser) -> None:
    """`--jobs`, `--move-timeout`, `--format` and `--json`."""
    add = parser.add_argument
    add("--jobs", type=whole_number(1, _MOST_JOBS), default=1, metavar="N", help="processes to use")
    add_move_timeout(parser)
    formats = ", ".join(_FORMATS)
    add("--format", type=one_of(_FORMATS), default="table", metavar="NAME", help=formats)
    add_json(parser)


def chosen_format(args: Namespace) -> str:
    """`--json` beats `--format`."""
    return "json" if args.json else str(args.format)


def expand_patterns(agents: Iterable[str]) -> list[str]:
    """Match `*/bot.py:Name` to files, as a shell cannot with `:Name` on it, nor Windows at all."""
    expanded = []
    for agent in agents:
        bot, paths = parse_bot(agent), []
        if bot and bot.is_file and not os.path.exists(bot.source):  # noqa: PTH110 - It never raises.
            paths = [path + agent[len(bot.source) :] for path in glob.glob(bot.source)]  # noqa: PTH207
        expanded += sorted(paths) or [agent]
    return expanded
