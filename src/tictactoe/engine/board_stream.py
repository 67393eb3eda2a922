"""Divides a stream of text into boards, for `solve -`.

A board takes one line, or else all the lines up to an empty one. Some lines could be either:
`---------` is an empty board, and also the top of a drawing. Such a line is taken for a board if
nothing has arrived after it, because the program that sent it may be waiting for the answer.
"""

import re
from collections.abc import Iterable, Iterator

from tictactoe.engine.board_text import read_cells
from tictactoe.engine.claims import LONGEST_TEXT, REPORT_LINE, Claims, is_caption, plain
from tictactoe.engine.layouts import RULE_OR_ROW
from tictactoe.engine.rules import MIN_SIZE
from tictactoe.errors import NotationError

_MOST_LINES = 100  # A longer run of lines is no drawing.
_HEADING = r"[3-9]x[3-9], [3-9] in a row "


def split_boards(pieces: Iterable[str], size: int | None) -> Iterator[tuple[str, str]]:
    """Yield the text of each board as soon as it is whole, with a place such as "lines 1 to 5".

    `pieces` is the text as it arrives. With a `size`, a line that is another size is only a row.
    """
    block: dict[int, str] = {}  # The lines that are not yet yielded, by number.
    has_rows = has_heading = False
    for number, (line, following) in enumerate(_lines(pieces), start=1):
        is_heading = bool(re.match(_HEADING, line))
        is_whole = _is_whole(line, size, may_be_a_row=has_rows, is_awaited=not following)
        ends_block = is_whole or not line or (is_heading and has_heading)
        if (has_rows and ends_block) or len(block) == _MOST_LINES:
            yield from _boards_in(block)
            block, has_rows, has_heading = {}, False, False
        if not line or re.fullmatch(REPORT_LINE, line):
            continue
        block[number] = line
        has_rows, has_heading = has_rows or not is_caption(line), has_heading or is_heading
        # A board that has no caption above it may have one below.
        if is_whole and (len(block) > 1 or not is_caption(following)):
            yield _joined(block)
            block, has_rows, has_heading = {}, False, False
    yield from _boards_in(block)


def is_board(text: str, size: int | None = None) -> bool:
    """Tell whether `text` reads as a board, and as one of this `size` if that is given."""
    try:
        cells = read_cells(text, Claims())
    except NotationError:
        return False
    return size is None or len(cells) == size * size


def _lines(pieces: Iterable[str]) -> Iterator[tuple[str, str]]:
    """Yield each line, with as much of the next as has arrived."""
    rest, after_return = "", False
    for piece in pieces:
        text = piece.removeprefix("\n") if after_return else piece  # A CRLF may arrive in halves.
        *lines, rest = plain(rest + text).split("\n")
        # A line that is too long to be a board is cut short, to save memory.
        rest, after_return = rest[: LONGEST_TEXT + 1], piece.endswith("\r")
        yield from zip(lines, [*lines[1:], rest], strict=False)
    yield rest, ""


def _is_whole(line: str, size: int | None, may_be_a_row: bool, is_awaited: bool) -> bool:
    """Tell whether `line` is a board by itself, and so need not wait for the lines after it."""
    if re.fullmatch(r'\{\s*".*\}\s*', line):
        return True
    if line.lstrip().startswith("["):
        return not may_be_a_row and is_board(line, size)
    # With spaces in it, a line such as ` X |   | O ` is both a board and a row of a drawing.
    is_doubtful = re.fullmatch(RULE_OR_ROW, line) or (" " in line and len(line) != MIN_SIZE**2)
    return (not is_doubtful or (is_awaited and not may_be_a_row)) and is_board(line, size)


def _boards_in(block: dict[int, str]) -> Iterator[tuple[str, str]]:
    """Yield `block` as one board if it is a drawing, even a faulty one, or else line by line."""
    filled = {number: line for number, line in block.items() if line.strip() or is_board(line)}
    boards = sum(map(is_board, filled.values()))
    # Long lines with no spaces are more likely faulty boards than the rows of one.
    are_long = all(len(line) > MIN_SIZE**2 and " " not in line for line in filled.values())
    is_a_list = len(filled) < MIN_SIZE or 2 * boards > len(filled) or are_long
    if is_a_list and not is_board("\n".join(block.values())):
        yield from (_joined({number: line}) for number, line in filled.items())
    else:
        yield _joined(block)


def _joined(block: dict[int, str]) -> tuple[str, str]:
    first, last = min(block), max(block)
    where = f"line {first}" if first == last else f"lines {first} to {last}"
    return "\n".join(block.values()), where
