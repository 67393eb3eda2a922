"""The proofs of the selective search, held to the exact prover."""

import csv
from random import Random

import pytest

from tests.support.games import names, play, sensible_position
from tests.support.program import DATA
from tictactoe import Board, Outcome, Position, Rules, check_winner, make_move, new_game
from tictactoe.search import Result, perfect_line, solve
from tictactoe.search.exact import new_prover
from tictactoe.search.exact.prover import ProverRoot, result_after
from tictactoe.search.lines import legal_moves
from tictactoe.search.selective.search import COMPLETE_PLIES, Root, Search

# The marks on the board: few on 5x5, and elsewhere enough for the prover to finish.
SAMPLES = [
    (Rules(4, 3), range(1, 4)),
    (Rules(5, 4), range(6, 13)),
    (Rules(6, 4), range(12, 20)),
    (Rules(7, 5), range(22, 30)),
    (Rules(8, 5), range(38, 44)),
]


def forced_wins(by_threats):
    with (DATA / "forced-wins.tsv").open() as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    return [
        Board.parse(row["board"], Rules(int(row["size"]), int(row["k"])))
        for row in rows
        if row["by_threats"] == by_threats
    ]


@pytest.mark.parametrize(("rules", "marks"), SAMPLES, ids=str)
@pytest.mark.slow
def test_every_proof_is_true_and_no_short_one_is_missed(rules, marks):
    rng, prover, lengths = Random(1), new_prover(rules), set()
    for _ in range(25):
        board = sensible_position(rules, rng.choice(marks), rng).board
        exact, root = ProverRoot(board, prover), Root(board, Search(rules))
        root.choose(legal_moves(board), 500)
        for move in rng.sample(legal_moves(board), 6):
            labels = [root.label(move), root.find_loss(move, 200)]
            root.find_win([move], 200)
            for label in [*labels, root.label(move)]:
                if label.is_proven:
                    assert result_after(label.plies, misere=False) is label.result
                    assert exact.ends_within(move, label.plies), (f"{board:compact}", move)
                    lengths.add(label.plies)
            fresh = Root(board, Search(rules))
            for plies in range(1, COMPLETE_PLIES + 1):
                assert fresh.label_within(move, plies).is_proven == exact.ends_within(move, plies)
    assert max(lengths) >= (5 if rules.k == 3 else 8)


def test_a_fork_that_cannot_be_stopped_still_takes_two_moves():
    board = play("D4 A1 E4 I1 F5 A9 F6 I9", 9).board
    assert solve(board).labels[Position(3, 5)].code == "W5"


def test_an_open_three_is_too_slow_against_an_open_three():
    board = play("D4 D8 E4 E8 A1 F8", 9).board
    root = Root(board, Search(board.rules))
    assert root.find_win([3 * 9 + 5], 1_000) is None
    assert root.find_loss(3 * 9 + 5, 1_000).plies == 4


@pytest.mark.parametrize("board", forced_wins("1"), ids=lambda board: f"{board:compact}")
@pytest.mark.slow
def test_known_threat_wins_are_proven_and_played_out(board):
    solution = solve(board, best_only=True)
    move, winner = solution.choices[0], board.to_move
    assert solution.value.result is Result.WIN
    line = [move, *perfect_line(board, move, solution.value)]
    for step in line:
        board = board.place(step, board.to_move)
    assert check_winner(board).winner is winner
    assert len(line) <= solution.value.plies


@pytest.mark.parametrize("size", [6, 7, 8, 9])
@pytest.mark.slow
def test_the_starter_wins_with_four_in_a_row_however_it_is_defended(size):
    rng, state = Random(size), new_game(Rules(size, 4))
    promised = solve(state.board, best_only=True).value
    assert (promised.result, promised.at_most) == (Result.WIN, True)
    while not state.is_over:
        state = make_move(state, rng.choice(solve(state.board, best_only=True).choices))
    assert state.outcome is Outcome.X_WINS


@pytest.mark.slow
def test_a_win_that_starts_with_a_quiet_move():
    proven = [solve(board, best_only=True).value.is_proven for board in forced_wins("0")[:3]]
    assert any(proven)


@pytest.mark.slow
def test_an_open_three_leaves_only_its_two_ends():
    solution = solve(play("D4 C3 D5 D3 C5 E3", 7).board)
    surviving = [move for move, label in solution.labels.items() if label.result is not Result.LOSS]
    assert names(surviving) == "B3 F3"


@pytest.mark.slow
def test_a_draw_that_can_be_proven_is_the_computers_move():
    moves = "F4 H5 E6 E4 G3 F5 E5 H2 G6 D6 E7 G5 D5 C4 E8 E9 C3 D4 B5 B4 A4 D7 A5 C5 I6 E3 H6 F6"
    board = play(f"{moves} B6 F9 F7 H9 G9", 9).board
    solution = solve(board)
    assert solution.value.worst >= 0
    assert all(solution.labels[move].worst >= 0 for move in solve(board, best_only=True).choices)
