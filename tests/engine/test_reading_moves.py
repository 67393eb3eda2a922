import json
import random

import pytest

from tests.support.games import names, play
from tictactoe import GameError, Outcome, Player, Rules, parse_moves
from tictactoe.engine.notation import read_moves

X_WINS = "A1 A2 B1 B2 C1"


def read(text):
    state, note = read_moves(text, Rules)
    return names(state.positions), note


@pytest.mark.parametrize(
    "text",
    [
        "b2 a1 c3",
        "B2,A1,  C3",
        "1. B2 A1 2. C3",
        "1.B2 2.A1 3.C3",
        "1) b2 1... a1 2) c3.",
        "\ufeffB2\r\nA1\r\nC3\r\n",
        "B2! A1?? C3!? *",
        "X:B2 O:A1 X:C3",
        "Xb2 Oa1 Xc3",
        "b2a1c3",
        "B2-A1-C3",
        "B2 -> A1 → C3",
        "['B2', 'A1', 'C3']",
        "1. B2 {a2} A1 {or b1} # a corner\n2. C3 // another",
        '{"moves": ["b2", "a1", "c3"], "outcome": "in_progress", "to_move": "O", "id": 7}',
        '{"moves": "B2 A1 C3", "board": "O..|.X.|..X"}',
    ],
)
def test_names_as_people_write_them(text):
    assert read(text) == ("B2 A1 C3", "")


@pytest.mark.parametrize(
    ("text", "cells", "noted"),
    [
        ("2,3 1,1 3,2", "C2 A1 B3", "Read as row,column from 1: C2 A1 B3."),
        ("2, 3; 1, 1", "C2 A1", "row,column from 1"),
        ("1. 2,3 1,1 2. 3,2", "C2 A1 B3", "row,column from 1"),
        ("X(2,3) O(1,1)", "C2 A1", "row,column from 1"),
        ('{"moves": [[2,3],[1,1]]}', "C2 A1", "row,column from 1"),
        ("2,2", "B2", "row,column from 1"),
        ("[(1, 2), (0, 0), (2, 1)]", "C2 A1 B3", "row,column from 0"),
        ("6,7,2", "C2 A1 B3", "Read as keypad digits, with 7 8 9 on top: C2 A1 B3."),
        ("1. 6 7 2. 2", "C2 A1 B3", "keypad digits"),
        ("2,3", "B3 C3", "keypad digits"),
        ("1. c2 a1 (1... b1 (c1) 2. c1) [c3] 2. b3", "C2 A1 B3", "Skipped '[c3]'"),
        ("B2 A1 // C3 B1", "B2 A1", "Skipped '// C3 B1'"),
        ("B2 A1\n\nB1 C1", "B2 A1 B1 C1", "one game"),
        ("B2 A1 1-0", "B2 A1", "resignation"),
        ("B2 A1 (draw)", "B2 A1", "resignation"),
        ('{"moves": "B2", "to_move": "X"}', "B2", "O started"),
    ],
)
def test_a_doubt_gets_a_note(text, cells, noted):
    found, note = read(text)
    assert found == cells and noted in note


def test_a_lone_pair_is_a_row_and_a_column_where_there_is_no_keypad():
    assert parse_moves("2,3", Rules(4)) == play("C2", 4)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("B2 B2", "Move 2: B2 is already taken"),
        ("B2 A1 Z9", "Move 3: Z9 is off"),
        ("B2 x", "Move 2: 'x' is not"),
        ("B2 draw A1", "Move 2: 'draw' is not"),
        ("4,7,2,3,?,?,?,draw", r"Move 5: '\?' is not"),
        ("2,3 1,4", "Move 2: D1 is off the board.* row,column from 1"),
        ("X: B2 C3 A2 O: A1 B1", "Move 2: It is O's turn"),
        ("1. b2 a1  3. c3 a3\n2. c1 b1", "out of order"),
        ("5 7. 3", "out of order"),
        ("1 B2 A1 2 C1", "more than one way"),
        ("B2 A1 (B1 C3", r"'\(B1' is not"),
        ("4 0 8", "must be keypad digits"),
        ('{"size": 4, "moves": [6, 1]}', "must be keypad digits"),
        ("X.O|.X.|O..", "is not a move"),
        ("???", "There is no move"),
        ('["B2", {"cell": "A1"}]', "is not a move"),
        ("(;GM[4];B[bb];W[aa])", "That is SGF"),
        ("1," * 100, "100 moves, more than"),
        ("B2" + " " * 20_000, "over 20,000"),
        (f"{X_WINS} 0-1", "the outcome is x_wins"),
        (f"{X_WINS} draw", "the outcome is x_wins"),
        (f"{X_WINS} O wins", "the outcome is x_wins"),
        (json.dumps({"moves": X_WINS, "outcome": "abandoned"}), "the outcome is x_wins"),
        (json.dumps({"moves": "B2", "result": "soon"}), "the result 'soon'"),
        (json.dumps({"moves": "X:B2", "to_move": "X"}), "first as both"),
        (json.dumps({"moves": "B2", "board": "X........"}), "not to the stated board"),
    ],
    ids=lambda text: text[:30],
)
def test_a_bad_list_says_why(text, message):
    with pytest.raises(GameError, match=message):
        parse_moves(text)


@pytest.mark.parametrize(
    ("text", "rules"),
    [
        (json.dumps({"rules": {"misere": True}, "moves": X_WINS}), Rules(misere=True)),
        (json.dumps({"size": 5, "k": 3, "moves": f"{X_WINS} 1-0"}), Rules(5, 3)),
        (json.dumps({"moves": [{"player": "O", "move": "B2"}]}), Rules(first=Player.O)),
        (f"O:{X_WINS[:3]} X:A2 O:B1 X:B2 O:C1 1-0", Rules(first=Player.O)),
    ],
)
def test_a_stated_side_or_rule_is_honoured_unless_the_caller_gives_another(text, rules):
    assert parse_moves(text).rules == parse_moves(text, rules).rules == rules
    with pytest.raises(GameError, match="The text needs"):
        parse_moves(text, Rules())


def test_an_abandoned_game_stays_abandoned():
    assert parse_moves('{"moves": "B2", "outcome": "abandoned"}').outcome is Outcome.ABANDONED


def test_only_the_moves_of_a_long_analysis_count_towards_the_limit():
    move = {"player": "X", "move": "B2", "explanation": "words " * 4000}
    assert parse_moves(json.dumps({"moves": [move]})) == play("B2")


@pytest.mark.parametrize(
    ("arguments", "advice"),
    [([["B2", "A1"]], "Join a list"), ([None], "is text"), (["B2", 4], "a Rules")],
)
def test_a_wrong_type_says_what_to_pass(arguments, advice):
    with pytest.raises(TypeError, match=advice):
        parse_moves(*arguments)


def test_any_text_is_a_game_or_is_refused():
    rng = random.Random(1)
    for _ in range(1000):
        text = "".join(rng.choices('XO:.()[]{}"-abrc0123², \n', k=rng.randint(0, 12)))
        try:
            assert parse_moves(text).board.size == 3
        except GameError as error:
            assert str(error)
