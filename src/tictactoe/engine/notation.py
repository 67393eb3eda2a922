"""Cells and move lists as text."""

import re
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from tictactoe.engine.board_text import read_cells
from tictactoe.engine.claims import Claims, RulesMaker, content, given_rules
from tictactoe.engine.game import GameState, Move, abandon, replay
from tictactoe.engine.geometry import all_positions
from tictactoe.engine.outcome import Outcome
from tictactoe.engine.player import Player
from tictactoe.engine.position import Position
from tictactoe.engine.rules import MAX_SIZE, Rules
from tictactoe.errors import GameError, NotationError, OutOfBoundsError

# Digits are written [0-9] because \d also matches the digits of other scripts.
_CELL_SPELLINGS = (
    r"(?P<letter>[A-Z]) ?(?P<row>[0-9]{1,2})",  # B2
    r"(?P<row>[0-9]{1,2}) ?(?P<letter>[A-Z])",  # 2B
    r"(?P<row>[0-9]{1,2})(?: ?, ?| )(?P<col>[0-9]{1,2})",  # 2,2
)
# The grammar of a move list, once its comments, its variations and its result are taken out.
_MOVE = r"""(?xia)
      [\s,;/|>→"']+ | -(?![0-9])                                   # A separator
    | (?: (?P<number>[0-9]{1,2}) [.)]+ \s* )?                      # 1.
      (?: (?P<side>[xo]) [:\s]* )?                                 # X:
      (?: r(?P<row>[0-9]{1,2}) c(?P<col>[0-9]{1,2}) (?![0-9])      # r2c3, which stands for 2,3
        | (?P<name>[a-z][0-9]{1,2}) (?![0-9]) \.?                  # B2
        | (?P<digit>[0-9]+) (?![a-z]) ) [!?]*                      # 5, and then any marks
    | (?P<stray> [^\s,;]+ )
"""
_PAIR = r"([0-9]{1,2}) ?, ?([0-9]{1,2})"
_BARE_PAIR = rf"(?<![0-9],)(?<![0-9], )\b{_PAIR}(?![0-9]|, ?[0-9])"
_RESULT = r"""(?xi) (?<![^\s,;]) (?P<bracket>\()?
    (?P<result> 1-0 | 0-1 | 1/2-1/2 | [xo][ _](wins|won) | draw | \* ) (?(bracket)\)) [.!]? \s*\Z
"""
_COMMENT = r'\{(?!\s*")[^{}]*\}|(#|//).*'
_DEEPEST_VARIATION = 9
_ADVICE = "Write the moves by name, as in B2 A1 C3."


class GameReading(NamedTuple):
    """A game that was read from text. `note` tells the user of any doubt about it, or is ""."""

    state: GameState
    note: str = ""


def parse_cell(text: str, size: int) -> Position:
    """Return the cell that `text` names: `b2`, `2b`, `2,2`, `2 2` or, on 3x3, a keypad digit.

    >>> parse_cell("c1", 3) == parse_cell("1,3", 3) == parse_cell("9", 3)
    True
    """
    if not isinstance(text, str):
        raise TypeError(f'A cell is text, as in "B2", not {type(text)}')
    entry = " ".join(text.upper().split())
    if size == 3 and re.fullmatch("[1-9]", entry):
        rows_up, col = divmod(int(entry) - 1, 3)
        return Position(2 - rows_up, col)
    for spelling in _CELL_SPELLINGS:
        if match := re.fullmatch(spelling, entry):
            parts = match.groupdict()
            row = int(parts["row"]) - 1
            col = int(parts["col"]) - 1 if "col" in parts else ord(parts["letter"]) - ord("A")
            if row < 0 or col < 0:
                raise OutOfBoundsError(f"{entry} is off the board: rows and columns start at 1.")
            position = Position(row, col)
            position.to_index(size)  # Raises if the cell is off this board.
            return position
    keypad = ", or a keypad digit from 1 to 9" if size == 3 else ""
    raise NotationError(f"{text.strip()[:20]!r} is not a cell: give one like B2{keypad}.")


def parse_moves(text: str, rules: Rules | None = None) -> GameState:
    """Return the state after a list of moves such as `B2 A1 C3`, `b2,a1` or `1. B2 A1 2. C3`.

    Without `rules`, any that the text states are used; with them, the text must agree.
    """
    if not isinstance(text, str):
        raise TypeError(
            f'A move list is text, as in "B2 A1", not {type(text)}. '
            "Join a list of names with spaces, or give a list of Positions to replay(rules, moves)."
        )
    return read_moves(text, given_rules(rules)).state


def read_moves(text: str, make_rules: RulesMaker) -> GameReading:
    """Play out a list of moves, and return its state with a note on how it was read.

    >>> read_moves("1. X: 2,2 O: 1,1?  2. X: 3,3!", Rules).note
    'Read as row,column from 1: B2 A1 C3.'
    """
    # A history holds millions of lists in the program's own spelling, so try that first.
    words = text.split(" ") if text else []
    if len(words) <= MAX_SIZE**2 and (by_name := _positions_by_name()).keys() >= set(words):
        return GameReading(replay(make_rules(), [by_name[word] for word in words]))

    claims = Claims()
    text = _without_asides(content(text, "moves", claims), claims)
    moves = _moves(text, claims.stated.get("size") or make_rules().size, claims)
    if moves and isinstance(moves[0], Move):
        claims.add("first", moves[0].player)
    is_first_implied = claims.stated.keys() & {"first", "to_move"} == {"to_move"}
    rules = claims.rules(make_rules, marks=len(moves))
    if is_first_implied and rules.first is Player.O:
        claims.notes.append("Read as a game that O started, to suit the side to move.")
    try:
        state = _as_it_ended(replay(rules, moves), claims)
    except GameError as error:
        raise type(error)(" ".join([str(error), *claims.notes])) from None
    return GameReading(state, " ".join(claims.notes))


def format_moves(positions: Iterable[Position]) -> str:
    """Return the cells as a move list, `B2 A1 C3`, which `parse_moves` reads back."""
    return " ".join([position.name for position in positions])


def list_cells(positions: Iterable[Position], conjunction: str = "and") -> str:
    """Return the cells as part of a sentence, with `conjunction` before the last.

    >>> list_cells([Position(0, 0), Position(1, 1), Position(2, 2)], "or")
    'A1, B2 or C3'
    """
    names = [str(position) for position in positions]
    if len(names) < 2:
        return "".join(names)
    return f"{', '.join(names[:-1])} {conjunction} {names[-1]}"


@cache
def _positions_by_name() -> dict[str, Position]:
    return {position.name: position for position in all_positions(MAX_SIZE)}


def _without_asides(text: str, claims: Claims) -> str:
    """Return a move list without its comments, result and variations. `(2, 3)` becomes `r2c3`."""

    def skip(aside: re.Match[str]) -> str:
        if not aside[0].startswith("{") and re.search("(?i)[0-9]|mis[eè]re", aside[0]):
            claims.notes.append(f"Skipped {aside[0][:40]!r}.")  # It may have been meant to count.
        return " "

    rest = re.sub(_COMMENT, skip, text)
    if ending := re.search(_RESULT, rest):
        rest = rest[: ending.start()]
        if ending["result"] != "*":  # In chess notation, that is a result that is not known.
            claims.add("result", ending["result"])
    rest = re.sub(rf"[(\[]\s*{_PAIR}\s*[)\]]", r" r\1c\2", rest).strip()
    if re.fullmatch(r"\[[^\[\]]*\]|\([^()]*\)", rest):  # These brackets hold the list itself.
        rest = rest[1:-1]
    for _ in range(_DEEPEST_VARIATION):
        rest = re.sub(r"[(\[][^()\[\]]*[)\]]", skip, rest)
    if text.strip("[] \n") and not re.search(r"\w", rest):
        raise NotationError(f"There is no move in {text.strip()[:20]!r}. {_ADVICE}")
    if re.search(r"\n\s*\n", text.strip()):
        claims.notes.append("Read as one game, though it has an empty line.")
    return rest


def _moves(text: str, size: int, claims: Claims) -> list[Move | Position]:
    """Return the moves of a list that holds nothing else, and note how any numbers were read."""
    # Alone, `5,7` is two keypad digits, as `5,7,3` is three. `2,2` and `0,1` cannot be.
    if size > 3 or not re.fullmatch(r"([1-9]), ?(?!\1)[1-9]", text):
        text = re.sub(_BARE_PAIR, r"r\1c\2", text)
    written = [match for match in re.finditer(_MOVE, text) if match.lastgroup]
    for ply, match in enumerate(written):
        if match["stray"]:
            raise NotationError(f"Move {ply + 1}: {match[0][:20]!r} is not a move. {_ADVICE}")
        if match["number"] and int(match["number"]) not in (ply + 1, ply // 2 + 1):
            raise NotationError(f"The move numbers are out of order at {match[0][:20]!r}.")
    if len({match.lastgroup for match in written}) > 1:
        raise NotationError(f"That list writes its cells in more than one way. {_ADVICE}")
    if len(written) > MAX_SIZE**2:
        raise NotationError(f"That is {len(written):,} moves, more than any board has cells.")

    positions, read_as = _positions(written, size)
    if read_as:
        claims.notes.insert(0, f"Read as {read_as}: {format_moves(positions)}.")
    moves, side = list[Move | Position](), ""
    for match, position in zip(written, positions, strict=True):
        side = match["side"] or side  # In `X: B2 C3`, both are said to be X's.
        moves.append(Move(Player(side.upper()), position) if side else position)
    return moves


def _positions(written: list[re.Match[str]], size: int) -> tuple[list[Position], str]:
    """Return the cells of moves that are all written in one way, and that way if it is numbers."""
    if not written or written[0]["name"]:
        return [Position.parse(match["name"]) for match in written], ""
    if written[0]["row"]:
        pairs = [(int(match["row"]), int(match["col"])) for match in written]
        first = 0 if any(0 in pair for pair in pairs) else 1
        cells = [Position(row - first, col - first) for row, col in pairs]
        return cells, f"row,column from {first}"
    if size > 3 or not all(re.fullmatch("[1-9]", match["digit"]) for match in written):
        raise NotationError(
            "Single numbers must be keypad digits, 1 to 9 on 3x3: "
            f"programs number cells in too many ways. {_ADVICE}"
        )
    cells = [parse_cell(match["digit"], size) for match in written]
    return cells, "keypad digits, with 7 8 9 on top"


def _as_it_ended(state: GameState, claims: Claims) -> GameState:
    """Hold a game to its stated board and result. An unfinished one may have been given up."""
    if claims.final_board and read_cells(claims.final_board, Claims()) != state.board.text:
        raise NotationError(f"The moves lead to {state.board:compact}, not to the stated board.")
    if state.is_over:
        claims.require_outcome(state.rules.first, state.outcome)
        return state
    claims.require_outcome(state.rules.first, *Outcome)
    if Outcome.ABANDONED in claims.results:
        return abandon(state)
    if claims.results and set(claims.results) != {Outcome.IN_PROGRESS}:
        claims.notes.append(
            f"The game is unfinished, so its result, {claims.results[0]!r}, is taken for a "
            "resignation, a forfeit or an agreement."
        )
    return state
