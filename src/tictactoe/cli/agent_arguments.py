"""The arguments that name agents, and those that `tournament` and `audit` share."""

import argparse
import glob
import os
from argparse import ArgumentParser, Namespace
from collections.abc import Iterable

from tictactoe.agents import AgentRegistry, Difficulty
from tictactoe.agents.registry import AGENTS
from tictactoe.bots.names import parse_bot
from tictactoe.cli.arguments import add_json, add_move_timeout, one_of, whole_number
from tictactoe.cli.settings import Settings

DIFFICULTIES = tuple(map(str, Difficulty))
AGENT_HELP = (
    f"{', '.join(kind.usage for kind in AGENTS)}, or your own: bot.py[:Name][:key=value,...]. "
    "NAME=AGENT renames one"
)
COMPUTER_HELP = AGENT_HELP.removeprefix("human, ")


def add_seats(parser: argparse.ArgumentParser, agents: str = AGENT_HELP) -> None:
    """Add `--x`, `--o` and `--difficulty`. `agents` is the list of agents for the help."""
    parser.add_argument("--x", "--x-agent", metavar="AGENT", help=f"who plays X: {agents}")
    parser.add_argument("--o", "--o-agent", metavar="AGENT", help="who plays O")
    add_difficulty(parser)


def add_difficulty(parser: argparse.ArgumentParser) -> None:
    """Add `--difficulty`."""
    about = "easy, medium or hard, for a minimax that names none"
    parser.add_argument("--difficulty", type=one_of(DIFFICULTIES), metavar="LEVEL", help=about)


def registry_for(settings: Settings) -> AgentRegistry:
    """Return a registry whose default options come from the config and `--difficulty`."""
    chosen = dict(settings.config)
    if difficulty := getattr(settings.args, "difficulty", None):
        chosen |= {"minimax.difficulty": difficulty, "minimax.depth": None}
    return AgentRegistry(settings=chosen)


_FORMATS = ("table", "json", "csv", "markdown")
_MOST_JOBS = 256


def add_arena_flags(parser: ArgumentParser) -> None:
    """Add `--jobs`, `--move-timeout`, `--format` and `--json`."""
    add = parser.add_argument
    add("--jobs", type=whole_number(1, _MOST_JOBS), default=1, metavar="N", help="processes to use")
    add_move_timeout(parser)
    formats = ", ".join(_FORMATS)
    add("--format", type=one_of(_FORMATS), default="table", metavar="NAME", help=formats)
    add_json(parser)


def chosen_format(args: Namespace) -> str:
    """Return the name of the output format. `--json` overrides `--format`."""
    return "json" if args.json else str(args.format)


def expand_patterns(agents: Iterable[str]) -> list[str]:
    """Replace each pattern, such as `*/bot.py:Name`, with the bots that it matches.

    A shell cannot do this when `:Name` follows the path, and Windows shells never do it.
    """
    expanded = []
    for agent in agents:
        bot, paths = parse_bot(agent), []
        if bot and bot.is_file and not os.path.exists(bot.source):  # noqa: PTH110 - It never raises.
            paths = [path + agent[len(bot.source) :] for path in glob.glob(bot.source)]  # noqa: PTH207
        expanded += sorted(paths) or [agent]
    return expanded
