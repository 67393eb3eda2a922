"""The plans for spending a budget on a position that is too large to solve outright.

Normal play uses the selective search, and then the prover if few lines are left: only the prover
can show that a position is drawn. Misère, and a search with a horizon, use the prover alone.
"""

from collections.abc import Callable
from contextlib import AbstractContextManager, closing

from tictactoe.search.budget import Effort
from tictactoe.search.exact import new_prover
from tictactoe.search.exact.prover import ProverRoot, result_after
from tictactoe.search.findings import Findings
from tictactoe.search.labels import UNKNOWN, Label, Result, SearchStats, top_ranked
from tictactoe.search.selective.search import COMPLETE_PLIES, Root, Search
from tictactoe.search.solution import CANDIDATES, OPENING_PLIES

# These plies are searched whatever the budget, so that no plan misses a win in 1 or 3, a forced
# block, or a safe cell in misère.
_FREE_PLIES = 3
# A sure draw or a forced move gets this share of the nodes. Any other position gets more, the
# likelier it is that someone wins.
_CALM_SHARE, _SHARE_FOR_DANGER = 0.05, 5
# With lines this short nearly every move is sharp, and following each to its end takes too long.
# So the search first looks only this many plies ahead, which is enough to win from the empty board.
_LONGEST_SHORT_LINE, _SHORT_PLIES = 4, 11
# One question may cost a thousand times as much as another. So the questions take turns, with this
# many nodes at first and more in each round. The caches keep what an unfinished turn has proven.
_FIRST_ALLOWANCE = 50
# The prover seldom settles a position that exceeds both this potential and this many empty cells.
# `potential.py` defines the potential of a side's lines.
_MOST_POTENTIAL, _MOST_EMPTY_CELLS = 1.7, 20


def search_selectively(findings: Findings, budget: int, effort: Effort) -> SearchStats:
    """Find the best move of normal play and then, unless that is all that is wanted, the rest.

    Attacks by threats alone come first, since a search for nothing else finds them soonest.
    """
    steps, nodes = _SelectiveSteps(findings), int(budget * effort.search)
    meter, root, checks = steps.search.meter, steps.root, int(budget * effort.checks)
    findings.deepen(root.label_within, _FREE_PLIES)
    steps.find_shorter_win(checks)
    if not findings.is_choice_made():
        steps.find_losses(2 * checks)
    if findings.board.rules.k <= _LONGEST_SHORT_LINE:
        steps.find_short_results(nodes // 2)
    if not findings.has_win():
        # The nodes go where the danger is: a position that looks sure to be drawn gets few.
        share = min(_CALM_SHARE + _SHARE_FOR_DANGER * (1 - root.chance_of_a_draw), 1)
        is_forced = len(findings.surviving_moves()) == 1
        steps.choose(int(nodes * (_CALM_SHARE if is_forced else share)), checks)
        if findings.has_win():
            steps.find_shorter_win(2 * checks)
    if any(label.plies for label in findings.labels.values()):
        with meter.allowing(2 * checks):
            findings.deepen(root.label_within, COMPLETE_PLIES)
        with meter.allowing(2 * checks):
            steps.shorten_the_longest_loss(checks)
    with closing(_ProverSteps(findings)) as prover:
        if not findings.is_choice_made() and prover.has_a_chance():
            with prover.allowing(budget * effort.prover):
                prover.find_results()
                prover.find_endings(findings.board.empty_count)
        proving = prover.stats
    if findings.has_win() and not findings.best_only:
        steps.find_other_wins(checks)
    is_opening = findings.board.filled_count < OPENING_PLIES
    ranked = CANDIDATES if is_opening or not findings.best_only else 1
    steps.rank(ranked, min(checks, nodes))
    return SearchStats(meter.nodes + proving.nodes, steps.search.cache_hits + proving.cache_hits)


def prove(findings: Findings, nodes: float, horizon: int | None = None) -> SearchStats:
    """Use the prover alone, at most `horizon` plies ahead: first for results, then for lengths."""
    plies_left = findings.board.empty_count
    most_plies = plies_left if horizon is None else horizon
    with closing(_ProverSteps(findings)) as prover:
        prover.find_endings(min(_FREE_PLIES, most_plies))
        with prover.allowing(nodes):
            if most_plies >= plies_left:
                with prover.allowing(nodes * (0.9 if findings.best_only else 0.6)):
                    prover.find_results()
            if not findings.is_choice_made():
                prover.find_endings(most_plies)
        return prover.stats


class _SelectiveSteps:
    """The steps that ask the selective search."""

    def __init__(self, findings: Findings) -> None:
        self.search = Search(findings.board.rules)
        self.root = Root(findings.board, self.search)
        self._findings = findings

    def choose(self, nodes: int, checks: int) -> None:
        """Find the best move, and find another if a search for threats alone refutes that."""
        self.rank(1, nodes)
        for move in list(self._findings.scores):
            if self._findings.is_open(move, Result.LOSS):
                self._findings.learn(move, self.root.find_loss(move, min(checks, nodes // 4)))
        self.rank(1, nodes // 2)

    def rank(self, count: int, nodes: int) -> None:
        """Give a score to each of the `count` best moves that has no proven result."""
        findings, scores = self._findings, self._findings.scores
        rest = list(findings.labels)
        for _ in range(min(count, len(rest))):
            top = top_ranked({move: findings.labels[move] for move in rest})
            if not (findings.labels[top[0]].is_proven or scores.keys() & top):
                move, score = self.root.choose(top, nodes)
                # The moves that are ranked already had the longer search, which preferred them.
                ahead = [scores[each] - 1 for each in scores if each not in rest]
                scores[move] = min([score, *ahead])
                self._learn_proofs()
            rest.remove(max(scores.keys() & top, key=scores.__getitem__, default=top[0]))

    def find_short_results(self, nodes: int) -> None:
        """Look for wins and losses within `_SHORT_PLIES`, and keep only what is proven."""
        if not self._findings.is_choice_made():
            self.root.choose(top_ranked(self._findings.labels), nodes, _SHORT_PLIES)
            self._learn_proofs()

    def find_shorter_win(self, nodes: int) -> None:
        """Look for the shortest win by threats. It must beat any win that is known."""
        labels = self._findings.labels
        best = labels[top_ranked(labels)[0]]
        if best.best > 0 and not best.is_exact:
            hopeful = [move for move, label in labels.items() if label.best > 0]
            self.root.find_win(hopeful, nodes, best.plies and best.plies - 2)
            self._learn_proofs()

    def find_losses(self, nodes: int) -> None:
        """Look for a loss to threats after each move, unless even the idlest move has none."""
        idlest = list(self._findings.labels)[-1]
        if self.root.find_loss(idlest, nodes // 4).result is Result.LOSS:
            self._check_each_move(Result.LOSS, self.root.find_loss, nodes)

    def shorten_the_longest_loss(self, nodes: int) -> None:
        """In a lost position, look for a faster win against whichever defence seems the longest."""
        findings, checked = self._findings, set()
        while not findings.surviving_moves():
            move = top_ranked(findings.labels)[0]
            if move in checked or findings.labels[move].is_exact:
                return
            checked.add(move)
            findings.learn(move, self.root.find_loss(move, nodes))

    def find_other_wins(self, nodes: int) -> None:
        """Look for a win by threats after each move."""
        self._check_each_move(
            Result.WIN, lambda move, most: self.root.find_win([move], most), nodes
        )

    def _check_each_move(
        self, result: Result, check: Callable[[int, int], object], nodes: int
    ) -> None:
        findings = self._findings
        with self.search.meter.allowing(nodes):
            for allowance in (_FIRST_ALLOWANCE * 4**turn for turn in range(1, 4)):
                for move in findings.labels:
                    if findings.is_open(move, result):
                        check(move, allowance)
                        findings.learn(move, self.root.label(move))

    def _learn_proofs(self) -> None:
        for move in self._findings.labels:
            self._findings.learn(move, self.root.label(move))


class _ProverSteps:
    """The steps that ask an exact prover. They work for normal play and for misère."""

    def __init__(self, findings: Findings) -> None:
        self._findings = findings
        self._misere = findings.board.rules.misere
        self._prover = new_prover(findings.board.rules)
        self._root = ProverRoot(findings.board, self._prover)

    @property
    def stats(self) -> SearchStats:
        """Return the work that the prover has done."""
        return SearchStats(self._prover.meter.nodes, self._prover.cache_hits)

    def close(self) -> None:
        """Free the prover's caches."""
        self._prover.clear_caches()

    def allowing(self, nodes: float) -> AbstractContextManager[None]:
        """Run a block for about as long as `nodes` of the selective search would take."""
        # A prover's node takes longer the more lines there are, and longer again in misère.
        line_count = len(self._root.own_lines) + len(self._root.opposing_lines)
        return self._prover.meter.allowing(nodes * (15 if self._misere else 20) / (line_count + 30))

    def has_a_chance(self) -> bool:
        """Tell whether so few lines or cells are left that the prover may settle the position."""
        sides = (self._root.own_lines, self._root.opposing_lines)
        potential = max(sum(0.5 ** line.bit_count() for line in lines) for lines in sides)
        return potential <= _MOST_POTENTIAL or self._root.empty_count <= _MOST_EMPTY_CELLS

    def find_results(self) -> None:
        """Find out whether each move wins, draws or loses, but not how soon."""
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
