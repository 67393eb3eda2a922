"""The ways to find a board's rows in some text."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, zip_longest

from tictactoe.engine.reading.labels import counts_off

QUOTED = r"'[^'\n]*'|\"[^\"\n]*\""
_BOX_DRAWING = "[\u2500-\u257f]"
_BARS = "[│┃║┆┊¦]"
_INNERMOST_BRACKETS = r"[\[({]([^\[\](){}]*)[\])}]"
_BETWEEN_TWO_WALLS = r"\s*[0-9a-iA-I]?\s*\|([^|]*)\|\s*"
# A line of words above or below a board, unless they are words for an empty cell.
_CAPTION = r"(?i)[^|]*\b(?!none|null|empty|nan|nil|blank)[a-z]*[a-np-wyz][a-z]{2,}\b[^|]*"


def ways_to_find_rows(text: str) -> Iterator[list[str]]:
    """Each set of rows that the text could hold, likeliest first."""
    text = _unwrapped(re.sub(_BOX_DRAWING, "=", re.sub(_BARS, "|", text)))
    lines = _without_captions([line for line in text.split("\n") if line])
    if len(lines) == 1:
        for separator in ("|", "/", ";", ",", " "):
            yield [row for row in lines[0].split(separator) if row]
    yield from _between_walls(lines)
    yield _below_an_empty_header(lines)
    yield lines
    if len(lines) > 1:
        lines = [line for line in lines if line.strip()]
        for is_rule in (may_be_a_rule, _is_surely_a_rule):
            yield [line for line in lines if not is_rule(line)]
            bands = groupby(lines, key=is_rule)
            rows = [_overlaid(list(band)) for is_a_rule, band in bands if not is_a_rule]
            yield rows if len(rows) > 1 else []
        yield _without_underlines(lines)
        yield _under_the_letters(lines)
    yield [group for group in re.findall(_INNERMOST_BRACKETS, text) if len(group) > 2]
    yield [string[1:-1] for string in re.findall(QUOTED, text)]


def may_be_a_rule(line: str) -> bool:
    """Could this be a line drawn between rows? `-|-|-` could also be a row."""
    return bool(re.fullmatch(r"[-_=+|:~\s]*", line) and line.strip("| \t"))


def _unwrapped(text: str) -> str:
    """The value in `board = ...`, in `"board": "..."` or in one pair of quotes."""
    if match := re.search(r'"board":\s*"([^"]*)"', text):
        return match[1]
    text = re.sub(r"(?i)\A\s*(?:[a-z_]\w\w[\w \[\]]*=(?!=)|\w* ?board:) ?", "", text)
    text = re.sub(r"(?im)^row ?[0-9]: ?", "", text)
    match = re.fullmatch(r"\s*('''|\"\"\"|'|\")([^'\"]*)\1\s*", text)
    return match[2] if match else text


def _without_captions(lines: list[str]) -> list[str]:
    if len(lines) < 4:
        return lines
    kept = [index for index, line in enumerate(lines) if not _is_caption(line)]
    return lines[kept[0] : kept[-1] + 1] if kept else []


def _is_caption(line: str) -> bool:
    return len(line) < 200 and bool(re.fullmatch(_CAPTION, line))


def _is_surely_a_rule(line: str) -> bool:
    return may_be_a_rule(line) and bool(re.search("--|__|[+=:~]", line))


def _between_walls(lines: Sequence[str]) -> Iterator[list[str]]:
    """The rows of a grid with bars only at its sides, as in `| X _ O |`."""
    matches = [re.fullmatch(_BETWEEN_TWO_WALLS, line) for line in lines if "|" in line]
    if all(matches):
        rows = [match[1] for match in matches if match]
        yield ["|".join(row) for row in rows if len(row) == len(rows)]  # A character a cell.
        yield rows
        if all(row[:1] == row[-1:] == " " for row in rows):
            yield [row[1:-1] for row in rows]


def _below_an_empty_header(lines: Sequence[str]) -> list[str]:
    """The rows of a Markdown table, which has to have a header."""
    is_table = len(lines) > 2 and not lines[0].strip("| ") and re.match(r"\|.*-", lines[1])
    return list(lines[2:]) if is_table and may_be_a_rule(lines[1]) else []


def _under_the_letters(lines: Sequence[str]) -> list[str]:
    """The rows of a grid whose marks stand right under the labels of their columns."""
    header, *rows = [line for line in lines if not may_be_a_rule(line)] or [""]
    places = [match.start() for match in re.finditer(r"\S", header)]
    cells = [[row[place : place + 1] or " " for place in places] for row in rows]
    has_every_mark = _marks("".join(map("".join, cells))) == _marks("".join(rows))
    return list(map("|".join, cells)) if counts_off(header, len(rows)) and has_every_mark else []


def _marks(text: str) -> list[str]:
    return re.findall("[XOxo]", text)


def _overlaid(lines: Sequence[str]) -> str:
    """One row, from the several lines that its tall cells take."""
    columns = zip_longest(*(line.split("|") for line in lines), fillvalue="")
    return "|".join(" ".join(column) for column in columns)


def _without_underlines(lines: Sequence[str]) -> list[str]:
    """The rows of a grid such as `_X_|___|_O_`, where underscores draw the floor of a cell."""
    rows = [line for line in lines if "|" in line]
    return [row.replace("_", " ") for row in rows] if "_" in "".join(rows) else []
