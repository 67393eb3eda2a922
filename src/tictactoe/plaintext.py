"""Text from outside the program: decoding it, and making it safe to store and to show."""

import io
import json
import re
from typing import IO

# Control codes, line breaks, undecodable bytes and direction overrides. `str.isprintable` would
# also refuse the joiners and spaces that some scripts need.
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def open_text(stream: IO[bytes], errors: str = "strict") -> io.TextIOWrapper:
    """Read a binary stream of UTF-8, UTF-16 or UTF-32 as text, with LF for every kind of line end.

    This waits for the stream's first bytes, which show its encoding.
    """
    buffered = stream if isinstance(stream, io.BufferedReader) else io.BufferedReader(stream)  # type: ignore[type-var]
    return io.TextIOWrapper(buffered, json.detect_encoding(buffered.peek()), errors)


def is_one_line(text: str) -> bool:
    """Tell whether the text is free of line breaks and of anything that controls a terminal."""
    return not _UNSAFE.search(text)


def printable(text: str) -> str:
    """Replace each line break or terminal control character with `?`."""
    return _UNSAFE.sub("?", text)


def one_line(text: str, longest: int | None = None) -> str:
    """Replace line breaks and control characters with spaces, and cut after `longest` characters.

    >>> one_line("a\\nlong story", 6)
    'a long…'
    """
    kept = _UNSAFE.sub(" ", text[:longest])
    return kept if len(kept) == len(text) else f"{kept.rstrip('.')}…"
