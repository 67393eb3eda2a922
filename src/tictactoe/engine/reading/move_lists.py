"""Reading a move list."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache
from typing import NamedTuple

from tictactoe.engine.game import GameState, Move, replay
from tictactoe.engine.geometry import all_positions
from tictactoe.engine.player import Player
from tictactoe.engine.position import Position
from tictactoe.engine.reading.boards import read_board
from tictactoe.engine.reading.cells import parse_cell
from tictactoe.engine.rules import MAX_SIZE, Rules
from tictactoe.errors import GameError, NotationError
from tictactoe.notation.pasted import clean

_COMMENT = r'(?m)^\[[A-Z]\w* "[^"\n]*"\]|(?:^|(?<=\s))(?:# |//).*'
_NAME = r"(?i)(?<![a-z])[a-i][1-9]"
_IN_BRACKETS = r"\{[^{}]*\}|\((?=[^()]*[A-Za-z])[^()]*\)|\[(?=[^\[\]]*[A-Za-z])[^\[\]]*\]"
_DEEPEST_VARIATION = 9
_IN_JSON = r'"moves":\s*(\[[^\]]*\]|"[^"]*")'
_HEADING = r"(?i)\A\s*(moves|game|line)\s*[:=]"
_RESULT = (
    r"(?i)(?:result:? ?)?\(?(?<![\w-])(?:1-0|0-1|1/2-1/2|½-½|0\.5-0\.5|\*|[xo][ _](?:wins|won)"
    r"|(?:a )?(?:drawn?|tie))[.!)]*\Z"
)
_NUMBER = r"(?<![\w.])[0-9]{1,2}(?![\w])"
_BRACKETED_PAIR = r"[(\[{] ?([0-9]{1,2})(?: ?, ?| )([0-9]{1,2}) ?[)\]}]"
_TOKEN = r"""(?xi)
      (?P<pair>[0-9]{1,2}@[0-9]{1,2}|r[0-9]c[0-9])
    | (?P<move_number>(?:move[ ]?)?[0-9]+[.):]+|(?:move[ ]|(?<!\w)\#)[0-9]+)
    | (?P<side>[xo](?![a-z]{2})(?:[ ](?:plays|played|takes|to|at)\b)?)[:=@]?
    | (?P<name>[a-z][ ]?[0-9]{1,2}(?![0-9])|[0-9]{1,2}[a-z](?![a-z0-9]))
    | (?P<number>[0-9]+(?![a-z]))
    | (?P<separator>[-\s,;/|>→()\[\]{}'"?!.*#+]|(?:then|and)\b)
    | (?P<unknown>[^\s,;]+)
"""


class GameReading(NamedTuple):
    """Where a move list leads. A `note` says how it was read, if it could be read otherwise."""

    state: GameState
    note: str = ""


class _Entry(NamedTuple):
    """One move as it was written, and the side that was last named before it."""

    kind: str
    text: str
    side: Player | None


def read_moves(text: str, rules: Rules) -> GameReading:
    """Play out a move list, whatever numbers, sides, marks and result it has.

    >>> reading = read_moves("1. X: 2,2 O: 1,1?  2. X: 3,3!  1-0", Rules())
    >>> reading.note
    'Read as row,column from 1: B2 A1 C3.'
    """
    with suppress(KeyError):  # The program's own spelling: a history has millions of these.
        names = _names(rules.size)
        return GameReading(replay(rules, [names[word] for word in text.split()]))
    text = clean(text)
    listed, has_variation = _without_comments(text)
    try:
        entries = _entries(listed, rules.size)
        positions, how = _positions(entries, rules.size)
    except GameError:
        _refuse_a_board(text)
        raise
    if not positions and text.strip("[] \n"):
        _refuse_a_board(text)
        raise NotationError(f"There is no move in {text.strip()[:20]!r}: write one like B2.")
    if has_variation:
        how = " and ".join(filter(None, [how, "the moves outside the brackets"]))
    note = f"Read as {how}: {' '.join(map(str, positions))}." if how else ""
    moves = [
        Move(each.side, at) if each.side else at
        for each, at in zip(entries, positions, strict=True)
    ]
    try:
        return GameReading(replay(rules, moves), note)
    except GameError as error:
        raise type(error)(f"{error} {note}".rstrip()) from None


@cache
def _names(size: int) -> dict[str, Position]:
    return {position.name: position for position in all_positions(size)}


def _refuse_a_board(text: str) -> None:
    try:
        cells = read_board(text).cells
    except GameError:
        return
    if len(cells) >= 9 and not re.search(r"[0-9]", text):
        raise NotationError("That is a board, not a move list. For a board, use: tictactoe solve")


def _without_comments(text: str) -> tuple[str, bool]:
    """The list alone; and whether cells in brackets were left out, which might be moves."""
    if match := re.search(_IN_JSON, text):
        return match[1], False
    text = re.sub(_HEADING, "", re.sub(_COMMENT, " ", text))
    outside, asides = text, list[str]()
    for _ in range(_DEEPEST_VARIATION):
        asides += re.findall(_IN_BRACKETS, outside)
        outside = re.sub(_IN_BRACKETS, " ", outside)
    if not re.search(_NAME, outside):  # As in `X(B2) O(A1)` and `[B2, A1]`.
        return re.sub(r"\{(?=[^{}]*[A-Za-z]{3})[^{}]*\}", " ", text).strip(), False
    if re.search(r"[(\[{][^)\]}]*\Z", outside[-200:]):
        raise NotationError("A bracket in that list is not closed.")
    return outside.strip(), any(re.search(_NAME, each) for each in asides if each[0] != "{")


def _entries(text: str, size: int) -> list[_Entry]:
    if len(re.findall("[0-9]-[0-9]", text)) < 2 or not text.endswith(("1-0", "0-1")):
        text = re.sub(_RESULT, "", text)
    # A full stop ends a sentence; it makes a move number only in a list that has others.
    if not re.search(r"(?<!\w)1[.):]", text[:-2]):
        text = text.removesuffix(".")
    tokens = [
        (match.lastgroup or "", match[0])
        for match in re.finditer(_TOKEN, _with_pairs_joined(text, size))
        if match.lastgroup != "separator"
    ]
    counts = [
        int(re.findall("[0-9]+", text)[0][:3]) for kind, text in tokens if kind == "move_number"
    ]
    if counts != sorted(counts) and len(set(counts)) == len(counts):
        raise NotationError(
            "The move numbers are out of order: list the moves as they were played."
        )
    return list(_with_sides(_without_move_numbers(tokens, size)))


def _with_pairs_joined(text: str, size: int) -> str:
    """The text with each row and column written `2@3`, where that is what its numbers are."""
    text, bracketed = re.subn(_BRACKETED_PAIR, r" \1@\2 ", text)
    if bracketed:
        return text
    numbers = [int(each) for each in re.findall(rf"{_NUMBER}(?![.):])", text)]
    for joint in (r",|-", r" ?, ?", r" "):
        runs = re.findall(rf"{_NUMBER}(?:(?:{joint}){_NUMBER}(?![.):]))+", text)
        pairs = [re.findall("[0-9]+", run) for run in runs]
        if not pairs or {len(pair) for pair in pairs} != {2} or 2 * len(pairs) != len(numbers):
            continue
        # `5,7` and `5 7, 3 9` are keypad digits too, and stay so wherever they can be.
        is_clear = size > 3 or (joint != " " and len(pairs) > 1)
        if is_clear or (max(numbers) <= size and len({0, *numbers}) <= len(numbers)):
            return re.sub(rf"({_NUMBER})(?:{joint})({_NUMBER})", r"\1@\2", text)
    return text


def _without_move_numbers(tokens: list[tuple[str, str]], size: int) -> Iterator[tuple[str, str]]:
    """A bare number counts the moves if it comes next in turn, and cannot be a move itself."""
    kinds, counted = ["", *(kind for kind, _ in tokens), ""], 0
    for index, (kind, text) in enumerate(tokens):
        before, after = kinds[index], kinds[index + 2]
        is_no_move = after in ("side", "pair") or (after == "name" and size > 3)
        if kind == "number" and before != "side" and is_no_move and text == str(counted + 1):
            counted += 1
        elif kind != "move_number":
            yield kind, text


def _with_sides(tokens: Iterator[tuple[str, str]]) -> Iterator[_Entry]:
    side, unused = None, ""
    for kind, text in tokens:
        if kind != "side":
            yield _Entry(kind, text, side)
            unused = ""
            continue
        if unused:
            break
        side, unused = Player(text[0].upper()), text
    if unused:
        yield _Entry("unknown", unused, side)


def _positions(entries: Sequence[_Entry], size: int) -> tuple[list[Position], str]:
    """Each entry's cell, and how any numbers were read."""
    if len(entries) > MAX_SIZE**2:
        raise NotationError(f"That is {len(entries):,} moves, more than any board has cells.")
    pairs = {e.text: re.findall("[0-9]+", e.text) for e in entries if e.kind == "pair"}
    first = 0 if any("0" in pair for pair in pairs.values()) else 1
    numbers = [entry.text for entry in entries if entry.kind == "number"]
    if len(numbers) == len(entries) and (size > 3 or "0" in numbers):
        _refuse_cell_numbers([int(number[:3]) for number in numbers], size)
    positions = []
    for count, (kind, text, _) in enumerate(entries, start=1):
        if kind == "pair":
            text = ",".join(str(int(number) + 1 - first) for number in pairs[text])
        try:
            positions.append(parse_cell(text, size))
        except GameError as error:
            how = f" Read as row,column from {first}." if kind == "pair" else ""
            raise type(error)(f"Move {count}: {error}{how}") from None
    ways = [f"row,column from {first}"] if pairs else []
    ways += ["keypad digits, with 7 8 9 on top"] if numbers else []
    return positions, " and ".join(ways)


def _refuse_cell_numbers(numbers: Sequence[int], size: int) -> None:
    cells = all_positions(size)
    readings = [
        f'"{" ".join(cells[number - first].name for number in numbers)}" from {first}'
        for first in (0, 1)
        if numbers and all(0 <= number - first < len(cells) for number in numbers)
    ]
    if readings:
        raise NotationError(
            f"Programs number the cells in several ways. Counted row by row, these are "
            f"{', or '.join(readings)}. Give the cells by name."
        )
