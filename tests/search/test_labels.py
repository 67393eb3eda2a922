"""Partial knowledge: what follows from it must follow whatever the truth is."""

from itertools import product

import pytest

from tests.support.games import cell
from tictactoe import Board
from tictactoe.search import DRAW, UNKNOWN, Label, Result, SearchStats, Solution

CODES = ["W1", "W3", "W9", "W<=9", "W<=11", "L2", "L8", "L<=8", "L<=10", "D", "D+", "D-", "?"]
TRUTHS = [
    DRAW,
    *(Label(Result.WIN, plies) for plies in range(1, 15, 2)),
    *(Label(Result.LOSS, plies) for plies in range(2, 15, 2)),
]
A1, B1 = cell("A1"), cell("B1")


def allows(label, truth):
    if label.at_most:
        return truth.result is label.result and truth.plies <= label.plies
    return truth == label if label.is_proven else truth.result is not label.ruled_out


def solution_of(*codes, searched=0):
    labels = dict(zip((A1, B1), map(Label.from_code, codes), strict=True))
    return Solution(Board.empty(), labels, SearchStats(), searched)


@pytest.mark.parametrize("code", CODES)
def test_a_code_reads_back(code):
    assert Label.from_code(code).code == code


@pytest.mark.parametrize("truth", TRUTHS, ids=str)
def test_true_labels_combine_and_carry_back_to_true_labels(truth):
    true_labels = [label for label in map(Label.from_code, CODES) if allows(label, truth)]
    for one, other in product(true_labels, repeat=2):
        both = one.combined_with(other)
        assert allows(both, truth)
        assert all(allows(one, each) for each in TRUTHS if allows(both, each))
        assert allows(one.for_previous_move(), truth.for_previous_move())


def test_a_solution_claims_only_what_every_possible_truth_shares():
    searched = 4
    for codes in product(CODES, repeat=2):
        solution = solution_of(*codes, searched=searched)
        possible = [
            [
                truth
                for truth in TRUTHS
                if allows(label, truth) and (label.is_exact or (truth.plies or 99) > searched)
            ]
            for label in solution.labels.values()
        ]
        for first, second in product(*possible):
            value = max(first, second, key=lambda label: label.rank)
            assert allows(solution.value, value), codes
            assert solution.keeps_result(A1) in (None, first.result is value.result), codes
            assert not (solution.is_inexact(A1) and first == value), codes


@pytest.mark.parametrize(
    ("codes", "searched", "value"),
    [
        (("W9", "?"), 4, "Win in at most 9"),
        (("W9", "?"), 7, "Win in 9"),
        (("W9", "D-"), 0, "Win in 9"),
        (("L8", "L<=8"), 0, "Lose in 8"),
        (("L2", "L<=8"), 0, "Lose in at most 8"),
        (("D", "?"), 0, "Draw or win"),
        (("D+", "D-"), 0, "Draw or win"),
        (("D-", "L2"), 0, "Draw or loss"),
        (("L2", "?"), 0, str(UNKNOWN)),
    ],
)
def test_what_is_proven_is_not_withheld(codes, searched, value):
    assert str(solution_of(*codes, searched=searched).value) == value
