"""Finding the subcommand on the command line, and parsing its arguments."""

import argparse
import re
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import Any, NoReturn

from tictactoe import __version__
from tictactoe.cli.arguments import UsageError, add_global_flags
from tictactoe.errors import did_you_mean

# Each subcommand has a module in `commands`, with `EXAMPLES`, `configure(parser)` and `run(args)`.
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
# Every subcommand accepts every global flag. Its help leaves out the flags that do nothing in it.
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
_FLAG = r"(?is)--?[a-z][-\w]*(=.*)?"
_BOARD = r"(?i)[-_.xo0]{9,}"
# argparse takes any word that starts with a dash for a flag, so a value such as `--x-o----` is
# handed to it behind this character, which no command line can hold.
_SHIELD = "\0"


class _Parser(argparse.ArgumentParser):
    """A parser with brief errors and uncoloured help, whose values may start with a dash."""

    def __init__(self, **options: Any) -> None:
        if sys.version_info >= (3, 14):  # It would print in colour before it has read --no-color.
            options["color"] = False
        self._listed_flags: list[str] = []
        super().__init__(**options)

    def add_argument(self, *names: str, **details: Any) -> argparse.Action:
        """Add an argument, as argparse does, and adopt it."""
        return self.adopt(super().add_argument(*names, **details))

    def adopt(self, action: argparse.Action) -> argparse.Action:
        """Make an argument take the shield off its values, and remember its flags for `error`."""
        convert = action.type if callable(action.type) else str
        action.type = lambda word: convert(word.removeprefix(_SHIELD))
        if action.help != argparse.SUPPRESS:
            self._listed_flags += action.option_strings
        return action

    def error(self, message: str) -> NoReturn:
        """Raise a `UsageError` in place of exiting, and suggest the nearest flag or command."""
        if unknown := re.match(r"unrecognized arguments: (--[^\s=]+)", message):
            # The dashes that all flags share would make any two of them look alike.
            names = [flag[2:] for flag in self._listed_flags]
            advice = did_you_mean(unknown[1][2:], names).replace(" '", " '--")
            message = f"there is no flag {unknown[1]}.{advice}"
        elif unknown := re.match(r"unrecognized arguments: (\w+)", message):
            message += f".{did_you_mean(unknown[1], COMMANDS)}"
        raise UsageError(f"{message.replace(_SHIELD, '')}\nSee: {self.prog} --help")


def parse_arguments(argv: Sequence[str]) -> argparse.Namespace:
    """Parse the command line. In the result, `run` is the function of the subcommand.

    The subcommand's own parser reads the global flags too, wherever they stand; with shared
    argparse parents, `--size 4 play` would lose its size. Only that subcommand is imported.
    """
    words, values = list(argv), []
    if "--" in words:  # `parse_intermixed_args` would forget which words came after it.
        end = words.index("--")
        words, values = words[:end], [_SHIELD + word for word in words[end + 1 :]]
    if words[:1] == ["help"]:
        words = [*words[1:], "--help"]
    named = [
        index
        for index, word in enumerate(words)
        if word in COMMANDS and words[index - 1 : index] != ["--load"]  # `--load stats` is a save.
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
    args = _command_parser(command).parse_intermixed_args([*map(_shielded, words), *values])
    args.names_a_command = bool(named)
    return args


def _shielded(word: str) -> str:
    """Return `word` behind the shield if it starts with a dash and yet is no flag."""
    if word.startswith("-") and (re.fullmatch(_BOARD, word) or not re.fullmatch(_FLAG, word)):
        return _SHIELD + word
    return word


def _command_parser(command: str) -> argparse.ArgumentParser:
    """Import a subcommand, and return a parser for its arguments and the global flags."""
    module = import_module(f"tictactoe.cli.commands.{command}")
    parser = _new_parser(f"tictactoe {command}", module.__doc__, module.EXAMPLES)
    module.configure(parser)
    _add_common(parser, _UNUSED_FLAGS.get(command, ()))
    parser.set_defaults(run=module.run)
    return parser


def _overview() -> argparse.ArgumentParser:
    """Return a parser whose help lists every subcommand, without importing any."""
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


def _new_parser(prog: str, description: str | None, examples: str) -> _Parser:
    return _Parser(
        prog=prog,
        usage="%(prog)s [options]",
        description=description,
        epilog="\n  ".join(["examples:", *examples.split("\n")]),
        formatter_class=lambda prog: argparse.RawDescriptionHelpFormatter(prog, width=79),
        allow_abbrev=False,
    )


def _add_common(parser: _Parser, unused: Sequence[str] = ()) -> None:
    """Add the global flags and `--version`. The help leaves out the flags in `unused`."""
    group = parser.add_argument_group("global options")

    def add(flag: str, about: str, **details: Any) -> None:
        about = argparse.SUPPRESS if flag in unused else about
        parser.adopt(group.add_argument(flag, help=about, **details))

    add_global_flags(add)
    about = "show program's version number and exit"
    add("--version", about, action="version", version=f"tictactoe {__version__}")
