from collections import Counter
from functools import cache

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.games import any_rules, cell, games, names, play
from tictactoe import (
    Board,
    Cell,
    CellOccupiedError,
    GameOverError,
    InvalidMoveError,
    Move,
    Outcome,
    OutOfBoundsError,
    Player,
    Position,
    Rules,
    WrongTurnError,
    abandon,
    available_moves,
    check_winner,
    make_move,
    new_game,
    replay,
    undo,
    winning_lines,
)


@pytest.mark.parametrize(
    ("moves", "rules", "outcome"),
    [
        pytest.param("A1 A2 B1 B2 C1", {}, Outcome.X_WINS, id="immediate win"),
        pytest.param("A1 B1 B2 C3 A2 C2 A3", {}, Outcome.X_WINS, id="fork"),
        pytest.param("A1 B2 B1 C1", {}, Outcome.IN_PROGRESS, id="block"),
        pytest.param("B2 A1 C3 C1 B1 B3 A2 C2 A3", {}, Outcome.DRAW, id="draw by blocks"),
        pytest.param("A1 B1 C1 A2 B2 C2 B3 A3 C3", {}, Outcome.X_WINS, id="win on the last cell"),
        pytest.param("A1 A2 B1 B2 C3 C2", {}, Outcome.O_WINS, id="O wins"),
        pytest.param("A1 A2 B1 B2 C1", {"first": Player.O}, Outcome.O_WINS, id="O starts"),
        pytest.param("A1 A2 B1 B2 C1", {"misere": True}, Outcome.O_WINS, id="misere"),
        pytest.param("D2 A1 C3 B1 B4", {"size": 4, "k": 3}, Outcome.X_WINS, id="short diagonal"),
        pytest.param("C1 A4 D1 C4 A2", {"size": 4, "k": 3}, Outcome.IN_PROGRESS, id="no wrapping"),
        pytest.param("A1 A3 B1 B4 D1 D3 C1", {"size": 4, "k": 3}, Outcome.X_WINS, id="longer run"),
        pytest.param(
            "B2 A1 C3 C1 B1 B3 A2", {"early_draw": True}, Outcome.IN_PROGRESS, id="one line left"
        ),
        pytest.param(
            "B2 A1 C3 C1 B1 B3 A2 C2", {"early_draw": True}, Outcome.DRAW, id="no line left"
        ),
        pytest.param(
            "A1 B1 C1 B2 B3 A2 C2", {"early_draw": True}, Outcome.IN_PROGRESS, id="just in time"
        ),
        pytest.param(
            "A1 B1 C1 A2 B2 C3 C2 A3", {"early_draw": True}, Outcome.DRAW, id="no move for it"
        ),
    ],
)
def test_known_games(moves, rules, outcome):
    state = play(moves, **rules)
    assert state.outcome is check_winner(state.board) is outcome


def every_line():
    for size in (3, 4, 5):
        for k in range(3, size + 1):
            for row, col in (divmod(index, size) for index in range(size * size)):
                for down, across in ((0, 1), (1, 0), (1, 1), (1, -1)):
                    line = [(row + down * n, col + across * n) for n in range(k)]
                    if all(0 <= place < size for pair in line for place in pair):
                        yield Rules(size, k), [Position(*pair) for pair in line]


@pytest.mark.parametrize(("rules", "line"), list(every_line()))
def test_every_winning_line(rules, line):
    for player in (Player.X, Player.O):
        board = Board.empty(rules)
        for position in line:
            assert check_winner(board) is Outcome.IN_PROGRESS
            board = board.place(position, player)
        assert check_winner(board).winner is player
        assert [(list(win.positions), win.player) for win in winning_lines(board)] == [
            (line, player)
        ]


def test_one_move_can_complete_two_lines():
    lines = play("B1 B2 C1 C2 A2 B3 A3 C3 A1").winning_lines
    assert [names(line.positions) for line in lines] == ["A1 B1 C1", "A1 A2 A3"]


@pytest.mark.parametrize(
    ("moves", "position", "error"),
    [
        ("", Position(3, 0), OutOfBoundsError),
        ("", Position(0, 3), OutOfBoundsError),
        ("B2", Position(1, 1), CellOccupiedError),
        ("A1 A2 B1 B2 C3 C2", Position(0, 2), GameOverError),
        ("", (1, 1), InvalidMoveError),
    ],
)
def test_invalid_moves(moves, position, error):
    with pytest.raises(error):
        make_move(play(moves), position)


def test_wrong_turn_is_caught_in_a_replay():
    with pytest.raises(WrongTurnError, match="Move 2: It is O's turn"):
        replay(Rules(), [Move(Player.X, cell("A1")), Move(Player.X, cell("B1"))])


def test_times_are_kept_but_not_compared():
    early, late = (make_move(new_game(), cell("B2"), time) for time in (1.5, 9.0))
    assert early == late
    assert undo(make_move(early, cell("A1"), 2.0)).history[0].timestamp == 1.5


def test_nothing_to_undo():
    with pytest.raises(InvalidMoveError):
        undo(new_game())


def test_an_abandoned_game_is_over():
    state = abandon(play("B2"))
    assert state.outcome is Outcome.ABANDONED
    for action in (lambda: make_move(state, cell("A1")), lambda: abandon(state)):
        with pytest.raises(GameOverError):
            action()


def test_the_whole_3x3_tree():
    states = {}

    @cache
    def games_from(board):
        state = states[board]
        if state.is_over:
            return 1
        following = [make_move(state, move) for move in available_moves(board)]
        states.update({after.board: after for after in following})
        return sum(games_from(after.board) for after in following)

    states[Board.empty()] = new_game()
    assert games_from(Board.empty()) == 255_168
    assert len(states) == 5_478
    assert len({board.canonical_text for board in states}) == 765
    endings = Counter(state.outcome for state in states.values())
    assert endings == {"in_progress": 4_520, "x_wins": 626, "o_wins": 316, "draw": 16}


@given(games())
def test_history_is_as_long_as_the_board_is_full(state):
    assert len(state.history) == state.board.filled_count
    assert [move.move_number for move in state.history] == list(range(1, len(state.history) + 1))


@given(games(unfinished=True), st.data())
def test_undo_reverses_a_move(state, data):
    assert undo(make_move(state, data.draw(st.sampled_from(available_moves(state.board))))) == state


@given(games())
def test_available_moves_are_the_empty_cells(state):
    size = state.board.size
    everywhere = {Position(row, col) for row in range(size) for col in range(size)}
    assert available_moves(state.board) == sorted(everywhere - set(state.positions))


@given(any_rules(), st.data())
def test_a_winner_has_a_line(rules, data):
    cells = data.draw(
        st.lists(st.sampled_from(Cell), min_size=rules.size**2, max_size=rules.size**2)
    )
    board = Board(cells, rules)
    winner = check_winner(board).winner
    assert (winner is not Player.NONE) == bool(winning_lines(board))
    for line in winning_lines(board)[:1]:
        owner = winner.opponent if rules.misere else winner
        assert [board[position] for position in line.positions] == [owner] * rules.k
