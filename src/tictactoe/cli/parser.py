"""Finding the subcommand and parsing its arguments."""

import argparse
import re
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import Any, NoReturn

from tictactoe import __version__
from tictactoe.cli.arguments import UsageError, add_global_flags
from tictactoe.errors import did_you_mean

# Each has a module in `commands`, with `EXAMPLES`, `configure(parser)` and `run(args)`.
COMMANDS = {
    "play": "play a game",
    "watch": "watch two agents play",
    "tournament": "play many games between agents, and report",
    "replay": "step through a game",
    "analyze": "judge and explain every move of a game",
    "practice": "retry your own mistakes, or solve puzzles",
    "history": "list your past games",
    "solve": "label every move of a position",
    "audit": "grade an agent against perfect play",
    "stats": "show your progress and records",
    "saves": "list or delete saved games",
}
_DRAWING, _CHANCE = ("--renderer", "--input-mode"), ("--seed",)
_GAME_RULES = ("--early-draw", "--first")
# Every subcommand accepts every global flag, but these do nothing in it.
_UNUSED_FLAGS = {
    "watch": ("--input-mode",),
    "tournament": _DRAWING,
    "audit": _DRAWING,
    "analyze": ("--input-mode", *_CHANCE),
    "solve": ("--input-mode", *_CHANCE),
    "practice": ("--early-draw",),
    "history": (*_DRAWING, *_CHANCE, *_GAME_RULES),
    "stats": (*_DRAWING, *_CHANCE, *_GAME_RULES),
    "saves": (*_DRAWING, *_CHANCE, *_GAME_RULES, "--size", "--k", "--misere"),
}
_EXAMPLES = """\
tictactoe
tictactoe play --o casual --size 5
tictactoe analyze
tictactoe tournament --x minimax --o heuristic --games 100
tictactoe help solve"""
# A flag has letters, and no separator before its `=`. The readers drop the mark that hides a board.
_BOARD_LIKE_A_FLAG = re.compile(r"-[-_.xXoO0]{8,}|-[-\w.]*[^-\w.=].{6,}", re.DOTALL)
_INVISIBLE_MARK = "\N{WORD JOINER}"


class _Parser(argparse.ArgumentParser):
    """Errors are a line or two, and the help is plain text that fits 80 columns."""

    def __init__(self, **options: Any) -> None:
        if sys.version_info >= (3, 14):  # It would print in colour before it has read --no-color.
            options["color"] = False
        super().__init__(**options)

    def error(self, message: str) -> NoReturn:
        if unknown := re.match(r"unrecognized arguments: (--[^\s=]+)", message):
            # The dashes that all flags share would make any two of them look alike.
            listed = (action for action in self._actions if action.help != argparse.SUPPRESS)
            names = [flag[2:] for action in listed for flag in action.option_strings if flag[2:]]
            advice = did_you_mean(unknown[1][2:], names).replace(" '", " '--")
            message = f"there is no flag {unknown[1]}.{advice}"
        elif unknown := re.match(r"unrecognized arguments: (\w+)", message):
            message += f".{did_you_mean(unknown[1], COMMANDS)}"
        raise UsageError(f"{message}\nSee: {self.prog} --help")


def parse_arguments(argv: Sequence[str]) -> argparse.Namespace:
    """The arguments, with `run` set to the subcommand's function.

    The subcommand's own parser reads the global flags too, wherever they stand; with shared
    argparse parents, `--size 4 play` would lose its size. Only that subcommand is imported.
    """
    words = [
        _INVISIBLE_MARK + word if _BOARD_LIKE_A_FLAG.fullmatch(word) else word for word in argv
    ]
    if words[:1] == ["help"]:
        words = [*words[1:], "--help"]
    named = [
        index
        for index, word in enumerate(words)
        if word in COMMANDS and words[index - 1 : index] != ["--load"]
    ]
    if named:
        command = words.pop(named[0])
    elif words and not words[0].startswith("-"):
        advice = did_you_mean(words[0], COMMANDS) or f" Choose from {', '.join(COMMANDS)}."
        raise UsageError(f"There is no command {words[0]!r}.{advice}")
    elif {"-h", "--help"} & set(words):
        return _overview().parse_args(["--help"])
    else:
        command = "play"
    args = command_parser(command).parse_intermixed_args(words)
    args.names_a_command = bool(named)
    return args


def command_parser(command: str) -> argparse.ArgumentParser:
    """The parser of one subcommand."""
    module = import_module(f"tictactoe.cli.commands.{command}")
    parser = _new_parser(f"tictactoe {command}", module.__doc__, module.EXAMPLES)
    module.configure(parser)
    _add_common(parser, _UNUSED_FLAGS.get(command, ()))
    parser.set_defaults(run=module.run)
    return parser


def _overview() -> argparse.ArgumentParser:
    about = "Tic-tac-toe: a perfect opponent, a coach, and an arena for agents.\n"
    about += "By itself, it opens the home screen."
    parser = _new_parser("tictactoe", about, _EXAMPLES)
    parser.usage = "tictactoe [COMMAND] [options]"
    subcommands = parser.add_subparsers(title="commands", metavar="COMMAND")
    for command, summary in COMMANDS.items():
        subcommands.add_parser(command, help=summary)
    subcommands.add_parser("help", help="show this, or the help for one command")
    _add_common(parser)
    return parser


def _new_parser(prog: str, description: str | None, examples: str) -> argparse.ArgumentParser:
    return _Parser(
        prog=prog,
        usage="%(prog)s [options]",
        description=description,
        epilog="\n  ".join(["examples:", *examples.split("\n")]),
        formatter_class=lambda prog: argparse.RawDescriptionHelpFormatter(prog, width=79),
        allow_abbrev=False,
    )


def _add_common(parser: argparse.ArgumentParser, unused: Sequence[str] = ()) -> None:
    group = parser.add_argument_group("global options")
    add_global_flags(group, unused)
    group.add_argument("--version", action="version", version=f"tictactoe {__version__}")
