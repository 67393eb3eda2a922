"""Making text from outside, such as a file's name or a bot's error, fit to store and to show."""

import re

# Control codes, line breaks, bytes that are not text, and direction overrides. This is narrower
# than `str.isprintable`, which also refuses the joiners and spaces that some scripts need.
_NOT_TEXT = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def is_one_line(text: str) -> bool:
    """Is this free of anything that could control a terminal?"""
    return not _NOT_TEXT.search(text)


def one_line(text: str, longest: int | None = None) -> str:
    """The text with a space for anything that could control a terminal, and cut to a length.

    >>> one_line("a\\nlong story", 6)
    'a long…'
    """
    kept = _NOT_TEXT.sub(" ", text[:longest])
    return kept if len(kept) == len(text) else f"{kept}…"
