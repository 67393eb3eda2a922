"""A letter or a cell's name, put anywhere into valid text, never vanishes in silence."""

import json
import string
from collections import Counter

from hypothesis import assume, given, settings
from hypothesis import strategies as st

from tests.engine.test_reading_boards import STYLES, boards
from tests.support.games import games, names
from tictactoe import Board, GameError, Position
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


def named_in(text, state):
    """Return the cells that were played in `state` and that `text` names, as `B2` or `2B`."""
    joined = text.upper().replace(" ", "")
    return [at for at in state.positions if at.name in joined or at.name[::-1] in joined]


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
    if len(extra) == 1:
        assert Counter(marks) - Counter(board.text) == {extra.upper(): 1}, text
    else:  # An empty cell may show its own name. An X in place of the name proves which cell it is.
        assert Board.parse(text.replace(extra, "X"))[Position.parse(extra)] == "X", text


@settings(max_examples=EXAMPLES)
@given(games(), st.sampled_from(sorted(MOVE_STYLES)), st.data())
def test_an_addition_to_a_move_list_is_read_or_noted_or_refused(game, style, data):
    assume(game.history and (style != "keypad" or game.board.size == 3))
    valid = MOVE_STYLES[style](game.history)
    extra, text = data.draw(insertions(valid))
    try:
        state, note = read_moves(text, game.rules)
    except GameError:
        return
    named = set(named_in(text, state))
    # In a list of numbers, every name is new, even one that replaces the number of its own cell.
    newly_named = names(named - set(game.positions) if named_in(valid, game) else named)
    names_a_side = extra in "XxOo"  # The side is checked against whose turn it is.
    is_noted = extra.upper() in note.partition("without")[2].upper()
    assert extra.upper() in newly_named or names_a_side or is_noted, text
