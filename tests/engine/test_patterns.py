"""The patterns on a board, and their names."""

import pytest

from tests.support.games import cell, names, play
from tictactoe.engine.pattern_names import purpose, shape_name, what_it_does
from tictactoe.engine.patterns import Shape, coming_attacks, defences, tactic_of, tactics_of


@pytest.mark.parametrize(
    ("moves", "move", "does"),
    [
        ("D4 A1 E4 A9", "F4", "makes an open three"),
        ("D4 A1 E4 A9", "G4", "makes an open three"),
        ("A4 A1 B4 A9", "C4", ""),
        ("D4 B4 E4 H4", "F4", ""),
        ("D4 C4 E4 A9 F4 A1", "G4", "threatens H4"),
        ("D4 A1 E4 A9 F4 I1", "G4", "makes an open four, which threatens both C4 and H4"),
        ("D4 A1 E4 A9 F5 I1 F6 I9", "F4", "makes two open threes at once"),
        ("D4 A1 E4 A9 F4", "G4", "blocks X's open three"),
        ("D4 A1 E4 A9 F4", "H4", ""),
        ("D4 A1 E4 A9 F4 I1 G4", "H4", "blocks one threat, but X can still complete a line at C4"),
    ],
)
def test_patterns_have_their_usual_names(moves, move, does):
    assert what_it_does(tactic_of(play(moves, 9).board, cell(move))) == does


def test_each_move_of_a_line_has_a_short_name():
    line = [cell(name) for name in ("B2", "C3", "A3", "A2", "C1")]
    assert [shape_name(tactic) for tactic in tactics_of(play("A1 B1").board, line)] == [
        "threatens C3",
        "blocks a threat",
        "fork",
        "",
        "completes a line",
    ]


def test_an_open_three_is_a_coming_fork_with_two_defences():
    board = play("D4 A1 E4 A9 F4", 9).board
    attacks = coming_attacks(board)
    assert names(attack.move for attack in attacks if attack.shape is Shape.FORK) == "C4 G4"
    assert names(defences(board, attacks)) == "C4 G4"


def test_misere_has_no_threats():
    assert tactic_of(play("A1 B1", misere=True).board, cell("B2")).shape is Shape.QUIET


@pytest.mark.parametrize(
    ("moves", "rules", "move", "phrase"),
    [
        ("E5 A1", (9,), "F5", "makes an open two"),
        ("E5 A1 G4 A9", (9,), "F5", "makes two open twos"),
        ("A5 I1", (9,), "B5", "lies on 11 open lines"),
        ("E5 A1 F5", (9,), "G5", "blocks X's open two"),
        ("E5 G3 F5", (9,), "G5", "blocks X's open two and makes an open two"),
        ("E5 A1 F5 A9 G3 I9 G4", (9,), "G5", "takes a cell where X's lines cross"),
        ("E5 A1 F5 A9", (9,), "G5", "makes an open three"),
        ("A1 B2", (3, 3, True), "B1", "leaves X 5 safe cells, and O 6"),
    ],
)
def test_every_move_has_a_purpose(moves, rules, move, phrase):
    assert purpose(play(moves, *rules).board, cell(move)) == phrase
