import pytest
from hypothesis import given

from tests.support.games import games, names
from tictactoe import Board, GameState, NotationError, OutOfBoundsError, Position, Rules
from tictactoe.engine.notation import parse_cell, parse_moves


@pytest.mark.parametrize("text", ["c2", "C2", "2c", "2 3", "2,3", " 2 , 3 ", "c 2", "6"])
def test_cells_as_people_type_them(text):
    assert parse_cell(text, 3) == Position(1, 2)


@pytest.mark.parametrize(
    ("text", "error"),
    [
        ("d1", OutOfBoundsError),
        ("a0", OutOfBoundsError),
        ("0 1", OutOfBoundsError),
        ("0", NotationError),
        ("²", NotationError),
        ("b٢", NotationError),
    ],
)
def test_bad_cells(text, error):
    with pytest.raises(error):
        parse_cell(text, 3)


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("XX.|...|...", "take turns"),
        ("XXX|OOO|...", "both sides"),
        ("XXX|OO.|O..", "O moved after"),
        ("XXX.X|.O.O.|O...O|.O...|XXX.O", "no one move"),
    ],
)
def test_an_impossible_board_says_why(text, why):
    with pytest.raises(NotationError, match=why):
        GameState.from_board(Board.parse(text, Rules(text.count("|") + 1, 3)))


@given(games())
def test_any_real_position_is_possible(state):
    rebuilt = GameState.from_board(state.board)
    assert (rebuilt.outcome, rebuilt.next_player) == (state.outcome, state.next_player)
    if not state.rules.early_draw:
        assert parse_moves(names(rebuilt.positions), state.rules) == rebuilt


def test_a_position_parses_from_its_name():
    assert [Position.parse(name) for name in ("B3", " b3 ")] == [Position(2, 1)] * 2
    for text in ("", "5", "1,1", "B0", "B2 A1", "B²"):
        with pytest.raises(NotationError, match="give one like B2"):
            Position.parse(text)
