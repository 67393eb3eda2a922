"""The standard streams, made safe to use whatever they are connected to."""

import codecs
import errno
import io
import os
import sys
from contextlib import suppress
from typing import TextIO

from tictactoe.plaintext import printable

_ON_WINDOWS = sys.platform == "win32"
_DEFAULT_SIZE = (80, 24)
# One character for one, so that nothing moves when the stream cannot spell the original.
_ASCII_STAND_INS = {
    **dict.fromkeys("┌┬┐├┼┤└┴┘┏┓┗┛┡╄┺┩╃┹┢╆┲┪╅┱", "+"),
    **dict.fromkeys("█▀▄┃", "#"),
    **dict(zip("─━│·…░▒←→↑↓▸✓✗è", "-=|...=<>^v>!?e", strict=True)),
    # These two stand in no grid, and would be untrue as one character.
    "≤": "<=",
    "≥": ">=",
}


def prepare_streams() -> None:
    """Replace closed streams, and substitute characters that an encoding lacks."""
    codecs.register_error("ascii_stand_in", _stand_in)
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:  # It was closed before we started.
            setattr(sys, name, open(os.devnull, mode))  # noqa: PTH123, SIM115
        if isinstance(stream := getattr(sys, name), io.TextIOWrapper):
            if _ON_WINDOWS and not os.environ.get("PYTHONIOENCODING"):
                # Its console is UTF-8 already, but a file or a pipe would get an old code page.
                stream.reconfigure(encoding="utf-8")
            stream.reconfigure(errors="replace" if mode == "r" else "ascii_stand_in")
            if mode == "r" and codecs.lookup(stream.encoding).name == "ascii":
                stream.reconfigure(encoding="utf-8", errors="replace")  # It reads ASCII too.


def _stand_in(error: UnicodeError) -> tuple[str, int]:
    spelt, end = _with_stand_ins(error, "ascii")
    return spelt.decode(), end


def _with_stand_ins(error: UnicodeError, encoding: str) -> tuple[bytes, int]:
    """Spell the characters that failed. Those with no stand-in, and not in `encoding`, are `?`."""
    assert isinstance(error, UnicodeEncodeError)
    text = "".join(
        _ASCII_STAND_INS.get(char, char) for char in error.object[error.start : error.end]
    )
    return text.encode(encoding, "replace"), error.end


def draw_in_ascii() -> None:
    """Write stand-ins for the program's own signs. Other text, such as a name, stays as it is."""
    encoding = sys.stdout.encoding
    codecs.register_error("ascii_drawing", lambda error: _with_stand_ins(error, encoding))
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="ascii", errors="ascii_drawing")


def is_closed_pipe(error: BaseException) -> bool:
    """Does this say that the output's reader has gone? Windows calls that an invalid argument."""
    if _ON_WINDOWS and isinstance(error, OSError) and error.errno == errno.EINVAL:
        return error.filename is None and not sys.stdout.isatty()
    return isinstance(error, BrokenPipeError)


def finish_output() -> None:
    """Flush stdout or, if its reader has gone, drop the rest so that exiting is quiet."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def window_size() -> tuple[int, int]:
    """Columns and rows; 80 by 24 where the terminal does not say."""
    with suppress(OSError, ValueError):
        columns, rows = os.get_terminal_size(sys.stdout.fileno())
        if columns and rows:
            return columns, rows
    return _DEFAULT_SIZE


def takes_escapes(stream: TextIO) -> bool:
    """Is this a terminal that understands escape sequences?"""
    return stream.isatty() and os.environ.get("TERM") != "dumb" and not _ON_WINDOWS


def can_spell(text: str) -> bool:
    """Can stdout write these characters as they are?"""
    encoding = sys.stdout.encoding
    return text.encode(encoding, "ignore").decode(encoding) == text


def print_error(message: str) -> None:
    """Put an error or a warning on stderr. It may quote a file, so it is made safe first."""
    with suppress(OSError):
        lines = map(printable, message.split("\n"))
        print("tictactoe:", "\n".join(lines), file=sys.stderr, flush=True)


FAILED, WRONG_ARGUMENT, INTERRUPTED = 1, 2, 130
