"""The standard streams, made safe whatever they are connected to, and the exit statuses."""

import codecs
import errno
import io
import os
import sys
from contextlib import suppress
from functools import cache
from typing import TextIO

from tictactoe.plaintext import open_text, printable

FAILED, WRONG_ARGUMENT, INTERRUPTED = 1, 2, 130

_ON_WINDOWS = sys.platform == "win32"
_DEFAULT_SIZE = (80, 24)
# ASCII stand-ins for the characters that an encoding may lack. Each is as wide as the character
# that it replaces, so that grids keep their shape.
_ASCII_STAND_INS = {
    **dict.fromkeys("┌┬┐├┼┤└┴┘┏┓┗┛┡╄┺┩╃┹┢╆┲┪╅┱", "+"),
    **dict.fromkeys("█▀▄▅▆▇┃", "#"),
    **dict(zip("▁▂▃▲", "..:^", strict=True)),
    **dict(zip("─━│·…░▒←→↑↓▸✓✗è", "-=|...=<>^v>!?e", strict=True)),
    # These two appear in no grid, and get longer stand-ins: one character would change the meaning.
    "≤": "<=",
    "≥": ">=",
}


def prepare_streams() -> None:
    """Reopen any closed standard stream, and make sure that no character fails to encode."""
    codecs.register_error("ascii_stand_in", _stand_in)
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:  # It was closed before we started.
            setattr(sys, name, open(os.devnull, mode))  # noqa: PTH123, SIM115
        if isinstance(stream := getattr(sys, name), io.TextIOWrapper):
            if _ON_WINDOWS and not os.environ.get("PYTHONIOENCODING"):
                # The console is UTF-8 already, but a file or a pipe would get an old code page.
                stream.reconfigure(encoding="utf-8")
            stream.reconfigure(errors="replace" if mode == "r" else "ascii_stand_in")
            if mode == "r" and codecs.lookup(stream.encoding).name == "ascii":
                stream.reconfigure(encoding="utf-8", errors="replace")  # It reads ASCII too.


def standard_input() -> TextIO:
    """Return stdin as text. A file or a pipe is decoded just as the user's files are."""
    if sys.stdin.isatty() or not isinstance(sys.stdin, io.TextIOWrapper):
        return sys.stdin
    return _decoded(sys.stdin)


@cache  # A second reader would miss whatever the first has buffered.
def _decoded(stream: TextIO) -> TextIO:
    return open_text(stream.buffer, errors="replace")


def _stand_in(error: UnicodeError) -> tuple[str, int]:
    spelt, end = _with_stand_ins(error, "ascii")
    return spelt.decode(), end


def _with_stand_ins(error: UnicodeError, encoding: str) -> tuple[bytes, int]:
    """Encode the characters that `error` names: by a stand-in, else in `encoding`, else as `?`."""
    assert isinstance(error, UnicodeEncodeError)
    text = "".join(
        _ASCII_STAND_INS.get(char, char) for char in error.object[error.start : error.end]
    )
    return text.encode(encoding, "replace"), error.end


def draw_in_ascii() -> None:
    """From now on, draw lines and signs in ASCII. Other text, such as a name, is not changed."""
    encoding = sys.stdout.encoding
    codecs.register_error("ascii_drawing", lambda error: _with_stand_ins(error, encoding))
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="ascii", errors="ascii_drawing")


def is_closed_pipe(error: BaseException) -> bool:
    """Tell whether `error` means that stdout's reader has gone. Windows reports that as EINVAL."""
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
    """Return the terminal's columns and rows, or 80 by 24 if it does not report a size."""
    with suppress(OSError, ValueError):
        columns, rows = os.get_terminal_size(sys.stdout.fileno())
        if columns and rows:
            return columns, rows
    return _DEFAULT_SIZE


def takes_escapes(stream: TextIO) -> bool:
    """Tell whether `stream` is a terminal that understands escape sequences."""
    return stream.isatty() and os.environ.get("TERM") != "dumb" and not _ON_WINDOWS


def can_spell(text: str) -> bool:
    """Tell whether stdout's encoding has every character of `text`."""
    encoding = sys.stdout.encoding
    return text.encode(encoding, "ignore").decode(encoding) == text


def print_error(message: str) -> None:
    """Print an error or a warning on stderr, without any control codes that it may quote."""
    with suppress(OSError):
        lines = map(printable, message.split("\n"))
        print("tictactoe:", "\n".join(lines), file=sys.stderr, flush=True)
