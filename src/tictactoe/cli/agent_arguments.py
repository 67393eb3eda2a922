"""The arguments that name agents, and those that `tournament` and `audit` share."""

import argparse
import glob
import os
from argparse import ArgumentParser, Namespace
from collections.abc import Iterable, Sequence
from pathlib import Path, PurePath

from tictactoe.agents import AgentRegistry, Difficulty
from tictactoe.agents.registry import AGENTS
from tictactoe.bots.forms import ANSWERS, BOARD_SHAPES, fixed_form
from tictactoe.bots.names import literal_or_text, parse_bot
from tictactoe.cli.arguments import add_json, add_move_timeout, as_usage_error, one_of, whole_number
from tictactoe.cli.settings import Settings

DIFFICULTIES = tuple(map(str, Difficulty))
AGENT_HELP = (
    f"{', '.join(kind.usage for kind in AGENTS)}, or your own: bot.py[:Name][:key=value,...] "
    "or its folder. NAME=AGENT renames one"
)
COMPUTER_HELP = AGENT_HELP.removeprefix("human, ")


def add_seats(parser: argparse.ArgumentParser, agents: str = AGENT_HELP) -> None:
    """Add `--x`, `--o` and the agents' options. `agents` is the list of agents for the help."""
    parser.add_argument("--x", "--x-agent", metavar="AGENT", help=f"who plays X: {agents}")
    parser.add_argument("--o", "--o-agent", metavar="AGENT", help="who plays O")
    add_agent_options(parser)


def add_agent_options(parser: argparse.ArgumentParser) -> None:
    """Add `--difficulty`, and the flags that fix the form in which bots are called."""
    about = "easy, medium or hard, for a minimax that names none"
    parser.add_argument("--difficulty", type=one_of(DIFFICULTIES), metavar="LEVEL", help=about)
    about = "give your own bots the board as rows, a flat list or text"
    parser.add_argument("--bot-board", type=one_of(BOARD_SHAPES), metavar="FORM", help=about)
    about = "what they get for the starter, the other side and an empty cell, as in 1,-1,0"
    parser.add_argument("--bot-marks", type=_marks, metavar="X,O,EMPTY", help=about)
    about = "read their answers as row-col, col-row, index (from 0) or number (from 1)"
    parser.add_argument("--bot-answer", type=one_of(ANSWERS), metavar="FORM", help=about)


def _marks(text: str) -> list[object]:
    """Read `--bot-marks`. Spaces round a mark are dropped, unless the mark is itself a space."""
    return [literal_or_text(part.strip() or part) for part in text.split(",")]


def registry_for(settings: Settings) -> AgentRegistry:
    """Return a registry whose default options come from the config and the flags."""
    chosen, flags = dict(settings.config), vars(settings.args)
    if difficulty := flags.get("difficulty"):
        chosen |= {"minimax.difficulty": difficulty, "minimax.depth": None}
    with as_usage_error():
        form = fixed_form(flags.get("bot_board"), flags.get("bot_marks"), flags.get("bot_answer"))
    return AgentRegistry(settings=chosen, bot_form=form)


_FORMATS = ("table", "json", "csv", "markdown")
_MOST_JOBS = 256
_NOT_SUBMISSIONS = ("__pycache__", "__MACOSX")


def add_arena_flags(parser: ArgumentParser, usual_jobs: str) -> None:
    """Add `--jobs`, `--move-timeout`, `--format` and `--json`."""
    add = parser.add_argument
    add(
        "--jobs",
        type=whole_number(1, _MOST_JOBS),
        metavar="N",
        help=f"processes to use ({usual_jobs})",
    )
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
        if bot and bot.is_path and not os.path.exists(bot.source):  # noqa: PTH110 - It never raises.
            paths = [path + agent[len(bot.source) :] for path in _matching_paths(bot.source)]
        expanded += sorted(paths) or [agent]
    return expanded


def _matching_paths(pattern: str) -> list[str]:
    """Return the Python files and folders that `pattern` matches.

    What follows the last wildcard need not exist, so a student who has left the file out of
    `class/*/bot.py` still gets a row.
    """
    parts = PurePath(os.path.expanduser(pattern)).parts  # noqa: PTH111 - It never raises.
    wild = max((n for n, part in enumerate(parts, start=1) if set(part) & set("*?[")), default=0)
    found = map(Path, glob.glob(str(PurePath(*parts[:wild])))) if wild else ()  # noqa: PTH207
    return [
        str(path.joinpath(*parts[wild:]))
        for path in found
        if (path.is_dir() and path.name not in _NOT_SUBMISSIONS)
        or (wild == len(parts) and path.suffix.lower() == ".py")
    ]


def folders_left_out(names: Sequence[str]) -> list[str]:
    """Return the folders that lack the file, if `names` are one file in sibling folders.

    A shell that expands `class/*/bot.py` leaves those folders out without a word.
    """
    paths = [Path(bot.source) for name in names if (bot := parse_bot(name)) and bot.is_file]
    places = {(path.parent.parent, path.name) for path in paths}
    if len(set(paths)) < 2 or len(places) > 1:
        return []
    [(parent, file)] = places
    matches = map(Path, _matching_paths(str(Path(glob.escape(str(parent)), "*"))))
    return sorted(
        str(folder)
        for folder in matches
        if folder.is_dir() and folder / file not in paths and not os.path.exists(folder / file)  # noqa: PTH110
    )
