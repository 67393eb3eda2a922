"""Flags and argument types that several subcommands share."""

import argparse
import math
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager

from tictactoe.engine import GameError
from tictactoe.engine.errors import did_you_mean
from tictactoe.rendering.boards import RENDERERS
from tictactoe.rendering.schemes import SCHEMES

INPUT_MODES = ("keypad", "arrow")
_LONGEST_WAIT_SECONDS = 86_400


class UsageError(GameError):
    """A wrong argument: exit status 2."""


@contextmanager
def as_usage_error(prefix: str = "") -> Iterator[None]:
    """Raise any `GameError` in this block as a `UsageError`."""
    try:
        yield
    except GameError as error:
        raise UsageError(f"{prefix}{error}") from None


def whole_number(least: int | None = None, most: int | None = None) -> Callable[[str], int]:
    """An argparse type: an integer within bounds."""

    def convert(text: str) -> int:
        try:
            number = int(text)
        except ValueError:
            raise argparse.ArgumentTypeError(f"must be a whole number, not {text[:20]!r}") from None
        if least is not None and number < least:
            raise argparse.ArgumentTypeError(f"must be at least {least}, not {number}")
        if most is not None and number > most:
            raise argparse.ArgumentTypeError(f"must be at most {most}, not {number}")
        return number

    return convert


def seconds(allow_zero: bool) -> Callable[[str], float]:
    """An argparse type: a finite span of time."""

    def convert(text: str) -> float:
        try:
            value = float(text)
        except ValueError:
            value = math.nan
        if not 0 <= value <= _LONGEST_WAIT_SECONDS or not (value or allow_zero):
            bounds = f"{'from' if allow_zero else 'above'} 0, up to a day"
            raise argparse.ArgumentTypeError(
                f"must be a number of seconds {bounds}, not {text[:20]!r}"
            )
        return value

    return convert


def one_of(options: Iterable[str]) -> Callable[[str], str]:
    """An argparse type: a word from a list, in any letter case."""

    def convert(text: str) -> str:
        if text.lower() not in options:
            advice = did_you_mean(text, options)
            raise argparse.ArgumentTypeError(
                f"must be one of {', '.join(options)}, not {text!r}.{advice}"
            )
        return text.lower()

    return convert


def add_global_flags(group: "argparse._ArgumentGroup") -> None:
    """The flags that every subcommand takes. None stands for "not given"."""
    add, either_way = group.add_argument, argparse.BooleanOptionalAction
    add("--size", type=whole_number(), metavar="N", help="board size, 3 to 9")
    add("--k", type=whole_number(), metavar="N", help="how many in a row, 3 to the size")
    add("--misere", action=either_way, help="whoever completes a line loses")
    add("--early-draw", action=either_way, help="draw as soon as no line is possible")
    add("--first", type=one_of(("x", "o")), metavar="x|o", help="who starts")
    add("--renderer", type=one_of(RENDERERS), metavar="NAME", help=", ".join(RENDERERS))
    add("--colors", type=one_of(SCHEMES), metavar="NAME", help=", ".join(SCHEMES))
    add("--no-color", action="store_true", help="no colour, as with NO_COLOR")
    add("--input-mode", type=one_of(INPUT_MODES), metavar="MODE", help=" or ".join(INPUT_MODES))
    add("--plain", action="store_true", help="line mode: no escapes, one prompt a line")
    add("--seed", type=whole_number(), metavar="N", help="make every random choice repeatable")


def add_moves(parser: argparse.ArgumentParser, about: str) -> None:
    """`--moves`."""
    parser.add_argument("--moves", metavar="LIST", help=f'{about}, as in "B2 A1 C3"')


def add_game(parser: argparse.ArgumentParser) -> None:
    """The GAME argument, and `--moves` in its place."""
    parser.usage = "%(prog)s [GAME] [options]"
    about = "a file, a save's name, or last (the default)"
    parser.add_argument("game", nargs="?", metavar="GAME", help=about)
    add_moves(parser, "the game as a move list")


def add_json(parser: argparse.ArgumentParser) -> None:
    """`--json`."""
    parser.add_argument("--json", action="store_true", help="print one JSON object")


def add_move_timeout(parser: argparse.ArgumentParser) -> None:
    """`--move-timeout`."""
    about = "a move that takes longer than S seconds forfeits (default: no limit)"
    parser.add_argument("--move-timeout", type=seconds(allow_zero=False), metavar="S", help=about)
