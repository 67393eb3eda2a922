"""The plans for spending a budget on a position that is too large to solve outright.

Normal play has a plan for each thing that can be wanted: a move, every move's label, or a verdict
on one move. Misère has no threat search, so it uses the prover alone, and so does a search with a
horizon. Each plan runs its steps in order, and returns the moves to choose from.
"""

from collections.abc import Callable, Mapping
from contextlib import closing

from tictactoe.engine import Board
from tictactoe.search.budget import Budget, Effort, Share
from tictactoe.search.labels import UNKNOWN, Label, Result, Solution, make_solution, top_ranked
from tictactoe.search.steps import ProverSteps, SearchFindings, ThreatSteps
from tictactoe.search.threats.threat_search import COMPLETE_PLIES, ThreatSearch

Plan = Callable[[SearchFindings, Budget, ProverSteps], list[int]]

# These plies are searched whatever the budget, so that no plan misses a win in 1 or 3, a forced
# block, or a safe cell in misère.
_FREE_PLIES = 3
# The coach names every good move if there are at most this many, so a verdict checks them all.
FEW_MOVES = 4


def run_plan(
    plan: Plan, board: Board, known: Mapping[int, Label], budget: Budget, best_only: bool
) -> Solution:
    """Return what `plan` finds out about `board` within `budget`, starting from `known` labels.

    With `best_only`, the steps stop as soon as a best move is certain.
    """
    findings = SearchFindings(board, known, best_only)
    with closing(ProverSteps(findings, budget)) as prover:
        chosen = plan(findings, budget, prover)
        stats = budget.stats
    # Only one of each set of mirror images was searched. The others share its result.
    representatives = findings.representatives.items()
    labels = {move: findings.labels[first] for move, first in representatives}
    choices = [move for move, first in representatives if first in chosen]
    return make_solution(board, labels, choices, stats, findings.searched)


def choose_move(findings: SearchFindings, budget: Budget, prover: ProverSteps) -> list[int]:
    """Find a move to play: a win by threats, or else a proven result, or else a guess."""
    threats = ThreatSteps(findings, budget, ThreatSearch(findings.board.rules))
    threats.find_endings(_FREE_PLIES)
    with budget.until(Share.MOVE_SHORT_ENDINGS_UNTIL):
        threats.find_endings(COMPLETE_PLIES)
    with budget.until(Share.MOVE_THREAT_WIN_UNTIL):
        threats.find_win()
    if threats.is_attacking:
        with budget.until(Share.MOVE_QUIET_WIN_UNTIL):
            threats.find_win(quiet=1)
    if prover.has_a_chance():
        with budget.another(Share.MOVE_PROVER):
            prover.find_results()
            prover.find_endings(findings.board.empty_count)
    return threats.choose()


def label_moves(findings: SearchFindings, budget: Budget, prover: ProverSteps) -> list[int]:
    """Prove as much as possible about every move, and go on even after a win is found."""
    threats = ThreatSteps(findings, budget, ThreatSearch(findings.board.rules))
    threats.find_endings(_FREE_PLIES)
    with budget.until(Share.LABELS_SHORT_ENDINGS_UNTIL):
        threats.find_endings(COMPLETE_PLIES)
    with budget.until(Share.LABELS_THREAT_WIN_UNTIL):
        threats.find_win()
    if threats.is_attacking:
        with budget.until(Share.LABELS_QUIET_WIN_UNTIL):
            threats.find_win(quiet=1)
    with budget.another(Share.LABELS_ALL_MOVES):
        # The share grows with each round, so that the cheapest proofs are found first.
        for share in Share.LABELS_EACH_MOVE_BY_ROUND:
            threats.label_each_move(share)
    if prover.has_a_chance():
        with budget.another(Share.LABELS_PROVER):
            prover.find_results()
            prover.find_endings(findings.board.empty_count)
    return threats.choose()


def judge_move(
    findings: SearchFindings,
    budget: Budget,
    prover: ProverSteps,
    *,
    played: int | None,
    effort: Effort,
    search: ThreatSearch,
) -> list[int]:
    """Prove only what a verdict on the move `played` needs, since a game has many moves to judge.

    It asks whether there was a win and, if the move loses, whether any other move survives. With
    no move `played`, it asks whether the position is lost. `search` may be shared with the game's
    other positions, so that they reuse its cache.
    """
    threats = ThreatSteps(findings, budget, search)
    threats.find_endings(_FREE_PLIES)
    with budget.until(Share.VERDICT_THREAT_WIN_UNTIL):
        threats.find_win()
    label = None if played is None else findings.labels[findings.representatives[played]]
    # If nothing is known about the move played, there is nothing to compare other moves with.
    is_comparable = label is None or label != UNKNOWN
    is_in_danger = label is None or label.result is Result.LOSS
    if findings.has_win() or is_comparable:
        with budget.another(Share.VERDICT_SHORT_ENDINGS):
            threats.find_endings(COMPLETE_PLIES)
    if findings.has_win():
        return threats.choose()
    survivors = _find_survivors(findings, budget, threats, effort) if is_in_danger else []
    if is_comparable and findings.surviving_moves() and prover.has_a_chance():
        with budget.another(effort.prover):
            prover.find_results()
    best = top_ranked(findings.labels)
    return [move for move in survivors if move in best] or threats.choose()


def _find_survivors(
    findings: SearchFindings, budget: Budget, threats: ThreatSteps, effort: Effort
) -> list[int]:
    """Return the moves that a long search fails to prove lost: all if few, or else just one."""
    with budget.another(Share.VERDICT_ALL_QUICK_CHECKS):
        for move in findings.labels:
            threats.loses(move, Share.VERDICT_QUICK_CHECK)
    survivors: list[int] = []
    for move in findings.surviving_moves():
        if survivors and len(findings.surviving_moves()) > FEW_MOVES:
            break
        if not threats.loses(move, effort.long_check):
            survivors.append(move)
    return survivors


def prove(
    findings: SearchFindings, budget: Budget, prover: ProverSteps, horizon: int | None = None
) -> list[int]:
    """Use the prover alone, at most `horizon` plies ahead, and return the top-ranked moves."""
    plies_left = findings.board.empty_count
    most_plies = plies_left if horizon is None else horizon
    prover.find_endings(min(_FREE_PLIES, most_plies))
    if most_plies >= plies_left:
        share = Share.MOVE_RESULTS_UNTIL if findings.best_only else Share.LABELS_RESULTS_UNTIL
        with budget.until(share):
            prover.find_results()
    with budget.until(Share.LENGTHS_UNTIL):
        prover.find_endings(most_plies)
    return top_ranked(findings.labels)


def prove_then_guess(
    findings: SearchFindings, budget: Budget, prover: ProverSteps, horizon: int | None = None
) -> list[int]:
    """Run the plan `prove`, and choose by estimate among the moves that it cannot tell apart."""
    return findings.likeliest(prove(findings, budget, prover, horizon))
