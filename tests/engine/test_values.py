from dataclasses import FrozenInstanceError

import pytest

from tests.support.games import play
from tictactoe import (
    Board,
    Cell,
    CellOccupiedError,
    GameError,
    GameOverError,
    GameState,
    InvalidBoardSizeError,
    InvalidMoveError,
    Move,
    NotationError,
    OutOfBoundsError,
    Player,
    Position,
    Rules,
    available_moves,
    make_move,
    new_game,
)


def test_opponents():
    assert [player.opponent for player in Player] == [Player.O, Player.X, Player.NONE]


def test_every_value_is_frozen():
    state = play("A1 A2 B1 B2 C1")
    values = [
        state,
        state.board,
        state.rules,
        state.history[0],
        state.winning_lines[0],
        Position(0, 0),
    ]
    for value in values:
        with pytest.raises(FrozenInstanceError):
            setattr(value, next(iter(value.__dataclass_fields__)), None)
    with pytest.raises(TypeError):
        state.board.cells[0] = Cell.O


def test_a_board_does_not_share_a_list_it_was_given():
    cells = [Cell.NONE] * 9
    board = Board(cells)
    cells[0] = Cell.X
    assert board == Board.empty()


def test_boards_are_equal_by_cells_and_rules():
    assert len({play("A1 B2 C3").board, play("C3 B2 A1").board}) == 1
    assert Board.empty() != Board.empty(Rules(misere=True))
    assert Board.empty() != "........."


def test_format_specs():
    board = play("B2 A1").board
    assert f"{board:compact}" == "O..|.X.|..."
    assert f"{board:grid}" == str(board) == "O | . | .\n--+---+--\n. | X | .\n--+---+--\n. | . | ."
    assert f"{board:numbered}".splitlines()[::2] == ["O | 8 | 9", "4 | X | 6", "1 | 2 | 3"]
    assert f"{play('B1', 4).board:numbered}".splitlines()[0] == "A1 | X  | C1 | D1"
    with pytest.raises(ValueError, match="compact, grid or numbered"):
        format(board, "fancy")


@pytest.mark.parametrize(
    "text",
    [
        "X.O|.X.|O..",
        "x-0/_x_/o--",
        "X.O.X.O..",
        " X . O | . X . | O . . ",
        "X.O\n.X.\nO..",
        "|X.O|.X.|O..|",
    ],
)
def test_boards_as_people_type_them(text):
    assert Board.parse(text) == play("A1 C1 B2 A3").board


@pytest.mark.parametrize("text", ["", "X.|...|...", "X?.|...|...", "....."])
def test_malformed_boards(text):
    with pytest.raises(NotationError):
        Board.parse(text)


def test_a_board_must_fit_its_rules():
    with pytest.raises(InvalidBoardSizeError, match="16 cells"):
        Board.parse("...|...|...", Rules(4))


@pytest.mark.parametrize(("row", "col"), [(-1, 0), (0, -1), (1.0, 1), (True, 0), ("1", 1)])
def test_positions_are_validated(row, col):
    with pytest.raises(OutOfBoundsError):
        Position(row, col)


def test_positions_are_keys_and_have_names():
    assert {Position(1, 2): "here"}[Position.from_index(5)] == "here"
    assert [str(Position(0, 0)), str(Position(0, 30))] == ["A1", "row 1, column 31"]


def test_default_k():
    assert [Rules(size).k for size in range(3, 10)] == [3, 4, 4, 5, 5, 5, 5]


@pytest.mark.parametrize(("size", "k"), [(2, 2), (10, 5), (3, 4), (5, 2), (3.0, 3), (4, True)])
def test_bad_sizes(size, k):
    with pytest.raises(InvalidBoardSizeError):
        Rules(size, k)


def test_somebody_must_start():
    with pytest.raises(GameError):
        Rules(first=Player.NONE)


def test_exception_hierarchy():
    assert all(
        issubclass(e, InvalidMoveError)
        for e in (CellOccupiedError, OutOfBoundsError, GameOverError)
    )
    assert all(issubclass(e, GameError) for e in (InvalidMoveError, InvalidBoardSizeError))


def test_a_beginners_slips_get_a_message_that_helps():
    state = play("A1")
    assert list(state.board) == list(state.board.cells)
    with pytest.raises(TypeError, match=r"board\[Position"):
        state.board[0]
    with pytest.raises(TypeError, match=r"state\.board"):
        available_moves(state)


def test_values_are_coerced_so_that_one_game_cannot_change_another():
    """The engine's memo gives equal values one answer, so equal values must be alike."""
    rules = Rules(6, 6, misere=0, early_draw=1, first="O")
    odd = GameState(Board(["O", *"." * 35], rules), "X", (Move("O", Position(0, 0), 1),))
    make_move(odd, Position(0, 1))
    start = new_game(Rules(6, 6, early_draw=True, first=Player.O))
    state = make_move(make_move(start, Position(0, 0)), Position(0, 1))
    assert (state.rules.misere, state.rules.early_draw) == (False, True)
    assert {type(state.rules.misere), type(state.rules.early_draw)} == {bool}
    players = [*state.board, state.history[1].player, odd.next_player, odd.history[0].player]
    assert set(map(type, players)) == {Player}


@pytest.mark.parametrize("mark", ["x", None, 1, [], "XO"])
def test_what_is_no_mark_is_refused_when_a_board_is_built(mark):
    with pytest.raises(GameError, match="A player or a cell is X, O"):
        Board([mark, *"." * 8])
