import csv
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.budget import limit_search
from tests.support.games import (
    SMALL_RULES,
    names,
    play,
    quiet_position,
    reference_labels,
    sensible_position,
)
from tests.support.program import DATA
from tictactoe import Board, Player, Position, Rules, make_move, new_game
from tictactoe.engine import tactics
from tictactoe.engine.geometry import symmetries
from tictactoe.search import (
    Label,
    Result,
    SearchCancelledError,
    Solver,
    cancellable,
    is_exact,
    perfect_line,
    solve,
)
from tictactoe.search.budget import FULL_EFFORT
from tictactoe.search.exact import new_prover
from tictactoe.search.exact.prover import ProverRoot
from tictactoe.search.findings import Findings
from tictactoe.search.plans import search_selectively
from tictactoe.search.solver import SHARED_SOLVER


def codes(board, **options):
    return {move: label.code for move, label in solve(board, **options).labels.items()}


@pytest.fixture
def small_budget(monkeypatch):
    limit_search(monkeypatch, 1_500)


@pytest.mark.parametrize("rules", SMALL_RULES, ids=str)
@pytest.mark.slow
def test_labels_from_an_independent_solver(rules):
    with (DATA / "labels.tsv").open() as file:
        rows = [
            row
            for row in csv.DictReader(file, delimiter="\t")
            if Rules(int(row["size"]), int(row["k"]), row["misere"] == "1") == rules
        ]
    assert len(rows) >= 24
    for row in rows:
        expected = [code for code in row["labels"].split() if code != "-"]
        assert list(codes(Board.parse(row["board"], rules)).values()) == expected, row["board"]


@pytest.mark.parametrize("rules", [*SMALL_RULES[2:], Rules(6, 4), Rules(6, 4, True)], ids=str)
@settings(max_examples=15)
@given(seed=st.integers(0, 10**6), empty=st.integers(1, 8))
@pytest.mark.slow
def test_late_positions_against_plain_minimax(rules, seed, empty):
    board = quiet_position(rules, empty, Random(seed)).board
    if board.empty_count <= 8:
        assert codes(board) == reference_labels(board)


@settings(max_examples=40)
@given(st.sampled_from(SMALL_RULES), st.integers(0, 10**6))
@pytest.mark.slow
def test_the_eight_symmetries(rules, seed):
    board = sensible_position(rules, rules.size**2 // 2 + 1, Random(seed)).board
    labels, size = codes(board), rules.size
    assert len(set(symmetries(size))) == 8
    for order in symmetries(size) if is_exact(board) else ():
        image = Board([board.cells[source] for source in order], rules)
        for move, code in codes(image).items():
            assert labels[Position.from_index(order[move.to_index(size)], size)] == code


@pytest.mark.parametrize(
    ("moves", "best"),
    [("A1 B2 C3", "B1 A2 C2 B3"), ("A1 B1 A2 C1", "A3"), ("B2 A2 A1", "C3"), ("A1", "B2")],
)
def test_classic_traps(moves, best):
    assert names(solve(play(moves).board).best) == best


def test_cached_scores_do_not_depend_on_the_root():
    SHARED_SOLVER.clear()
    solve(play("A1 B1 A2 A3 B2").board)
    assert names(solve(play("A1 B1 A2").board).best) == "A3"


def test_a_finished_game_has_no_labels():
    solution = solve(play("A1 A2 B1 B2 C1").board)
    assert (dict(solution.labels), solution.best, solution.value.is_proven) == ({}, (), False)


@pytest.mark.parametrize("board", ["X..|...|...", [["X", ".", "."]] * 3, None, new_game()])
def test_anything_but_a_board_is_told_what_to_pass(board):
    with pytest.raises(TypeError, match=r"Board\.parse"):
        solve(board)


def test_stats_show_the_work():
    SHARED_SOLVER.clear()
    cold, warm = (solve(Board.empty()).stats for _ in range(2))
    assert cold.nodes > 0
    assert (warm.nodes, warm.cache_hits) == (0, 1)


def test_each_solver_has_caches_of_its_own():
    one, other = Solver(), Solver()
    assert one.solve(Board.empty()).stats == other.solve(Board.empty()).stats
    one.clear()
    assert one.solve(Board.empty()).stats.nodes > 0
    assert other.solve(Board.empty()).stats.nodes == 0


@pytest.mark.slow
def test_a_search_can_be_cancelled_without_harm():
    board = play("A1 B1 A2 E5 D1", 5).board
    SHARED_SOLVER.clear()
    with pytest.raises(SearchCancelledError), cancellable(lambda: True):
        solve(board)
    after_cancelling = codes(board)
    SHARED_SOLVER.clear()
    assert after_cancelling == codes(board)


@pytest.mark.usefixtures("small_budget")
class TestWithinABudget:
    @pytest.mark.parametrize("rules", [Rules(6, 4), Rules(7, 5), Rules(9, 4)], ids=str)
    @pytest.mark.slow
    def test_short_tactics_are_never_missed(self, rules):
        rng, seen = Random(3), set()
        for marks in range(6, 30):
            state = quiet_position(rules, rules.size**2 - marks, rng)
            best = solve(state.board, best_only=True).best
            forks = [move for move in tactics.playable(state) if _forks(state, move)]
            for kind, moves in enumerate((tactics.wins(state), tactics.blocks(state), forks)):
                if moves:
                    if kind != 1 or len(moves) == 1:
                        assert set(best) <= set(moves)
                        seen.add(kind)
                    break
        assert len(seen) >= 2

    def test_misere_takes_a_safe_cell(self):
        rng = Random(4)
        for empty in range(10, 26):
            state = quiet_position(Rules(6, 3, True), empty, rng)
            assert set(solve(state.board).best) <= set(tactics.playable(state))

    @pytest.mark.parametrize("rules", [Rules(5, 4), Rules(4, 3, True)], ids=str)
    @pytest.mark.slow
    def test_what_it_proves_is_true(self, rules):
        rng, proven, unknown = Random(5), 0, 0
        for _ in range(12):
            board = sensible_position(rules, 7, rng).board
            exact = solve(board).labels
            for move, label in solve(board, horizon=99).labels.items():
                assert label.combined_with(exact[move]) == exact[move]
                assert label.worst <= exact[move].worst <= label.best
                assert label.at_most or not label.is_proven or label == exact[move]
                proven, unknown = proven + label.is_proven, unknown + (not label.is_proven)
        assert proven
        assert unknown

    def test_the_answer_does_not_depend_on_earlier_searches(self):
        board = play("C3 D4 C4", 7).board
        first = solve(board)
        solve(play("C3 D4", 7).board)
        assert solve(board) == first
        assert not first.value.is_proven

    @pytest.mark.parametrize(
        ("moves", "rules", "best"),
        [
            ("", Rules(5, 4, True), "C3"),
            ("C3 A2", Rules(5, 4, True), "E4"),
            ("B1", Rules(6, 4, True), "E6"),
        ],
    )
    def test_misere_mirrors_where_that_cannot_lose(self, moves, rules, best):
        assert names(solve(play(moves, rules.size, rules.k, True).board).best) == best


def _forks(state, move):
    after = make_move(state, move)
    return not after.is_over and len(tactics.blocks(after)) >= 2 and not tactics.wins(after)


@pytest.mark.parametrize("rules", [Rules(5, 4), Rules(6, 4), Rules(6, 5)], ids=str)
@pytest.mark.parametrize("budget", [300, 3_000])
@pytest.mark.slow
def test_every_label_of_a_search_with_a_budget_is_true(rules, budget):
    rng, prover = Random(6), new_prover(rules)
    for _ in range(12):
        board = sensible_position(rules, rules.size**2 - 19, rng).board
        findings = Findings(board, [], best_only=False)
        solution = findings.solution(search_selectively(findings, budget, FULL_EFFORT))
        root = ProverRoot(board, prover)
        for move, label in solution.labels.items():
            truth = root.label(move.to_index(rules.size))
            assert label.worst <= truth.worst <= label.best
            assert label == truth or (truth.plies or 99) > solution.searched
            assert label == truth if label.is_exact else (truth.plies or 0) <= (label.plies or 99)


@pytest.mark.slow
def test_every_proven_draw_is_a_best_move():
    solution = solve(Board.empty(Rules(6, 6)))
    assert (solution.value.code, len(solution.best)) == ("D", 36)


def test_perfect_lines_end_as_labelled_on_a_large_board():
    state = play("C3 A1 D3 A6", 6, 4)
    solution = solve(state.board, best_only=True)
    line = perfect_line(state.board, solution.best[0], solution.value)
    end = play(names([*state.positions, solution.best[0], *line]), 6, 4)
    assert (solution.value.code, len(line), end.outcome.winner) == ("W3", 2, Player.X)
    assert perfect_line(new_game(Rules(9)).board, Position(4, 4), Label(Result.UNKNOWN)) == ()
