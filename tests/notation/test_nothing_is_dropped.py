"""A letter or a cell's name, put anywhere into valid text, never vanishes in silence."""

import json
import string
from collections import Counter

from hypothesis import assume, given, settings
from hypothesis import strategies as st

from tests.notation.test_boards import STYLES, boards
from tests.support.games import games, names
from tictactoe import Board, GameError
from tictactoe.engine.notation import read_moves

EXAMPLES = 300
LETTERS = st.sampled_from(string.ascii_letters)
CELL_NAMES = st.from_regex(r"[A-Ia-i][1-9]", fullmatch=True)
KEYPAD = dict(zip(["A3", "B3", "C3", "A2", "B2", "C2", "A1", "B1", "C1"], "123456789", strict=True))


def pairs(moves, first):
    return [(move.position.row + first, move.position.col + first) for move in moves]


def cells(moves):
    return [move.position.name for move in moves]


MOVE_STYLES = {
    "spaces": lambda moves: " ".join(cells(moves)),
    "commas": lambda moves: ",".join(cells(moves)).lower(),
    "joined": lambda moves: "".join(cells(moves)),
    "arrows": lambda moves: " -> ".join(cells(moves)),
    "lines": lambda moves: "\n".join(cells(moves)) + "\n",
    "list": lambda moves: json.dumps(cells(moves)),
    "object": lambda moves: json.dumps({"moves": cells(moves)}),
    "object of pairs": lambda moves: json.dumps({"moves": pairs(moves, 1)}),
    "numbered": lambda moves: " ".join(f"{m.move_number}. {m.position}!" for m in moves) + " 1-0",
    "sides": lambda moves: " ".join(f"{move.player}:{move.position}" for move in moves),
    "sides and brackets": lambda moves: " ".join(f"{m.player}({m.position})" for m in moves),
    "pairs": lambda moves: " ".join(f"{row},{col}" for row, col in pairs(moves, 1)),
    "tuples": lambda moves: repr(pairs(moves, 1)),
    "keypad": lambda moves: " ".join(KEYPAD.get(name, name) for name in cells(moves)),
    "variation": lambda moves: " ".join(cells(moves)) + " (A1 B1)",
    "bare comment": lambda moves: " ".join(cells(moves)) + " // ",
}


@st.composite
def insertions(draw, text):
    """Draw a letter or a cell's name, and `text` with that put in at some place."""
    extra, at = draw(LETTERS | CELL_NAMES), draw(st.integers(0, len(text)))
    return extra, text[:at] + draw(st.sampled_from(["{}", " {} "])).format(extra) + text[at:]


@settings(max_examples=EXAMPLES)
@given(boards(), st.sampled_from(sorted(STYLES)), st.data())
def test_an_addition_to_a_board_is_read_or_refused(board, style, data):
    # On a board with one empty cell, `b` or `e` in that cell is simply its sign for empty.
    assume(board.empty_count != 1)
    extra, text = data.draw(insertions(STYLES[style](board)))
    try:
        marks = Board.parse(text).text
    except GameError:
        return
    added = Counter(marks) - Counter(board.text)
    is_a_new_mark = added == {extra.upper(): 1}
    shows_its_own_name = (
        marks == board.text and extra.upper() in names(board.empty_positions).split()
    )
    assert is_a_new_mark or shows_its_own_name, text


@settings(max_examples=EXAMPLES)
@given(games(), st.sampled_from(sorted(MOVE_STYLES)), st.data())
def test_an_addition_to_a_move_list_is_read_or_noted_or_refused(game, style, data):
    assume(game.history and (style != "keypad" or game.board.size == 3))
    extra, text = data.draw(insertions(MOVE_STYLES[style](game.history)))
    try:
        state, note = read_moves(text, game.rules)
    except GameError:
        return
    new_cells = names(set(state.positions) - set(game.positions))
    names_a_side = extra in "XxOo"  # The side is checked against whose turn it is.
    is_noted = extra in note.partition("without")[2]
    assert extra.upper() in new_cells or names_a_side or is_noted, text
