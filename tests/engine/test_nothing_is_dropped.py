"""A letter or a cell's name, put anywhere into valid text, never vanishes in silence."""

import json
import random
import string
from collections import Counter

import pytest

from tests.engine.test_reading_boards import STYLES, random_boards
from tests.support.games import names, quiet_position
from tictactoe import Board, GameError, Position, Rules
from tictactoe.engine.claims import given_rules
from tictactoe.engine.notation import read_moves

TRIES = 40
CELL_NAMES = [f"{letter}{row}" for letter in "ABCabcEe" for row in "1235"]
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
    "pairs": lambda moves: " ".join(f"{row},{col}" for row, col in pairs(moves, 1)),
    "tuples": lambda moves: repr(pairs(moves, 1)),
    "keypad": lambda moves: " ".join(KEYPAD.get(name, name) for name in cells(moves)),
}


def insertion(text, rng):
    """Return a letter or a cell's name, and `text` with that put in at some place."""
    extra = rng.choice(rng.choice([string.ascii_letters, CELL_NAMES]))
    at = rng.randint(0, len(text))
    return extra, text[:at] + rng.choice(["{}", " {} "]).format(extra) + text[at:]


@pytest.mark.parametrize("style", STYLES)
def test_an_addition_to_a_board_is_read_or_refused(style):
    rng = random.Random(style)
    for board in random_boards(TRIES, seed=style, sizes=(3, 3, 4, 6)):
        extra, text = insertion(STYLES[style](board), rng)
        try:
            marks = Board.parse(text).text
        except GameError:
            continue
        if len(extra) == 2:  # An empty cell may show its own name. An X there proves which it is.
            assert Board.parse(text.replace(extra, "X"))[Position.parse(extra)] == "X", text
        elif extra not in "bB" or board.empty_count != 1:  # There, `b` is the sign for empty.
            assert Counter(marks) - Counter(board.text) == {extra.upper(): 1}, text


@pytest.mark.parametrize("style", MOVE_STYLES)
def test_an_addition_to_a_move_list_is_read_or_noted_or_refused(style):
    rng = random.Random(style)
    for _ in range(TRIES):
        rules = Rules(3 if style == "keypad" else rng.choice([3, 5]))
        game = quiet_position(rules, rules.size**2 - rng.randint(2, 7), rng)
        valid = MOVE_STYLES[style](game.history)
        assert read_moves(valid, given_rules(rules)).state == game
        extra, text = insertion(valid, rng)
        try:
            state, note = read_moves(text, given_rules(rules))
        except GameError:
            continue
        is_played = extra.upper() in names(set(state.positions) - set(game.positions))
        names_a_side = extra in "XxOo"  # The side is checked against whose turn it is.
        assert is_played or names_a_side or "Skipped" in note, text
