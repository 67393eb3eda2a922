import gzip
from random import Random

import pytest

from tests.support.games import play, quiet_position
from tictactoe import Board, Player, Rules, make_move, new_game
from tictactoe.agents import MinimaxAgent
from tictactoe.engine import tactics
from tictactoe.search import Solver, book, is_exact, solve, write_books
from tictactoe.search.check_books import FaultyBookError, check
from tictactoe.search.exact import new_prover
from tictactoe.search.exact.prover import ProverRoot
from tictactoe.search.lines import legal_moves

STRATEGIES = [
    (rules, side, goal)
    for rules, goals in book.STRATEGY_BOOKS.items()
    for side, goal in goals.items()
]


def some_replies(rng):
    """Two of the opponent's moves early on, and then one."""
    return lambda board: rng.sample(
        list(write_books.safe_replies(board)), 2 if board.filled_count < 8 else 1
    )


def test_all_books_together_are_small():
    sizes = [len(path.read_bytes()) for path in book.FOLDER.iterdir()]
    assert len(sizes) == len(book.FULL_BOOKS) + len(book.STRATEGY_BOOKS)
    assert sum(sizes) < 1_500_000


@pytest.mark.parametrize("rules", book.FULL_BOOKS, ids=str)
@pytest.mark.slow
def test_a_sample_of_each_full_book_is_solved_again(rules):
    rng, marks, entries = Random(2), book.FULL_BOOKS[rules], book.Book(rules)
    for first in (Player.X, Player.O) * 6:
        start = Rules(rules.size, rules.k, rules.misere, first=first)
        board = quiet_position(start, rules.size**2 - marks + 1, rng).board
        root = ProverRoot(board, new_prover(rules))
        move = rng.choice(legal_moves(board))
        assert entries.labels(board)[move] == root.label(move)


@pytest.mark.parametrize(("rules", "side", "goal"), STRATEGIES, ids=str)
@pytest.mark.slow
def test_a_sample_of_each_strategy_is_proven_again(rules, side, goal):
    assert check(rules, side, goal, some_replies(Random(1))) >= 12


@pytest.mark.parametrize(("marks", "fault"), [(4, "has no answer"), (10, "is not W<=2")])
def test_the_check_finds_a_gap_and_a_false_claim(marks, fault, monkeypatch):
    rules, side, goal = STRATEGIES[0]
    entries = book.read_book(rules)
    for key in [key for key in entries if 25 - key.count(".") == marks]:
        entries[key] = "W<=2" if marks == 10 else "?"
    monkeypatch.setattr(book, "read_book", lambda _rules: entries)
    with pytest.raises(FaultyBookError, match=fault):
        check(rules, side, goal, some_replies(Random(1)))


@pytest.mark.parametrize("first", [Player.X, Player.O])
@pytest.mark.parametrize(("rules", "side", "goal"), STRATEGIES, ids=str)
@pytest.mark.slow
def test_hard_minimax_still_holds_its_result_where_the_book_ends(rules, side, goal, first):
    rng, state = Random(3), new_game(Rules(rules.size, rules.k, True, first=first))
    ours = side if first is Player.X else side.opponent
    while not (is_exact(state.board) and state.next_player is ours):
        if state.next_player is ours:
            state = make_move(state, MinimaxAgent(rng=rng).choose_move(state))
        else:
            state = make_move(state, rng.choice(tactics.playable(state)))
    assert solve(state.board).value.worst >= goal.worst


@pytest.mark.slow
def test_the_empty_misere_boards():
    values = [solve(play("", 5, k, True).board).value.code for k in (3, 4)]
    assert values == ["L<=25", "D"]


def test_writing_a_full_book():
    entries = write_books.full_book(Rules(), 2)
    assert len(entries) == 3 + 12
    assert (entries["....X...."].code, entries[".......OX"].code) == ("D", "L6")


def test_a_written_strategy_is_true_and_reads_back(tmp_path):
    rules = Rules(4, 3, True)
    goal = solve(play("", 4, 3, True).board).value.for_reply()
    entries = write_books.strategy_book(rules, {Player.O: goal}, 4)
    assert len(entries) > 20
    for key, label in entries.items():
        if "X" in key:
            true = solve(Board.parse(key, rules)).value.for_previous_move()
            assert true.rank >= label.rank
    write_books.save(entries, tmp_path / "book")
    assert len(gzip.decompress((tmp_path / "book").read_bytes()).splitlines()) == len(entries)


def test_the_book_can_be_switched_off():
    board, solver = play("A1 B2", 4, 4, True).board, Solver()
    from_book, searched = solver.solve(board), solver.solve(board, use_book=False)
    assert (from_book.stats.nodes, from_book.stats.from_book) == (0, True)
    assert (searched.stats.nodes > 0, searched.stats.from_book) == (True, False)
    assert searched.labels == from_book.labels


def test_a_drawing_strategy_is_followed_until_the_next_turn_is_exact():
    rng, state, from_book = Random(1), play("", 5, 4, True), []
    while not is_exact(state.board):
        solution = solve(state.board, best_only=True)
        from_book.append(solution.stats.from_book)
        state = make_move(state, solution.choices[0])
        state = make_move(state, rng.choice(tactics.playable(state)))
    assert from_book == [True] * 5 + [False]
