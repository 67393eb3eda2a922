"""Flags and argument types that several subcommands share."""

import argparse
import math
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager

from tictactoe.engine import GameError
from tictactoe.errors import did_you_mean
from tictactoe.rendering.renderers import RENDERERS
from tictactoe.rendering.schemes import SCHEMES

INPUT_MODES = ("keypad", "arrow")
_LONGEST_WAIT_SECONDS = 86_400


class UsageError(GameError):
    """An argument is wrong. The program exits with status 2."""


@contextmanager
def as_usage_error(prefix: str = "") -> Iterator[None]:
    """Raise any `GameError` in this block as a `UsageError`."""
    try:
        yield
    except GameError as error:
        raise UsageError(f"{prefix}{error}") from None


def whole_number(least: int | None = None, most: int | None = None) -> Callable[[str], int]:
    """Make an argparse type that takes a whole number from `least` to `most`."""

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
    """Make an argparse type that takes a number of seconds, up to a day."""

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
    """Make an argparse type that takes one of `options`, in any letter case."""

    def convert(text: str) -> str:
        if text.lower() not in options:
            advice = did_you_mean(text, options)
            raise argparse.ArgumentTypeError(
                f"must be one of {', '.join(options)}, not {text!r}.{advice}"
            )
        return text.lower()

    return convert


def add_global_flags(add: Callable[..., None]) -> None:
    """Call `add(flag, about, **details)` for each flag that every subcommand takes.

    A flag that is not given has the value None, so that the config can supply it.
    """
    either_way = argparse.BooleanOptionalAction
    add("--size", "board size, 3 to 9", type=whole_number(), metavar="N")
    add("--k", "how many in a row, 3 to the size", type=whole_number(), metavar="N")
    add("--misere", "whoever completes a line loses", action=either_way)
    add("--early-draw", "draw as soon as no line is possible", action=either_way)
    add("--first", "who starts", type=one_of(("x", "o")), metavar="x|o")
    add("--renderer", ", ".join(RENDERERS), type=one_of(RENDERERS), metavar="NAME")
    add("--colors", ", ".join(SCHEMES), type=one_of(SCHEMES), metavar="NAME")
    add("--no-color", "no colour, as with NO_COLOR", action="store_true")
    add("--ascii", "draw with ASCII characters only", action=either_way)
    add("--input-mode", " or ".join(INPUT_MODES), type=one_of(INPUT_MODES), metavar="MODE")
    add("--plain", "line mode: no escapes, one prompt a line", action="store_true")
    add("--seed", "make every random choice repeatable", type=whole_number(), metavar="N")


def add_moves(parser: argparse.ArgumentParser, about: str) -> None:
    """Add `--moves`, with `about` as the start of its help."""
    parser.add_argument("--moves", metavar="LIST", help=f'{about}, as in "B2 A1 C3"')


def add_game(parser: argparse.ArgumentParser) -> None:
    """Add the GAME argument, and `--moves` as the other way to give a game."""
    parser.usage = "%(prog)s [GAME [N]] [options]"
    about = "an id from history, a save's name, a file, or last (the default)"
    parser.add_argument("game", nargs="?", metavar="GAME", help=about)
    about = "which game, by its line, in a file from tournament --games-out"
    parser.add_argument("number", nargs="?", metavar="N", help=about)
    add_moves(parser, "the game as a move list")


def add_json(parser: argparse.ArgumentParser) -> None:
    """Add `--json`."""
    parser.add_argument("--json", action="store_true", help="print JSON, one object a line")


def add_move_timeout(parser: argparse.ArgumentParser) -> None:
    """Add `--move-timeout`."""
    about = "a move that takes longer than S seconds forfeits"
    parser.add_argument("--move-timeout", type=seconds(allow_zero=False), metavar="S", help=about)
