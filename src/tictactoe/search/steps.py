"""The steps that a plan is made of, for a position that is too large to solve outright.

`SearchFindings` holds what has been proven so far. `ProverSteps` and `ThreatSteps` each run one
kind of search, and add to the findings as they go, so a step that runs out of budget loses nothing
that it has proven. Throughout, a move is a cell index.
"""

from collections.abc import Callable, Mapping
from dataclasses import replace

from tictactoe.engine import Board
from tictactoe.search.budget import Budget, Share
from tictactoe.search.exact import new_prover
from tictactoe.search.exact.prover import ProverRoot, result_after
from tictactoe.search.labels import UNKNOWN, Label, Result, top_ranked
from tictactoe.search.lines import representatives
from tictactoe.search.potential import move_potentials
from tictactoe.search.threats.lookahead import WIDTH, Lookahead, Outlook
from tictactoe.search.threats.threat_search import ThreatRoot, ThreatSearch

# The prover's nodes for its first try at the likeliest move. Later tries get more.
_FIRST_ALLOWANCE = 50
# The prover seldom settles a position that exceeds both this potential and this many empty cells.
# `potential.py` defines the potential of a side's lines.
_MOST_POTENTIAL, _MOST_EMPTY_CELLS = 1.7, 20


class SearchFindings:
    """What has been proven so far about the moves of one unfinished position.

    Attributes:
        best_only: Whether only a best move is wanted, so that the search may stop once it has one.
        representatives: For each legal move, the one of its mirror images that is searched.
        labels: The label of each representative. The likeliest moves come first, so that the
            budget is spent on them.
        searched: Every forced win or loss within this many plies has been found.
    """

    def __init__(self, board: Board, known: Mapping[int, Label], best_only: bool) -> None:
        self.board = board
        self.best_only = best_only
        self.representatives = representatives(board)
        self.searched = 0
        self._scores = move_potentials(board)
        distinct = [move for move, first in self.representatives.items() if move == first]
        distinct.sort(key=self._scores.__getitem__, reverse=True)
        self.labels = dict.fromkeys(distinct, UNKNOWN)
        for move, label in known.items():
            self.learn(self.representatives[move], label)

    def learn(self, move: int, label: Label) -> None:
        """Add what `label` proves to what is known about `move`."""
        self.labels[move] = self._tightened(self.labels[move].combined_with(label))

    def deepen(self, label_within: Callable[[int, int], Label], most_plies: int) -> None:
        """Look for forced wins and losses, one ply deeper at a time, up to `most_plies`.

        `label_within(move, plies)` must miss none, so that the first one found is the shortest.
        """
        while self.searched < most_plies and not self.is_choice_made():
            plies = self.searched + 1
            result = result_after(plies, self.board.rules.misere)
            for move, label in self.labels.items():
                may_come_sooner = label.at_most and label.result is result
                if may_come_sooner or self.is_open(move, result):
                    self.learn(move, label_within(move, plies))
            self.searched = plies
            self.labels = {move: self._tightened(label) for move, label in self.labels.items()}

    def is_open(self, move: int, result: Result) -> bool:
        """Tell whether it is still unknown if `move` leads to `result`."""
        label = self.labels[move]
        return not label.is_proven and label.ruled_out is not result

    def has_win(self) -> bool:
        """Tell whether some move is proven to win."""
        return any(label.result is Result.WIN for label in self.labels.values())

    def safe_moves(self) -> list[int]:
        """Return the moves that are proven not to lose."""
        return [move for move, label in self.labels.items() if label.worst >= 0]

    def surviving_moves(self) -> list[int]:
        """Return the moves that are not proven to lose."""
        return [move for move, label in self.labels.items() if label.result is not Result.LOSS]

    def is_choice_made(self) -> bool:
        """Tell whether only a best move is wanted, and a move wins or all the others lose."""
        return self.best_only and (self.has_win() or len(self.surviving_moves()) == 1)

    def likeliest(self, moves: list[int]) -> list[int]:
        """Return the moves with the best estimate, out of some equally ranked `moves`.

        If they are all wins or losses of known length, they are truly equal, and all are returned.
        """
        if all(self.labels[move].is_exact and self.labels[move].plies for move in moves):
            return moves
        best = max(self._scores[move] for move in moves)
        return [move for move in moves if self._scores[move] == best]

    def _tightened(self, label: Label) -> Label:
        """Return `label` with its length made exact, if every shorter length has been searched."""
        # One side's wins differ in length by an even number of plies.
        if label.at_most and label.plies and label.plies - 2 <= self.searched:
            return replace(label, at_most=False)
        return label


class ProverSteps:
    """The steps that ask an exact prover. They work for normal play and for misère."""

    def __init__(self, findings: SearchFindings, budget: Budget) -> None:
        self._findings = findings
        self._misere = findings.board.rules.misere
        self._prover = new_prover(findings.board.rules)
        self._root = ProverRoot(findings.board, self._prover)
        # A prover's node takes longer the more lines there are, and longer again in misère.
        line_count = len(self._root.own_lines) + len(self._root.opposing_lines)
        budget.pay_for(self._prover, node_cost=(line_count + 30) / (15 if self._misere else 20))

    def close(self) -> None:
        """Free the prover's caches."""
        self._prover.clear_caches()

    def has_a_chance(self) -> bool:
        """Tell whether so few lines or cells are left that the prover may settle the position."""
        sides = (self._root.own_lines, self._root.opposing_lines)
        potential = max(sum(0.5 ** line.bit_count() for line in lines) for lines in sides)
        return potential <= _MOST_POTENTIAL or self._root.empty_count <= _MOST_EMPTY_CELLS

    def find_results(self) -> None:
        """Find out whether each move wins, draws or loses, but not how soon.

        One question may cost a thousand times as much as another, so the questions take turns,
        and the allowance doubles each round. The cache keeps what an unfinished turn has proven.
        """
        findings, allowance = self._findings, _FIRST_ALLOWANCE
        while unproven := [move for move, label in findings.labels.items() if not label.is_proven]:
            for place, move in enumerate(unproven, start=1):
                for result in (Result.LOSS, Result.WIN):
                    if findings.is_choice_made():
                        return
                    if findings.is_open(move, result):
                        with self._prover.meter.allowing(allowance // place):
                            findings.learn(move, self._root.test_result(move, result))
            allowance *= 2

    def find_endings(self, most_plies: int) -> None:
        """Find each win and loss that comes within `most_plies`, with its exact length."""
        self._findings.deepen(self._label_within, min(most_plies, self._root.empty_count))

    def _label_within(self, move: int, plies: int) -> Label:
        if self._root.ends_within(move, plies):
            return Label(result_after(plies, self._misere), plies)
        return UNKNOWN


class ThreatSteps:
    """The steps that use a threat search or the look-ahead. They work only for normal play."""

    def __init__(self, findings: SearchFindings, budget: Budget, search: ThreatSearch) -> None:
        budget.pay_for(search)
        self._findings = findings
        self._budget = budget
        self._meter = search.meter
        self._root = ThreatRoot(findings.board, search)
        self._lookahead = Lookahead(self._root)
        self._checks_made: set[tuple[int, float]] = set()

    @property
    def is_attacking(self) -> bool:
        """Tell whether the side to move stands well enough to play for a win."""
        return self._lookahead.is_attacking

    def find_endings(self, most_plies: int) -> None:
        """Find each win and loss that comes within `most_plies`, at most `COMPLETE_PLIES`."""
        self._findings.deepen(self._root.label_within, most_plies)

    def find_win(self, quiet: int = 0) -> None:
        """Look for one winning move. The win may use `quiet` moves that threaten nothing."""
        findings = self._findings
        if findings.has_win() or findings.is_choice_made():
            return
        hopeful = [move for move in findings.labels if findings.is_open(move, Result.WIN)]
        if win := self._root.find_win(hopeful, quiet):
            findings.learn(win.move, win.label)

    def label_each_move(self, share: float) -> None:
        """Look for a loss and then a win after each move, with `share` of the budget for each."""
        findings = self._findings
        for move in findings.labels:
            if not self.loses(move, share) and findings.is_open(move, Result.WIN):
                with self._meter.allowing(self._budget.nodes_in(share)):
                    if win := self._root.find_win([move]):
                        findings.learn(win.move, win.label)

    def loses(self, move: int, share: float) -> bool:
        """Tell whether `move` is proven to lose, after a check with `share` of the budget."""
        findings = self._findings
        if findings.is_open(move, Result.LOSS) and (move, share) not in self._checks_made:
            self._checks_made.add((move, share))
            with self._meter.allowing(self._budget.nodes_in(share)):
                findings.learn(move, self._root.find_loss(move))
        return findings.labels[move].result is Result.LOSS

    def choose(self) -> list[int]:
        """Return the moves to choose from: the best wins, or else the look-ahead's favourites."""
        findings = self._findings
        if findings.has_win():
            return findings.likeliest(top_ranked(findings.labels))
        outlook = self._look_ahead()
        safe, surviving = findings.safe_moves(), findings.surviving_moves()
        favourites = [move for move in outlook.moves if move in surviving]
        # Give up a sure draw only for favourites that look better than one.
        risks_a_draw = safe and not all(move in safe for move in favourites)
        if favourites and (outlook.score > 0 or not risks_a_draw):
            return favourites
        return findings.likeliest(safe or surviving or top_ranked(findings.labels))

    def _look_ahead(self) -> Outlook:
        """Run the look-ahead on what is left of the budget, and return its last opinion."""
        budget, outlook = self._budget, Outlook([], 0)
        share = max(Share.LOOKAHEAD_UNTIL, budget.share_spent + Share.LOOKAHEAD_AT_LEAST)
        with budget.until(share):
            # If every favourite turns out to lose, start again with the next likeliest moves.
            while len(candidates := self._candidates()) > 1:
                outlook = Outlook(candidates[:1], 0)
                for deeper in self._lookahead.outlooks(candidates, self._loses_on_a_long_check):
                    outlook = deeper  # The budget can run out at any moment, so keep each one.
                if any(move in self._findings.surviving_moves() for move in outlook.moves):
                    break
        return outlook

    def _candidates(self) -> list[int]:
        """Return the few likeliest moves to look ahead from, each checked quickly for a loss.

        Moves that might win and cannot lose are best. If there are none, an attacker prefers a
        move that might win to a sure draw.
        """
        findings = self._findings
        safe, surviving = findings.safe_moves(), findings.surviving_moves()
        hopeful = [move for move in surviving if findings.labels[move].best > 0]
        pool = (
            [move for move in hopeful if move in safe]
            or (hopeful if self.is_attacking else [])
            or safe
            or surviving
        )
        candidates: list[int] = []
        for move in pool:
            if len(candidates) < WIDTH and not self.loses(move, Share.LOOKAHEAD_QUICK_CHECK):
                candidates.append(move)
        return candidates

    def _loses_on_a_long_check(self, move: int) -> bool:
        return self.loses(move, Share.LOOKAHEAD_LONG_CHECK)
