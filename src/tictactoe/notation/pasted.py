"""Cleans pasted text for the readers, and refuses the formats that they do not read."""

import json
import re
from typing import NamedTuple

from tictactoe import ansi
from tictactoe.errors import NotationError

LONGEST_TEXT = 20_000

_DECORATION = r"""(?xm)
      [\ufeff\u200b-\u200f\u2060\u20e3\ufe0f]  # Byte order marks, joiners and emoji modifiers
    | ^```(?:[a-z]{2,})?\r?$\n?                # A Markdown code fence
    | ^>[ ]?                                   # The quote mark of an email
"""
_PLAIN_CHARACTERS = str.maketrans(
    {
        **dict.fromkeys("\N{NO-BREAK SPACE}\N{IDEOGRAPHIC SPACE}", " "),
        **dict.fromkeys("\N{EN DASH}\N{EM DASH}\N{MINUS SIGN}", "-"),
        **dict.fromkeys("`\N{LEFT SINGLE QUOTATION MARK}\N{RIGHT SINGLE QUOTATION MARK}", "'"),
        **dict.fromkeys("\N{LEFT DOUBLE QUOTATION MARK}\N{RIGHT DOUBLE QUOTATION MARK}", '"'),
        "\N{HORIZONTAL ELLIPSIS}": "...",
        "\r": "\n",
    }
)
_OTHER_FORMATS = {
    "SGF": r"\(\s*;\s*[A-Z]{1,2}\[|;[BW]\[[a-z]*\]",  # (;FF[4] or ;B[bb]
    "PSQ": r"\APiskvorky",
    "XML or HTML": r"\A<(\?xml|(!DOCTYPE )?html|table)",
    "RTF": r"\A\{\\rtf",
    "a dict of cells": r"""(?x)
        \{ \s* ['"]?[\w-]+['"]? \s*:\s* ['"][ XO.-]?['"]  # The first key and its mark: {1: 'X'
        \s*,\s* ['"]?(top|[0-9])                          # The second key: 2, or 'top-M'
    """,
    "PDF": r"\A%PDF",
}


class Token(NamedTuple):
    """A piece of text that one named group of a pattern matched.

    Attributes:
        kind: The name of the group.
        text: The characters that it matched.
        gap: The separators between the token before it and this one.
    """

    kind: str
    text: str
    gap: str = ""


def tokenize(pattern: str, text: str) -> list[Token]:
    """Cut `text` into tokens by the named groups of `pattern`, which must match any character.

    A match of the group `separator` is not a token. It becomes part of the next token's gap.

    >>> tokenize(r"(?P<separator>[, ])|(?P<word>[^, ]+)", "B2, A1")[1]
    Token(kind='word', text='A1', gap=', ')
    """
    tokens, end_of_last = [], 0
    for match in re.finditer(pattern, text):
        if match.lastgroup and match.lastgroup != "separator":
            tokens.append(Token(match.lastgroup, match[0], text[end_of_last : match.start()]))
            end_of_last = match.end()
    return tokens


def clean(text: str) -> str:
    """Return `text` without colours, invisible characters and a word processor's typography.

    Every kind of line end becomes LF. Raise `NotationError` if the text is too long to be a
    board or a move list, or is in another format.
    """
    if len(text) > LONGEST_TEXT:
        raise NotationError(
            f"That is over {LONGEST_TEXT:,} characters, too long to be a board or a move list."
        )
    refuse_other_formats(text)
    text = re.sub(_DECORATION, "", ansi.STYLE.sub("", text))
    return text.replace("\r\n", "\n").replace("\\n", "\n").translate(_PLAIN_CHARACTERS)


def refuse_other_formats(text: str) -> None:
    """Raise a `NotationError` that names the format, if `text` is in one such as SGF or HTML."""
    start = text.lstrip("\ufeff \n")[:LONGEST_TEXT]
    for name, pattern in _OTHER_FORMATS.items():
        if re.search(pattern, start):
            raise NotationError(
                f"That is {name}, which tictactoe does not read. "
                "Write moves as in B2 A1 C3, and a board as in X.O|.X.|O.."
            )


def unwrap_json(text: str, key: str) -> str:
    """Return the text of the field `key` if `text` is a JSON object, and otherwise `text` itself.

    >>> unwrap_json('{"size": 3, "moves": ["B2", "A1"]}', "moves")
    '["B2", "A1"]'
    """
    if not re.match(r'\s*\{\s*"[^"]*"\s*:', text):
        return text
    try:
        # A list of pairs shows a key that is given twice. A dict would keep only the last value.
        fields = json.loads(text, object_pairs_hook=list, strict=False)
        (value,) = [value for name, value in fields if name == key]
        return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
    except (ValueError, RecursionError):
        raise NotationError(f'That is not valid JSON with one "{key}" field.') from None
