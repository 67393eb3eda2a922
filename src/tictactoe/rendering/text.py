"""Arranging styled text in columns, boxes and tables."""

import textwrap
from collections.abc import Sequence
from itertools import zip_longest

from tictactoe import ansi

REPORT_WIDTH = 80


def pad(text: str, width: int) -> str:
    """`str.ljust`, for text that may hold escapes."""
    return text + " " * (width - ansi.width(text))


def clip(text: str, width: int) -> str:
    """The text, cut short with an ellipsis (and unstyled) if it is too wide."""
    if ansi.width(text) <= width:
        return text
    plain = ansi.STYLE.sub("", text)[:width]
    while plain and ansi.width(plain) >= width:
        plain = plain[:-1]
    return plain + "…"


def spread(left: str, right: str, width: int) -> str:
    """Two texts at either end of a line; the right one alone if both do not fit."""
    gap = width - ansi.width(left) - ansi.width(right)
    return left + " " * gap + right if gap >= 2 else clip(right or left, width)


def wrap(text: str, width: int) -> list[str]:
    """Plain text as lines no wider than `width`. A line that fits keeps its spacing."""
    return [
        line
        for paragraph in text.splitlines()
        for line in textwrap.wrap(paragraph, max(width, 1), break_on_hyphens=False) or [""]
    ]


def block_width(lines: Sequence[str]) -> int:
    """The width of the widest line."""
    return max(map(ansi.width, lines), default=0)


def centred(text: str, width: int) -> str:
    """The text with space before it, to stand in the middle of a line."""
    return " " * ((width - ansi.width(text)) // 2) + text


def placed(lines: Sequence[str], x: int, y: int) -> list[str]:
    """A block of lines, moved right and down."""
    return [""] * y + [" " * x + line for line in lines]


def beside(left: Sequence[str], right: Sequence[str], column: int) -> list[str]:
    """Two blocks of lines, side by side. The second starts at this column."""
    return [(pad(a, column) + b).rstrip() for a, b in zip_longest(left, right, fillvalue="")]


def box(title: str, lines: Sequence[str], width: int, border: str) -> list[str]:
    """Lines in a titled frame that is `width` wide and drawn in the style `border`."""
    inner = width - 4
    title = f" {clip(title, inner - 1)} " if title else ""
    side = ansi.styled("│", border)
    rule = "─" * (inner + 1 - ansi.width(title))
    return [
        f"{ansi.styled('┌─', border)}{title}{ansi.styled(f'{rule}┐', border)}",
        *(f"{side} {pad(clip(line, inner), inner)} {side}" for line in lines),
        ansi.styled(f"└{'─' * (width - 2)}┘", border),
    ]


def table(rows: Sequence[Sequence[str]], align: str, heading: str = "") -> list[str]:
    """Rows in columns, each `<` or `>` aligned. The first row is drawn in the style `heading`."""
    widths = [block_width(column) for column in zip(*rows, strict=True)]
    lines = [
        "  ".join(
            pad(cell, width) if side == "<" else " " * (width - ansi.width(cell)) + cell
            for cell, width, side in zip(row, widths, align, strict=True)
        ).rstrip()
        for row in rows
    ]
    return [ansi.styled(lines[0], heading), *lines[1:]]


def counted(count: int, noun: str) -> str:
    """A number and its noun.

    >>> counted(1, "game"), counted(1200, "game")
    ('1 game', '1,200 games')
    """
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def duration(seconds: float) -> str:
    """A short span of time, to two or three digits."""
    if seconds >= 1:
        return f"{seconds:.1f} s"
    milliseconds = seconds * 1000
    return f"{milliseconds:.{0 if milliseconds >= 10 else 1 if milliseconds >= 1 else 3}f} ms"
