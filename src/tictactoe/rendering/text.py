"""Laying out text in columns, boxes and tables, and writing numbers with their units.

A width is a number of terminal columns, so escape codes in the text do not count towards it.
"""

from collections.abc import Iterator, Sequence
from itertools import accumulate, takewhile, zip_longest

from tictactoe import ansi

REPORT_WIDTH = 80
# What `box` adds to its contents: a border all round, and a space inside each side.
BOX_EXTRA_WIDTH, BOX_EXTRA_HEIGHT = 4, 2


def pad(text: str, width: int) -> str:
    """Add spaces to the end of the text until it is `width` columns wide."""
    return text + " " * (width - ansi.width(text))


def clip(text: str, width: int) -> str:
    """Shorten text that is wider than `width`, ending it with an ellipsis. It loses its styles."""
    if ansi.width(text) <= width:
        return text
    return _with_ellipsis(ansi.STYLE.sub("", text), width)


def first_lines(lines: Sequence[str], count: int, width: int) -> list[str]:
    """Keep at most `count` unstyled lines. If any are dropped, end the last with an ellipsis.

    >>> first_lines(["One.", "Two.", "Three."], 2, width=10)
    ['One.', 'Two…']
    """
    if len(lines) <= count:
        return list(lines)
    return [*lines[: count - 1], _with_ellipsis(lines[count - 1], width)]


def _with_ellipsis(text: str, width: int) -> str:
    """Cut unstyled text to fit `width` with an ellipsis, which replaces any final punctuation."""
    return text[: _count_fitting(text, width - 1)].rstrip(" .,;:…") + "…"


def _count_fitting(text: str, width: int) -> int:
    """Return how many characters, from the start of unstyled text, fit in `width` columns."""
    ends = accumulate(map(ansi.width, text))
    return len(list(takewhile(lambda end: end <= width, ends)))


def spread(left: str, right: str, width: int) -> str:
    """Put two texts at opposite ends of a line. If both do not fit, keep only the right one."""
    gap = width - ansi.width(left) - ansi.width(right)
    return left + " " * gap + right if gap >= 2 else clip(right or left, width)


def wrap(text: str, width: int) -> list[str]:
    """Break unstyled text into lines of at most `width` columns, keeping its own line breaks."""
    return [line for paragraph in text.splitlines() for line in _wrap(paragraph.rstrip(), width)]


def _wrap(paragraph: str, width: int) -> Iterator[str]:
    """Yield a paragraph's lines. `textwrap` would count a wide character as one column."""
    while ansi.width(paragraph) > width and len(paragraph) > 1:
        fitting = max(_count_fitting(paragraph, width), 1)
        whole_words = paragraph[: fitting + 1].rpartition(" ")[0].rstrip()
        line = whole_words or paragraph[:fitting]
        yield line
        paragraph = paragraph[len(line) :].lstrip()
    yield paragraph


def block_width(lines: Sequence[str]) -> int:
    """Return the width of the widest line."""
    return max(map(ansi.width, lines), default=0)


def centred(text: str, width: int) -> str:
    """Indent the text so that it stands in the middle of a line `width` columns wide."""
    return " " * ((width - ansi.width(text)) // 2) + text


def shifted(lines: Sequence[str], x: int, y: int) -> list[str]:
    """Move a block of lines `x` columns to the right and `y` lines down."""
    return [""] * y + [" " * x + line for line in lines]


def beside(left: Sequence[str], right: Sequence[str], column: int) -> list[str]:
    """Put two blocks of lines side by side, with the right one starting at `column`."""
    return [(pad(a, column) + b).rstrip() for a, b in zip_longest(left, right, fillvalue="")]


def box(title: str, lines: Sequence[str], width: int, border: str) -> list[str]:
    """Put lines in a titled box that is `width` columns wide and drawn in the style `border`."""
    inner = width - BOX_EXTRA_WIDTH
    title = f" {clip(title, inner - 1)} " if title else ""
    side = ansi.styled("│", border)
    rule = "─" * (inner + 1 - ansi.width(title))
    return [
        f"{ansi.styled('┌─', border)}{title}{ansi.styled(f'{rule}┐', border)}",
        *(f"{side} {pad(clip(line, inner), inner)} {side}" for line in lines),
        ansi.styled(f"└{'─' * (width - 2)}┘", border),
    ]


def table(
    rows: Sequence[Sequence[str]], align: str, heading: str = "", least_widths: Sequence[int] = ()
) -> list[str]:
    """Line up rows in columns, and draw the first row in the style `heading`.

    `align` has a character for each column: `<` aligns it to the left, and `>` to the right.

    >>> table([["Agent", "Wins"], ["random", "7"]], "<>")
    ['Agent   Wins', 'random     7']
    """
    widths = [block_width(column) for column in zip(*rows, strict=True)]
    widths = list(map(max, widths, least_widths or widths))
    lines = [
        "  ".join(
            pad(cell, width) if side == "<" else " " * (width - ansi.width(cell)) + cell
            for cell, width, side in zip(row, widths, align, strict=True)
        ).rstrip()
        for row in rows
    ]
    return [ansi.styled(lines[0], heading), *lines[1:]]


def counted(count: int, noun: str) -> str:
    """Write a count with its noun, in the plural unless the count is 1.

    >>> counted(1, "game"), counted(1200, "game")
    ('1 game', '1,200 games')
    """
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def duration(seconds: float) -> str:
    """Write a short time in seconds or milliseconds, with as many decimals as are useful.

    >>> duration(2.5), duration(0.0421), duration(0.00025)
    ('2.5 s', '42 ms', '0.250 ms')
    """
    if seconds >= 1:
        return f"{seconds:.1f} s"
    milliseconds = seconds * 1000
    decimals = 0 if milliseconds >= 10 else 1 if milliseconds >= 1 else 3
    return f"{milliseconds:.{decimals}f} ms"


def percent(estimate: float) -> str:
    """Write an estimate, with a sign that tells it from a fact.

    >>> percent(0.554)
    '~55%'
    """
    return f"~{estimate:.0%}"
