import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.games import games
from tictactoe import Board, Cell, GameError, InvalidBoardSizeError, NotationError, Position, Rules
from tictactoe.notation.boards import read_board
from tictactoe.rendering import (
    ClassicRenderer,
    ColorScheme,
    CoordinateRenderer,
    MinimalRenderer,
    Overlay,
)

SPELLINGS = [
    "x.0/-x-/o__",
    "X.O .X. O..",
    "X.O.X.O..",
    "X . O | . X . | O . .",
    "\ufeffX.O\r\n.X.\r\nO..\r\n",
    "X.O\\n.X.\\nO..",
    "X.O,.X.,O..",
    "X O| X |O  ",
    "X O X O  ",
    "X| |O| |X| |O| | ",
    "X|.|O/.|X|./O|.|.",
    "X,.,O;.,X,.;O,.,.",
    "X,,O\n,X,\nO,,",
    "X\t\tO\n\tX\t\nO\t\t",
    "x,b,o,b,x,b,o,b,b,negative",
    '"x","b","o","b","x","b","o","b","b","negative"',
    "X*O\n*X*\nO**",
    "X\N{NO-BREAK SPACE}· O\n· X ·\nO · ·",
    "X\N{EN DASH}O/\N{EN DASH}X\N{EN DASH}/O\N{EN DASH}\N{EN DASH}",
    "❌⬜⭕\n⬜❌⬜\n⭕⬜⬜",
    "  0 1 2\n0 X - O\n1 - X -\n2 O - -",
    "3 X . O\n2 . X .\n1 O . .\n  a b c",
    "X |   | O\n---------\n  | X |\n---------\nO |   |",
    "X|-|O\n-----\n-|X|-\n-----\nO|-|-",
    "X| |O\n-|-|-\n |X| \n-|-|-\nO| | ",
    "X| |O|\n |X| |\nO| | |",
    "---------\n| X _ O |\n| _ X _ |\n| O _ _ |\n---------",
    "---------\n| X   O |\n|   X   |\n| O     |\n---------",
    "_X_|___|_O_\n___|_X_|___\n O |   |   ",
    "   |   |\n X |   | O\n___|___|___\n   |   |\n   | X |\n___|___|___\n   |   |\n O |   |",
    "| | A | B | C |\n|-|:-:|:-:|:-:|\n|1| X |   | O |\n|2|   | X |   |\n|3| O |   |   |",
    "    1   2   3\nA | X |   | O\nB |   | X |  \nC | O |   |  ",
    "X | 2 | O\n4 | X | 6\nO | 8 | 9",
    "X 1 O\n3 X 5\nO 7 8",
    "[X][ ][O]\n[ ][X][ ]\n[O][ ][ ]",
    "Current board:\nX . O\n. X .\nO . .\nPlayer X to move",
    "```text\nX.O\n.X.\nO..\n```",
    "board = [[X, EMPTY, O],\n         [EMPTY, X, EMPTY],\n         [O, EMPTY, EMPTY]]",
    "array([['X', '', 'O'],\n       ['', 'X', ''],\n       ['O', '', '']], dtype='<U1')",
    "[['X' ' ' 'O']\n [' ' 'X' ' ']\n ['O' ' ' ' ']]",
    "[[X,  , O], [ , X,  ], [O,  ,  ]]",
    "{{'X',' ','O'},{' ','X',' '},{'O',' ',' '}};",
    '["X O", " X ", "O  "]',
    "['X', 1, 'O', 3, 'X', 5, 'O', 7, 8]",
    '"X.O|.X.|O.."',
    "  0 1 2\n0 X| |O\n  -----\n1  |X| \n  -----\n2 O| | ",
    "   0  1  2\n0  X     O\n1     X   \n2  O      ",
    "-----\nX - O\n- X -\nO - -\n-----",
    "Row 1: X, empty, O\nRow 2: empty, X, empty\nRow 3: O, empty, empty",
    "(9) ['X', '', 'O', '', 'X', '', 'O', '', '']",
    "> X.O\n> .X.\n> O..",
    "Turn: X\nX.O\n.X.\nO..",
    "char board[3][3] = {{'X',' ','O'},{' ','X',' '},{'O',' ',' '}};",
    "3x3, 3 in a row\nX.O|.X.|O..\nB1:W3 A2:W3\nResult:  Win in 1 for X",
    '{"board": "X.O|.X.|O..", "to_move": "X"}',
]


@pytest.mark.parametrize("text", SPELLINGS)
def test_one_board_as_people_write_it(text):
    assert read_board(text) == ("X.O.X.O..", "")


def rows_of(board, empty):
    cells = [empty if cell is Cell.NONE else str(cell) for cell in board]
    return [cells[start : start + board.size] for start in range(0, len(cells), board.size)]


def joined(empty, between_cells, between_rows, row="{}"):
    return lambda board: between_rows.join(
        row.format(between_cells.join(cells)) for cells in rows_of(board, empty)
    )


def ruled(board, border):
    rule = "+".join(["---"] * board.size)
    if not border:
        return joined(" ", " | ", f"\n{rule}\n", " {} ")(board)
    return "\n".join(
        [f"+{rule}+", joined(" ", " | ", f"\n+{rule}+\n", "| {} |")(board), f"+{rule}+"]
    )


STYLES = {
    "compact": lambda board: f"{board:compact}",
    "grid": lambda board: f"{board:grid}",
    "numbered": lambda board: f"{board:numbered}",
    "flat": joined(".", "", ""),
    "lines": joined("-", "", "\n"),
    "spaced": joined(".", " ", "\n"),
    "spaced dashes": joined("-", " ", "\n"),
    "underscores and bars": joined("_", "|", "\n"),
    "dashes and bars": joined("-", " | ", "\n"),
    "spaces and bars": joined(" ", "|", "\n"),
    "bars after the cells": joined(" ", "|", "\n", "{}|"),
    "labels and bars": lambda board: "\n".join(
        f"{number} | {' | '.join(row)}" for number, row in enumerate(rows_of(board, " "), start=1)
    ),
    "csv": joined("", ",", "\n"),
    "uci": lambda board: joined("b", ",", ",")(board).lower() + ",positive",
    "bars in the rules": joined(" ", "|", "\n-|-|-\n"),
    "walls": joined(" ", " ", "\n", "| {} |"),
    "tight walls": joined(" ", "", "\n", "|{}|"),
    "markdown": lambda board: "\n".join(
        [
            "|   " * board.size + "|",
            "|-" * board.size + "|",
            joined(" ", " | ", "\n", "| {} |")(board),
        ]
    ),
    "ruled": lambda board: ruled(board, border=False),
    "ruled and stripped": lambda board: "\n".join(map(str.strip, ruled(board, False).split("\n"))),
    "boxed": lambda board: ruled(board, border=True),
    "python": lambda board: repr(rows_of(board, None)),
    "python rows": lambda board: "\n".join(map(repr, rows_of(board, " "))),
    "flat list": lambda board: repr([cell for row in rows_of(board, "") for cell in row]),
    "json": lambda board: json.dumps(rows_of(board, None), indent=2),
    "strings": lambda board: json.dumps(["".join(row) for row in rows_of(board, ".")]),
}


@st.composite
def boards(draw):
    size = draw(st.integers(3, 9))
    marks = st.sampled_from(draw(st.sampled_from([".XO", "........XO", "XO", "."])))
    return Board(tuple(draw(st.lists(marks, min_size=size**2, max_size=size**2))), Rules(size))


@given(boards())
def test_any_board_reads_back_from_every_style(board):
    for name, write in STYLES.items():
        assert Board.parse(write(board)) == board, name


@settings(max_examples=40)
@given(games(), st.booleans(), st.booleans())
def test_any_game_reads_back_from_our_own_renderers(state, keypad_digits, in_colour):
    options = () if in_colour else (ColorScheme(),)
    overlay = Overlay(keypad_digits=keypad_digits and state.board.size == 3, cursor=Position(1, 1))
    for kind in (ClassicRenderer, CoordinateRenderer, MinimalRenderer):
        for renderer in (kind(*options), *kind(*options).sizes()):
            for text in (renderer.render(state), renderer.draw(state, overlay)):
                assert Board.parse(text, state.rules) == state.board, text


def test_no_space_between_walls_can_have_been_stripped():
    assert read_board("|O X|\n|X X|\n|  O|").cells == "O.XX.X..O"


@pytest.mark.parametrize("write", ["|".join, str])
def test_a_blank_last_row_is_a_row(write):
    assert read_board(write(["XO   ", *[" " * 5] * 4])).cells == "XO" + "." * 23


def test_an_empty_top_row_is_no_header():
    assert read_board(" | | \n-|-|-\nX|O|X\n-|-|-\nO|X|O").cells == "...XOXOXO"


@pytest.mark.parametrize(
    ("text", "readings"),
    [
        ("X00|0O0|000", ['"X..|.O.|..."', '"XOO|OOO|OOO"']),
        ("[[1, 0, -1], [0, 1, 0], [0, 0, 0]]", ['"X.O|.X.|..." if 1 is X', '"O.X|.O.|..." if 1']),
        ("[[ 1.  0. -1.]\n [ 0.  1.  0.]\n [ 0.  0.  0.]]", ['"X.O|.X.|..."', '"O.X|.O.|..."']),
        ("120|010|000", ['"XO.|.X.|..."', '"OX.|.O.|..."']),
        ("[-1, -1, -1, -1, 0, -1, -1, -1, -1]", ['"...|.X.|..." if 0 is X', '"...|.O.|..."']),
        ("[['X','O','X'],['X','O','O'],[0,'X',0]]", ['"XOX|XOO|.X."', '"XOX|XOO|OXO"']),
        ("O O\nO X\nX X", ["O.OO.XX.X", "OO.OX.XX."]),
        ("100000000", ['"X..|...|..."', '"O..|...|..."']),
        ("X O X O X O X O X        ", ["XOXOXOXOX", "X.O.X.O.X.O.X.O.X........"]),
    ],
)
def test_a_board_with_two_readings_is_refused_with_both(text, readings):
    with pytest.raises(NotationError) as refusal:
        Board.parse(text)
    assert all(reading in str(refusal.value) for reading in readings)


def test_a_zero_beside_an_o_is_still_an_o_and_says_so():
    assert read_board("XOX|XOO|0XX") == ("XOXXOOOXX", "Read 0 as O. For an empty cell, write '.'")
    assert read_board("X0X|X00|0XX").note == ""


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "A board is square"),
        ("X.O|.X|O..", r"3 row\(s\) and 2 cell\(s\) in row 2"),
        ("X | . | O\n. | X\nO | . | .", r"3 row\(s\) and 2 cell\(s\) in row 2"),
        ("X . O\n. Z .\nO . .", "'Z' is not a mark"),
        ("B-W|-B-|W--", "'B' is not a mark"),
        ("X W- O\n- X -\nO - -", "'W-' is not a mark"),
        ("X . O\n-----\n. X .\nO . .\n-----\n. . .", "rules between some of its rows"),
        (",X,O,\n,,X,\n,O,,", "either side could be its border"),
        ("  A B C\n1 X  O\n2   X\n3 O", "not under a column's label"),
        ("[['X','','O'], X, ['','X',''], ['O','','']]", "outside the rows"),
        ('{"board": "X.O|.X.|O..", "board": "...|...|..."}', 'with one "board" field'),
        ("X . O\n. 7 .\nO . .", "'7' is not a mark"),
        ("*****\n*XO *\n* X *\n*  O*\n*****", "seem to stand for an empty cell"),
        ("{1: 'X', 2: ' ', 3: 'O'}", "a dict of cells"),
        ("O\tO\nO\tX\nX\tX", "A board is square"),
        ("(;FF[4]GM[4];B[bb])", "That is SGF"),
        ("." * 30_000, "over 20,000 characters"),
    ],
    ids=lambda text: text[:20],
)
def test_a_bad_board_says_why(text, message):
    with pytest.raises(NotationError, match=message):
        Board.parse(text)


@pytest.mark.parametrize("text", [",,,,,,,,", ";" * 8, "\t" * 8, ",".join(['""'] * 9)])
def test_a_spreadsheets_blank_row_is_the_empty_board_only_with_a_note(text):
    assert read_board(text) == ("." * 9, "Read a row of blank fields as the empty board.")


def test_a_wrong_type_says_what_to_pass():
    rows = [["X", None, "O"], [None, "X", None], ["O", None, None]]
    with pytest.raises(TypeError, match=r"pass str\(rows\)"):
        Board.parse(rows)
    assert Board.parse(str(rows)).text == "X.O.X.O.."
    with pytest.raises(TypeError, match=r"Rules\(size=4\)"):
        Board.parse("X.O|.X.|O..", 3)


@pytest.mark.parametrize("text", ["XO|OX", "." * 100])
def test_a_square_of_the_wrong_size(text):
    with pytest.raises(InvalidBoardSizeError):
        Board.parse(text)


@settings(max_examples=300)
@given(st.text(max_size=60) | st.text("XO.|/-_+ \n,[]'01", max_size=60))
def test_any_text_is_a_board_or_is_refused(text):
    try:
        assert 3 <= Board.parse(text).size <= 9
    except GameError as error:
        assert str(error)
