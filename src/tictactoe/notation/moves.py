"""Reads a move list, or a single cell, as rows and columns counted from 0.

A list is read in four steps: its comments are taken out, the rest is cut into tokens, its numbers
are sorted into move numbers, rows and columns, and keypad digits, and each token becomes a cell.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from tictactoe.errors import GameError, NotationError, OutOfBoundsError
from tictactoe.notation.boards import read_board
from tictactoe.notation.comments import without_brackets, without_line_comments
from tictactoe.notation.layouts import SIZES
from tictactoe.notation.pasted import Token, clean, tokenize, unwrap_json

# Digits are written [0-9] because \d also matches the digits of other scripts.
_CELL_SPELLINGS = (
    r"(?P<letter>[A-Z]) ?(?P<row>[0-9]{1,2})",  # B2
    r"(?P<row>[0-9]{1,2}) ?(?P<letter>[A-Z])",  # 2B
    r"(?P<row>[0-9]{1,2})(?: ?, ?| )(?P<col>[0-9]{1,2})",  # 2,2
)
_TOKEN = r"""(?xi)
      (?P<pair> [(\[{][ ]? [0-9]{1,2} (?:[ ]?,[ ]?|[ ]) [0-9]{1,2} [ ]?[)\]}]  # (2, 3)
              | r[0-9]c[0-9] )                                                 # r2c3
    | (?P<move_number> (?:move[ ]?)? [0-9]+ [.):]+                             # 1. or Move 1:
                     | (?:move[ ] | (?<!\w)\#) [0-9]+ )                        # Move 1 or #1
    | (?P<side> [xo](?![a-z]{2}) (?:[ ](?:plays|played|takes|to|at)\b)? [:=@]? )  # X: or X plays
    | (?P<name> [a-z][ ]?[0-9]{1,2}(?![0-9])                                   # B2
              | [0-9]{1,2}[a-z](?![a-z0-9]) )                                  # 2B
    | (?P<number> [0-9]+(?![a-z]) )
    | (?P<separator> [-\s,;/|>→()\[\]{}'"] | (?:then|and)\b
                   | [?!.*\#+] )                                               # As in B2!?
    | (?P<unknown> [^\s,;]+ )
"""
_HEADING = r"(?i)\A\s*(?:moves|game|line)\s*[:=]"
_RESULT = r"""(?xi)
    (?:result:?[ ]?)? \(? (?<![\w-])
    (?: 1-0 | 0-1 | 1/2-1/2 | ½-½ | 0\.5-0\.5 | \*         # As in chess
      | [xo][ _](?:wins|won) | (?:a[ ])?(?:drawn?|tie) )   # In words
    [.!)|\s]* \Z
"""
_EMPTY_LINE = r"\n[^\S\n]*\n"
# What may stand between a row and its column.
_JOINTS = (r"[,-]", r" ?, ?", r" ")


class WrittenMove(NamedTuple):
    """One move of a list, not yet checked against a board.

    Attributes:
        row: The row, counted from 0.
        col: The column, counted from 0.
        side: "X" or "O" if the list says who moved, or else "".
    """

    row: int
    col: int
    side: str


class MoveList(NamedTuple):
    """The moves that were read from a text.

    Attributes:
        moves: The moves, in the order written.
        read_as: A phrase such as "row,column from 1" if the text could have meant something else,
            or else "".
    """

    moves: list[WrittenMove]
    read_as: str


def read_cell(text: str, size: int) -> tuple[int, int]:
    """Return the row and column of `b2`, `2b`, `2,2`, `2 2` or, if `size` is 3, a keypad digit.

    >>> read_cell("c1", 3), read_cell("1,3", 3), read_cell("9", 3)
    ((0, 2), (0, 2), (0, 2))
    """
    entry = " ".join(text.upper().split())
    if size == 3 and re.fullmatch("[1-9]", entry):
        rows_up, col = divmod(int(entry) - 1, 3)
        return 2 - rows_up, col
    for spelling in _CELL_SPELLINGS:
        if match := re.fullmatch(spelling, entry):
            parts = match.groupdict()
            row = int(parts["row"]) - 1
            col = int(parts["col"]) - 1 if "col" in parts else ord(parts["letter"]) - ord("A")
            if row < 0 or col < 0:
                raise OutOfBoundsError(f"{entry} is off the board: rows and columns start at 1.")
            return row, col
    keypad = ", or a keypad digit from 1 to 9" if size == 3 else ""
    raise NotationError(f"{text.strip()[:20]!r} is not a cell: give one like B2{keypad}.")


def read_move_list(text: str, size: int) -> MoveList:
    """Read the moves of a game on a board of `size`, or raise a `GameError` that says why not.

    >>> read_move_list("1. X: 2,3! 1-0", 4)
    MoveList(moves=[WrittenMove(row=1, col=2, side='X')], read_as='row,column from 1')
    """
    text = unwrap_json(clean(text), "moves")
    try:
        move_list = _read(text, size)
        if not move_list.moves and text.strip("[] \n"):
            raise NotationError(f"There is no move in {text.strip()[:20]!r}: write one like B2.")
    except GameError:
        if _is_a_board(text):
            raise NotationError(
                "That is a board, not a move list. For a board, use: tictactoe solve"
            ) from None
        raise
    return move_list


def _read(text: str, size: int) -> MoveList:
    """Read a move list from cleaned text, and note how any ambiguous part was read."""
    text, line_comments = without_line_comments(text)
    text, variations = without_brackets(re.sub(_HEADING, "", text))
    tokens = _with_last_digit_restored(tokenize(_TOKEN, _without_result(text)))
    tokens = _with_pairs_joined(tokens, size)
    has_bare_turn_numbers = size == 3 and _numbers_only_count_turns(tokens)
    tokens = _with_bare_move_numbers(tokens, before_names=size > 3 or has_bare_turn_numbers)
    _check_move_numbers(tokens)
    moves, ways = _read_cells([token for token in tokens if token.kind != "move_number"], size)

    if has_bare_turn_numbers:
        ways.append("numbered turns, not keypad digits")
    if any(re.search(_EMPTY_LINE, token.gap) for token in tokens[1:]):
        ways.append("one game, though it has an empty line")
    if variations:
        ways.append(f"the moves outside the brackets, without {_quoted(variations)}")
    if line_comments:
        ways.append(f"the moves outside the comments, without {_quoted(line_comments)}")
    return MoveList(moves, " and ".join(ways))


def _is_a_board(text: str) -> bool:
    """Tell whether `text` is a board, and not a move list.

    Text with digits never counts as a board, since it may be a move list with a mistake in it.
    """
    try:
        return len(read_board(text).cells) >= min(SIZES) ** 2 and not re.search("[0-9]", text)
    except NotationError:
        return False


def _quoted(comments: Sequence[str]) -> str:
    """Return the comments as a note shows them: in quotes, and on one line."""
    return ", ".join(repr(" ".join(comment.split())) for comment in comments)


def _without_result(text: str) -> str:
    """Return `text` without a game's result, such as `1-0`, at its end.

    In a list whose moves have that form too, such as `1-2 0-0 1-0`, the last one is kept.
    """
    ends_in_a_pair = text.rstrip().endswith(("1-0", "0-1"))
    if ends_in_a_pair and len(re.findall("[0-9]-[0-9]", text)) > 1:
        return text
    return re.sub(_RESULT, "", text)


# Numbers: move numbers, rows and columns, or keypad digits.


def _with_last_digit_restored(tokens: list[Token]) -> list[Token]:
    """Turn the `3.` of `5 7 3.` back into a number, since that list has no other move number."""
    kinds = [token.kind for token in tokens]
    if kinds[-1:] != ["move_number"] or not tokens[-1].text[0].isdigit():
        return tokens
    if kinds.count("move_number") == 1:
        return [*tokens[:-1], Token("number", tokens[-1].text.rstrip(".):"), tokens[-1].gap)]
    if "number" in kinds:
        raise NotationError(f"The last {tokens[-1].text[:20]!r} could be a move or a move number.")
    return tokens


def _with_pairs_joined(tokens: list[Token], size: int) -> list[Token]:
    """Join the bare numbers two by two into pairs, if they are rows and columns."""
    places = [index for index, token in enumerate(tokens) if token.kind == "number"]
    joint = _joint_of_pairs(tokens, places)
    if not joint or (size == 3 and _are_keypad_digits([tokens[at].text for at in places], joint)):
        return tokens
    joined = list(tokens)
    for at in reversed(places[::2]):
        row, col = tokens[at : at + 2]
        joined[at : at + 2] = [Token("pair", f"{row.text},{col.text}", row.gap)]
    return joined


def _joint_of_pairs(tokens: Sequence[Token], places: Sequence[int]) -> str:
    """Return the one of `_JOINTS` that binds the numbers at `places` in twos, or else ""."""
    if not places or len(places) % 2 or any(len(tokens[at].text) > 2 for at in places):
        return ""
    for joint in _JOINTS:  # Every second number must be bound to the one before, and no other.
        bound = [at for at in places if at - 1 in places and re.fullmatch(joint, tokens[at].gap)]
        if bound == places[1::2]:
            return joint
    return ""


def _are_keypad_digits(numbers: Sequence[str], joint: str) -> bool:
    """Tell whether numbers that come in twos on 3x3 are keypad digits, as `5,7 3,9` must be."""
    digits = set(numbers)
    if len(digits) < len(numbers) or not digits <= set("123456789"):
        return False
    # `2,3 1,4` could be four keypad digits. More likely it is two row,column pairs, with a typing
    # mistake or for a 4x4 board.
    return joint == " " or digits != set("1234")


def _numbers_only_count_turns(tokens: Sequence[Token]) -> bool:
    """Tell whether the list opens with 1, and its numbers count up and each stand before a name."""
    numbers = [token.text for token in tokens if token.kind == "number"]
    before_names = [a.text for a, b in pairwise(tokens) if (a.kind, b.kind) == ("number", "name")]
    counting = [str(count) for count in range(1, len(numbers) + 1)]
    return bool(numbers) and tokens[0].kind == "number" and numbers == before_names == counting


def _with_bare_move_numbers(tokens: Sequence[Token], before_names: bool) -> list[Token]:
    """Mark as move numbers the bare 1, 2, 3 and so on that count the moves from the list's start.

    Each stands before a side or a pair or, if `before_names` is true, before the name of a cell.
    """
    starts_a_move = ("side", "pair", "name") if before_names else ("side", "pair")
    marked, count = list(tokens), 1
    for index, (token, following) in enumerate(pairwise(tokens)):
        may_count = index == 0 or (count > 1 and tokens[index - 1].kind != "side")
        if may_count and token.text == str(count) and following.kind in starts_a_move:
            marked[index] = token._replace(kind="move_number")
            count += 1
    return marked


def _check_move_numbers(tokens: Sequence[Token]) -> None:
    """Refuse move numbers that count down, run ahead of the moves, or start after the first move.

    Such a number may be a keypad digit or a column, as in `5 7. 3`, and must not be skipped.
    """
    moves_so_far, previous = 0, None
    for token in tokens:
        if token.kind == "move_number":
            number = _integers(token.text)[0]
            is_in_order = moves_so_far == 0 if previous is None else number >= previous
            if not is_in_order or number > moves_so_far + 1:
                raise NotationError(
                    f"The move numbers are out of order at {token.text[:20]!r}: "
                    "list the moves as they were played, and number them from the first."
                )
            previous = number
        elif token.kind != "side":
            moves_so_far += 1


def _integers(text: str) -> list[int]:
    """Return the numbers in `text`, a few digits at a time, since `int` refuses a huge one."""
    return [int(digits) for digits in re.findall("[0-9]{1,9}", text)]


# Cells.


def _read_cells(tokens: Sequence[Token], size: int) -> tuple[list[WrittenMove], list[str]]:
    """Return the move that each token gives, and notes such as "row,column from 1".

    The notes tell the user how any numbers in the list were read.
    """
    entries = list(_with_sides(tokens))
    if len(entries) > max(SIZES) ** 2:
        raise NotationError(f"That is {len(entries):,} moves, more than any board has cells.")
    pairs = [_integers(token.text) for token in tokens if token.kind == "pair"]
    numbers = [_integers(token.text)[0] for token in tokens if token.kind == "number"]
    if len(numbers) == len(entries) and (size > 3 or 0 in numbers):
        _refuse_cell_numbers(numbers, size)
    first = 0 if any(0 in pair for pair in pairs) else 1

    moves = []
    for count, (token, side) in enumerate(entries, start=1):
        if token.kind == "pair":
            row, col = (number - first for number in _integers(token.text))
        else:
            try:
                row, col = read_cell(token.text, size)
            except GameError as error:
                raise type(error)(f"Move {count}: {error}") from None
        moves.append(WrittenMove(row, col, side))
    ways = [f"row,column from {first}"] if pairs else []
    if numbers:
        ways.append("keypad digits, with 7 8 9 on top")
    return moves, ways


def _with_sides(tokens: Sequence[Token]) -> Iterator[tuple[Token, str]]:
    """Yield each token that should be a cell, with the side that was last named before it.

    A side with no cell after it is yielded too, so that it is refused and not dropped.
    """
    side = ""
    for index, token in enumerate(tokens):
        is_before_a_cell = index + 1 < len(tokens) and tokens[index + 1].kind != "side"
        if token.kind == "side" and is_before_a_cell:
            side = token.text[0].upper()
        else:
            yield token, side


def _refuse_cell_numbers(numbers: Sequence[int], size: int) -> None:
    """Refuse a list that numbers the cells, and give the games that it could be."""
    names = [f"{letter}{row}" for row in range(1, size + 1) for letter in "ABCDEFGHI"[:size]]
    readings = [
        f'"{" ".join(names[number - first] for number in numbers)}" from {first}'
        for first in (0, 1)
        if numbers and all(0 <= number - first < len(names) for number in numbers)
    ]
    if readings:
        raise NotationError(
            f"Programs number the cells in several ways. Counted row by row, these are "
            f"{', or '.join(readings)}. Give the cells by name."
        )
