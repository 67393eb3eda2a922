"""What comes along with pasted text, and the formats that are not read."""

import re

from tictactoe.errors import NotationError

LONGEST_TEXT = 20_000

_COLOUR = r"\x1b\[[0-9;]*m"
_INVISIBLE = "[\ufeff\u200b-\u200f\u2060\u20e3\ufe0f]"
_CODE_FENCE = r"(?m:^```\w*\r?$\n?)"
_QUOTE_MARK = r"(?m:^> ?)"
_PLAIN = str.maketrans(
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
    r"\(\s*;\s*[A-Z]{1,2}\[|;[BW]\[[a-z]*\]": "SGF",
    r"\APiskvorky": "PSQ",
    r"\A<\?xml|\A<(!DOCTYPE )?html|\A<table": "XML or HTML",
    r"\A\{\\rtf": "RTF",
    r"""\{\s*['"]?[\w-]+['"]?\s*:\s*['"][ XO.-]?['"]\s*,\s*['"]?(top|[0-9])""": "a dict of cells",
    r"\A%PDF": "PDF",
}


def clean(text: str) -> str:
    """The text without colours, invisible characters and a word processor's typography."""
    if len(text) > LONGEST_TEXT:
        raise NotationError(
            f"That is over {LONGEST_TEXT:,} characters, too long to be a board or a move list."
        )
    refuse_other_formats(text)
    text = re.sub(f"{_COLOUR}|{_INVISIBLE}|{_CODE_FENCE}|{_QUOTE_MARK}", "", text)
    return text.replace("\r\n", "\n").replace("\\n", "\n").translate(_PLAIN)


def refuse_other_formats(text: str) -> None:
    """Name a format that is not read, rather than stumble over its first character."""
    start = text.lstrip("\ufeff \n")[:LONGEST_TEXT]
    for pattern, name in _OTHER_FORMATS.items():
        if re.search(pattern, start):
            raise NotationError(
                f"That is {name}, which tictactoe does not read. "
                "Write moves as in B2 A1 C3, and a board as in X.O|.X.|O.."
            )
