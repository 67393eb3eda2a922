import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.games import games, names
from tictactoe import GameError, Rules, parse_moves
from tictactoe.engine.notation import read_moves


@pytest.mark.parametrize(
    "text",
    [
        "b2 a1 c3",
        "B2,A1,  C3",
        "1. B2 A1 2. C3",
        "1.B2 2.A1 3.C3",
        "1) b2 1... a1 2) c3.",
        "\ufeffB2\r\nA1\r\nC3\r\n",
        "B2! A1?? C3!? 1-0",
        "1. B2 A1 2. C3 1/2-1/2",
        "B2 A1 C3 (X wins)",
        "B2 A1 C3 *",
        "X:B2 O:A1 X:C3",
        "X: b2, O: a1, X: c3. Draw.",
        "Xb2 Oa1 Xc3",
        "1 X B2\n2 O A1\n3 X C3",
        "Move 1: X played B2.\nMove 2: O played A1.\nMove 3: X played C3.",
        "b2a1c3",
        "B2-A1-C3",
        "B2 -> A1 → C3",
        "2b 1a 3c",
        '["B2", "A1", "C3"]',
        "Moves: B2 A1 C3",
        "1. B2 {a2} A1 {or b1} 2. C3",
        "#1 B2 #2 A1 #3 C3#",
        "X(B2) O(A1) X(C3)",
        '{"moves": ["b2", "a1", "c3"]}',
        '[Event "Lunch"]\n1. B2 {the centre} A1 # a corner\n2. C3',
    ],
)
def test_names_as_people_write_them(text):
    state, note = read_moves(text, Rules())
    assert (names(state.positions), note) == ("B2 A1 C3", "")


@pytest.mark.parametrize(
    ("text", "how"),
    [
        ("2,3 1,1 3,2", "row,column from 1"),
        ("2, 3; 1, 1; 3, 2", "row,column from 1"),
        ("2 3\n1 1\n3 2", "row,column from 1"),
        ("2 3, 1 1, 3 2", "row,column from 1"),
        ("1. 2,3 1,1 2. 3,2 1-0", "row,column from 1"),
        ("X(2,3) O(1,1) X(3,2)", "row,column from 1"),
        ("r2c3 r1c1 r3c2", "row,column from 1"),
        ("[(1, 2), (0, 0), (2, 1)]", "row,column from 0"),
        ("1-2 0-0 2-1", "row,column from 0"),
        ("1. c2 a1 (1... b1 2. c1) 2. b3", "the moves outside the brackets"),
        ("c2 a1 (b1 (c1) a3) [c3] b3", "the moves outside the brackets"),
        ("6 7 2", "keypad digits"),
        ("6,7,2", "keypad digits"),
        ("6-7-2.", "keypad digits"),
        ("1. 6 7 2. 2", "keypad digits"),
        ("X:6 O:7 X:2", "keypad digits"),
        ("c2 7 2", "keypad digits"),
    ],
)
def test_numbers_come_with_how_they_were_read(text, how):
    state, note = read_moves(text, Rules())
    assert names(state.positions) == "C2 A1 B3"
    assert note.startswith(f"Read as {how}") and note.endswith(": C2 A1 B3.")


@pytest.mark.parametrize(
    ("text", "size", "cells"),
    [
        ("2,3", 3, "B3 C3"),
        ("5 7, 3 9", 3, "B2 A1 C3 C1"),
        ("5,7 3,9", 3, "B2 A1 C3 C1"),
        ("1. 5,7 2. 3,9", 3, "B2 A1 C3 C1"),
        ("1-2 0-0 1-0", 3, "C2 A1 A2"),
        ("2,2", 3, "B2"),
        ("2,3", 4, "C2"),
        ("1 B2 A1 2 C3", 4, "B2 A1 C3"),
    ],
)
def test_bare_digits_stay_the_keypad_wherever_they_can(text, size, cells):
    assert names(parse_moves(text, Rules(size)).positions) == cells


@pytest.mark.parametrize(
    ("text", "size", "message"),
    [
        ("B2 B2", 3, "Move 2: B2 is already taken"),
        ("B2 A1 Z9", 3, "Move 3: Z9 is off"),
        ("B2 x", 3, "Move 2: 'x' is not"),
        ("B2 centre", 3, "Move 2: 'centre' is not"),
        ("2,3 1,4", 3, "Move 2: D1 is off the board.* row,column from 1"),
        ("O:B2 X:A1", 3, "Move 1: It is X's turn"),
        ("X: B2 C3 A2 O: A1 B1", 3, "Move 2: It is O's turn"),
        ("1. b2 a1  3. c3 a3\n2. c1 b1", 3, "out of order"),
        ("1. 5 7 2.", 3, "could be a move or a move number"),
        ("5 7. 3", 3, "out of order at '7.'"),
        ("[(b2, 2), (1, 1), (2, 3)]", 3, "out of order at '2"),
        ("B2 A1 (B1 C3", 3, "not closed"),
        ("4 0 8", 3, '"B2 A1 C3" from 0'),
        ("6 1 11", 4, '"C2 B1 D3" from 0, or "B2 A1 C3" from 1'),
        ("X.O|.X.|O..", 3, "That is a board"),
        ("...|...|...", 3, "That is a board"),
        pytest.param("1," * 100, 3, "100 moves, more than", id="endless"),
        ("???", 3, "There is no move"),
        ("(;GM[4];B[bb];W[aa])", 3, "That is SGF"),
    ],
)
def test_a_bad_list_says_why(text, size, message):
    with pytest.raises(GameError, match=message):
        parse_moves(text, Rules(size))


@pytest.mark.parametrize(
    ("text", "cells", "noted"),
    [
        ('{"moves": [[2,2],[1,1],[3,3]]}', "B2 A1 C3", "row,column from 1"),
        ("B2 A1 // C3 B1", "B2 A1", "without '// C3 B1'"),
        ("2,2 1,1 # and then 3,3", "B2 A1", "without '# and then 3,3'"),
        ("B2 A1 {C3 B1}", "B2 A1", "without '{C3 B1}'"),
        ("B2 A1 C3\n\nB1 C1 A2", "B2 A1 C3 B1 C1 A2", "one game"),
        ("1 B2 A1 2 C1 B1", "B2 A1 C1 B1", "numbered turns"),
        ("1\tB2\tA1\r\n2\tC1\tB1\r\n", "B2 A1 C1 B1", "numbered turns"),
    ],
)
def test_no_move_is_lost_or_invented_in_silence(text, cells, noted):
    state, note = read_moves(text, Rules())
    assert names(state.positions) == cells and noted in note


@pytest.mark.parametrize(
    ("arguments", "advice"),
    [([["B2", "A1"]], "Join a list"), ([None], "is text"), (["B2", 4], "a Rules")],
)
def test_a_wrong_type_says_what_to_pass(arguments, advice):
    with pytest.raises(TypeError, match=advice):
        parse_moves(*arguments)


STYLES = [
    lambda moves: ", ".join(move.position.name.lower() for move in moves),
    lambda moves: "".join(move.position.name for move in moves),
    lambda moves: "\n".join(f"{m.move_number}. {m.player}: {m.position}?" for m in moves),
    lambda moves: repr([(move.position.row + 1, move.position.col + 1) for move in moves]),
]


@given(games())
def test_any_game_reads_back_from_every_style(state):
    for write in STYLES:
        assert parse_moves(write(state.history), state.rules).positions == state.positions


@settings(max_examples=300)
@given(st.text(max_size=40) | st.text("XO:.()-ab012, \n", max_size=40), st.sampled_from([3, 5]))
def test_any_text_is_a_game_or_is_refused(text, size):
    try:
        assert parse_moves(text, Rules(size)).board.size == size
    except GameError as error:
        assert str(error)
