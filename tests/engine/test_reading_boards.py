import json
import random
from itertools import product

import pytest

from tests.support.games import quiet_position
from tictactoe import Board, Cell, GameError, NotationError, Player, Position, Rules
from tictactoe.engine.board_text import read_board
from tictactoe.rendering import (
    BigRenderer,
    ClassicRenderer,
    ColorScheme,
    CoordinateRenderer,
    MinimalRenderer,
    Overlay,
    SpokenRenderer,
)

SPELLINGS = [
    "x.0/-x-/o__",
    "X.O .X. O..",
    "X . O | . X . | O . .",
    "\ufeffX.O\r\n.X.\r\nO..\r\n",
    "X.O,.X.,O..",
    "X O| X |O  ",
    "X O X O  ",
    "X|.|O/.|X|./O|.|.",
    "X\t\tO\n\tX\t\nO\t\t",
    '"x","b","o","b","x","b","o","b","b","negative"',
    "x, b, o, b, x, b, o, b, b, negative",
    "X\N{NO-BREAK SPACE}· O\n· X ·\nO · ·",
    "  0 1 2\n0 X - O\n1 - X -\n2 O - -",
    "3 X . O\n2 . X .\n1 O . .\n  a b c",
    "X |   | O\n---------\n  | X |\n---------\nO |   |",
    "X|-|O\n-----\n-|X|-\n-----\nO|-|-",
    "X| |O|\n |X| |\nO| | |",
    "---------\n| X _ O |\n| _ X _ |\n| O _ _ |\n---------",
    "_X_|___|_O_\n___|_X_|___\n O |   |   ",
    "   |   |\n X |   | O\n___|___|___\n   |   |\n   | X |\n___|___|___\n   |   |\n O |   |",
    "| | A | B | C |\n|-|:-:|:-:|:-:|\n|1| X |   | O |\n|2|   | X |   |\n|3| O |   |   |",
    "| **X** |   | O |\n|---|---|---|\n|   | X |   |\n| O |   |   |",
    "A | B | C\n--|---|--\nX | . | O\n. | X | .\nO | . | .",
    "╔═══╦═══╦═══╗\n║ X ║   ║ O ║\n║   ║ X ║   ║\n║ O ║   ║   ║\n╚═══╩═══╩═══╝",
    "    1   2   3\nA | X |   | O\nB |   | X |  \nC | O |   |  ",
    "  0 1 2\n0 X| |O\n  -----\n1  |X| \n  -----\n2 O| | ",
    "X | 2 | O\n4 | X | 6\nO | 8 | 9",
    "X 1 O\n3 X 5\nO 7 8",
    "[X][ ][O]\n[ ][X][ ]\n[O][ ][ ]",
    "['X', 1, 'O', 3, 'X', 5, 'O', 7, 8]",
    "```text\nX.O\n.X.\nO..\n```",
    "X . O\n. X .\nO . .\nPlayer X to move",
    "Turn: X\nX.O\n.X.\nO..",
    '{"Board": ["X.O", ".X.", "O.."], "to_move": "x", "winner": null, "id": 7}',
]


def read(text):
    cells, _, claims = read_board(text, Rules)
    return cells, " ".join(claims.notes)


@pytest.mark.parametrize("text", SPELLINGS)
def test_one_board_as_people_write_it(text):
    assert read(text) == read(text.swapcase().replace("NULL", "null")) == ("X.O.X.O..", "")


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
    "labels and bars": lambda board: "\n".join(
        f"{number} | {' | '.join(row)}" for number, row in enumerate(rows_of(board, " "), start=1)
    ),
    "csv": joined("", ",", "\n"),
    "uci": lambda board: joined("b", ",", ",")(board).lower(),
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


def random_boards(count, seed, sizes=range(3, 10)):
    rng = random.Random(seed)
    for _ in range(count):
        size, marks = rng.choice(sizes), rng.choice([".XO", "........XO", ".XOXOXO", "XO", "."])
        yield Board(tuple(rng.choices(marks, k=size**2)), Rules(size))


@pytest.mark.parametrize("style", STYLES)
def test_any_board_reads_back_from_every_style(style):
    for board in random_boards(30, seed=style):
        assert Board.parse(STYLES[style](board)) == board


def random_games(count):
    rng = random.Random(1)
    for _ in range(count):
        rules = Rules(rng.choice([3, 3, 4, 5, 7, 9]))
        yield quiet_position(rules, rng.randint(0, rules.size**2), rng)


@pytest.mark.parametrize("kind", [ClassicRenderer, CoordinateRenderer, MinimalRenderer])
@pytest.mark.parametrize("options", [(), (ColorScheme(),)], ids=["colour", "plain"])
def test_any_game_reads_back_from_our_own_renderers(kind, options):
    for state in random_games(8):
        overlay = Overlay(keypad_digits=state.board.size == 3, cursor=Position(1, 1))
        for renderer in (kind(*options), *kind(*options).sizes()):
            for text in (renderer.render(state), renderer.draw(state, overlay)):
                assert Board.parse(text) == state.board, text


@pytest.mark.parametrize("kind", [BigRenderer, SpokenRenderer])
def test_marks_as_pictures_or_in_sentences_are_refused(kind):
    for state in random_games(8):
        if state.history:
            with pytest.raises(NotationError, match=r"X\.O\|\.X\.\|O\.\."):
                Board.parse(kind().render(state))


# Each is the text between a row's cells, between the rows, and round the whole board.
ONE_LINE_LAYOUTS = [
    *[("", between_rows, "") for between_rows in ("", " ", "|", "/", ",", ";", " | ", ", ")],
    *[(" ", between_rows, "") for between_rows in (" ", "|", "/", " | ", " / ")],
    *[(",", ",", ""), (",", ";", ""), ("|", "|", ""), ("|", "/", ""), ("\t", "\t", "")],
    *[("", "|", "|"), (" ", "|", "|")],
]


def misread(board):
    """Yield each way to write `board` on one line, with blank cells, that gives another board."""
    for between_cells, between_rows, edge in ONE_LINE_LAYOUTS:
        text = edge + joined(" ", between_cells, between_rows)(board) + edge
        try:
            if Board.parse(text) != board:
                yield text
        except NotationError:
            continue


def test_a_line_with_spaces_for_empty_cells_is_read_truly_or_refused():
    rng = random.Random(1)
    boards = [Board(cells) for cells in rng.sample(list(product(".XO", repeat=9)), 60)]
    # Without its spaces, a board that has 9 or 16 marks looks like a smaller one.
    for size, marks in [(4, 9), (5, 9), (5, 16), (6, 16)] * 10:
        cells = [*("XO" * 8)[:marks], *"." * (size**2 - marks)]
        boards.append(Board(tuple(rng.sample(cells, len(cells))), Rules(size)))
    boards += map(Board.parse, ["XOX.|OXO.|XOX.|....", "XOX.|.OXO|XOX.|....", "XOXOXOXOX......."])
    boards.append(Board.empty(Rules(9)))
    assert [text for board in boards for text in misread(board)] == []


def test_an_empty_top_row_is_no_header():
    assert read(" | | \n-|-|-\nX|O|X\n-|-|-\nO|X|O")[0] == "...XOXOXO"
    assert read("| | | |\n|-|-|-|\n|X|O|X|\n|O|X|O|")[0] == "...XOXOXO"


@pytest.mark.parametrize(
    ("text", "cells", "note"),
    [
        ("X0X|X00|0XX", "XOXXOOOXX", ""),
        ("0XO/3X5/678", ".XO.X....", ""),
        ("XOX|XOO|0XX", "XOXXOOOXX", "Read 0 as O. For an empty cell, write '.'"),
        (",,,,,,,,", ".........", "Read a row with no marks as the empty board."),
        ("1,2,3,4,5,6,7,8,9", ".........", "Read a row with no marks as the empty board."),
        ("Puzzle 3\nX..\n...\n...", "X........", "Skipped the words 'Puzzle 3'."),
    ],
)
def test_a_doubt_gets_a_note(text, cells, note):
    assert read(text) == (cells, note)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "A board is square"),
        ("XO|OX", "from 3x3 to 9x9"),
        ("X.O|.X|O..", r"3 rows and 2 cell\(s\) in row 2"),
        ("X | . | O\n. | X\nO | . | .", r"3 rows and 2 cell\(s\) in row 2"),
        ("X . O\n-----\n. X .\nO . .\n-----\n. . .", "A board is square"),
        ("  A B C D\n1 X . O\n2 . X .\n3 O . .", "is not a mark"),
        ("X . O\n. Z .\nO . .", "'Z' is not a mark"),
        ("X . O\n. 7 .\nO . .", "'7' is not a mark"),
        ("X.O| X |O..", "A blank and a dot"),
        ("B-W|-B-|W--", "'W' is not a mark"),
        ("[[1, 0, -1], [0, 1, 0], [0, 0, 0]]", "Numbers do not say"),
        ("120|000|000", "Numbers do not say"),
        ("X00|0O0|000", r'"X\.\.\|\.O\.\|\.\.\.", and as O it is "XOO'),
        ("[['X','O','X'],['X','O','O'],[0,'X',0]]", "Is 0 an empty cell"),
        ("O O\nO X\nX X", r'could be "O\.O.* or "OO\.'),
        (",X,O,\n,,X,\n,O,,", "could be"),
        ("TL,TM,TR,ML,MM,MR,BL,BM,BR,class", "a header row"),
        ("a1,b1,c1,a2,b2,c2,a3,b3,c3", "a header row"),
        ("❌⬜⭕\n⬜❌⬜\n⭕⬜⬜", "'❌' is not a mark"),
        ("{{'X',' ','O'},{' ','X',' '},{'O',' ',' '}};", "is not a mark"),
        ("[['X' ' ' 'O']\n [' ' 'X' ' ']\n ['O' ' ' ' ']]", "neither Python nor JSON"),
        ("array([['X', '', 'O'],\n ['', 'X', ''],\n ['O', '', '']])", "'ARRAY' is not a mark"),
        ("> X.O\n> .X.\n> O..", "'>' is not a mark"),
        ('{"board": "X.O|.X.|O..", "board": "...|...|..."}', "one key twice"),
        ('{"moves": "B2"}', "after --moves"),
        ("(;FF[4]GM[4];B[bb])", "That is SGF"),
        ("." * 20_001, "over 20,000 characters"),
        ("[" * 20_000, "neither Python nor JSON"),
    ],
    ids=lambda text: text[:20],
)
def test_a_bad_board_says_why(text, message):
    with pytest.raises(NotationError, match=message):
        Board.parse(text)


def with_keys(board="XX.OO....", **keys):
    return json.dumps({"board": board} | keys)


O_FIRST = Rules(first=Player.O)


@pytest.mark.parametrize(
    ("text", "rules"),
    [
        *[(with_keys(**{key: "O"}), O_FIRST) for key in ("to_move", "turn", "player", "next")],
        (with_keys(currentPlayer="o"), O_FIRST),
        (with_keys(misere=True), Rules(misere=True)),
        (with_keys(rules={"misere": True, "first": "O"}), Rules(misere=True, first=Player.O)),
        (with_keys("." * 16, size=4, k=3), Rules(4, 3)),
        ("XX.\nOO.\n...\nO's turn", O_FIRST),
        ("4x4, 3 in a row loses · O to move\n" + "." * 16, Rules(4, 3, True, first=Player.O)),
        ("3x3, 3 in a row · X wins\nXXX|OO.|O..", O_FIRST),
        ("XXX|OO.|...\nO wins: X made a line", Rules(misere=True)),
    ],
)
def test_a_stated_side_or_rule_is_honoured_unless_the_caller_gives_another(text, rules):
    assert Board.parse(text).rules == Board.parse(text, rules).rules == rules
    with pytest.raises(NotationError):
        Board.parse(text, Rules(rules.size))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (with_keys("X........", to_move="X"), "cannot be X's turn"),
        (with_keys(to_move="O", rules={"first": "X"}), "first as both"),
        (with_keys(turn=5), "turn must be one of x, o"),
        (with_keys(misere="maybe"), "misere must be one of true, false"),
        (with_keys(size=4), "size as both 4 and 3"),
        (with_keys(rules="renju"), "cannot be honoured"),
        (with_keys(rules={"gravity": True}), "'gravity' cannot be honoured"),
        (with_keys(outcome="x_wins"), "the outcome is in_progress"),
        ("x,x,x,o,o,b,b,b,b,negative", "the outcome is x_wins"),
        ("x,x,b,o,o,b,b,b,b,positive", "the outcome is in_progress"),
        ("XXX|OO.|...\nResult: Draw", "the outcome is x_wins"),
        ("XX.|OO.|...\nNow O goes", "nor a caption that is understood"),
        ("XX.|OO.|...\nmisere: off", "nor a caption that is understood"),
    ],
)
def test_a_claim_that_cannot_be_honoured_is_refused(text, message):
    with pytest.raises(NotationError, match=message):
        Board.parse(text)


def test_a_wrong_type_says_what_to_pass():
    with pytest.raises(TypeError, match=r"pass str\(rows\)"):
        Board.parse([["X", None, "O"]] * 3)
    with pytest.raises(TypeError, match=r"Rules\(size=4\)"):
        Board.parse("X.O|.X.|O..", 3)


def test_any_text_is_a_board_or_is_refused():
    rng = random.Random(1)
    for _ in range(500):
        text = "".join(rng.choices("XO.XO.|/-_+ \n\t,[]{}'\"01A²", k=rng.randint(0, 30)))
        try:
            assert 3 <= Board.parse(text).size <= 9
        except GameError as error:
            assert str(error)
