"""Choosing a move where nothing is proven: alpha-beta over the likeliest moves, to an evaluation.

Its scores are guesses, and never become labels.
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from tictactoe.search.counters import Marks
from tictactoe.search.evaluation import Evaluation
from tictactoe.search.lines import Cells
from tictactoe.search.threat_root import ThreatRoot

WIDTH = 7  # Moves tried at each node.
# The turn is worth something: the mover's chances count for more, as 7 to 5.
_MOVER, _WAITER = 7, 5
# A side attacks if it has this share of the opponent's chances. The starter has a mark in hand.
_STARTER_ATTACKS_FROM, _OTHER_ATTACKS_FROM = 0.4, 1.0
# Whether an attack wins depends far more on the attacker's lines than on the defender's.
_ATTACKER_WEIGHT = 4
_NEAR_EQUAL = 80  # In a score, about four of the attacker's cells with the least promise.
# By the marks on the board. Variety costs little so early, and no one line then always beats it.
_NEAR_EQUAL_IN_OPENING = {0: 400, 1: 200, 2: 200}
_THREAT_MOVES_AT_A_LEAF = 4
# Shallow scores are too fickle to spend a long threat search on their favourites.
_CHECK_FROM_DEPTH = 3
_WON = 10**9


class Outlook(NamedTuple):
    """The near-equal best moves, and the score of the very best. Above 0 beats a draw."""

    moves: list[int]
    score: int


class _Entry(NamedTuple):
    depth: int
    lower: int
    upper: int
    move: int | None


class Lookahead:
    """The search from one position. One side is taken to attack, and the other to defend."""

    def __init__(self, root: ThreatRoot) -> None:
        self._root = root
        self._threats = root.search
        self._counters = root.search.counters
        self._table: dict[tuple[Marks, Marks], _Entry] = {}
        self._evaluation = Evaluation(root.rules.size, root.rules.k)
        marks = (root.empty ^ self._counters.all_cells).bit_count()
        needed = _OTHER_ATTACKS_FROM if marks % 2 else _STARTER_ATTACKS_FROM
        ours, theirs = self._worth(root.own, root.opposing), self._worth(root.opposing, root.own)
        self.is_attacking = ours >= needed * theirs
        self._margin = _NEAR_EQUAL_IN_OPENING.get(marks, _NEAR_EQUAL)

    def outlooks(self, moves: list[int], loses: Callable[[int], bool]) -> Iterator[Outlook]:
        """Ever deeper opinions of `moves`, for as long as the caller's budget lasts.

        A move is dropped if, on becoming a favourite, it `loses`.
        """
        root, steps = self._root, self._counters.steps
        favourites: list[int] = []
        for depth in range(1, root.empty.bit_count() + 1):
            scores: dict[int, int] = {}
            best = -_WON
            for number, move in enumerate(moves, start=1):
                floor = max(best - self._margin, 1 - _WON)
                after = root.opposing, root.own + steps[move], root.empty ^ 1 << move
                score = -self._search(*after, depth - 1, -_WON, 1 - floor, not self.is_attacking)
                if score < floor or depth < _CHECK_FROM_DEPTH or not loses(move):
                    scores[move], best = score, max(best, score)
                if best > -_WON:
                    near = [each for each in scores if scores[each] >= best - self._margin]
                    # An earlier favourite keeps its place until its turn comes.
                    favourites = near + [each for each in moves[number:] if each in favourites]
                    yield Outlook(near if best == _WON else favourites, best)
            moves = sorted(scores, key=scores.__getitem__, reverse=True)
            if len(moves) <= 1 or abs(best) == _WON:
                return

    def _search(
        self,
        own: Marks,
        other: Marks,
        empty: Cells,
        depth: int,
        alpha: int,
        beta: int,
        attacks: bool,
    ) -> int:
        """The score for the side to move, which cannot win at once; outside the window, a bound."""
        threats, steps = self._threats, self._counters.steps
        threats.meter.count()
        must_block, _, coming_forks, stoppers = threats.tactics(other, own, empty)
        if must_block & (must_block - 1):
            return -_WON
        if must_block:  # A forced move costs no depth.
            own += steps[must_block.bit_length() - 1]
            return -self._search(other, own, empty ^ must_block, depth, -beta, -alpha, not attacks)
        if not empty:
            return 0
        entry = self._table.get((own, other))
        if entry and entry.depth >= depth:
            if entry.lower >= beta or entry.lower == entry.upper:
                return entry.lower
            if entry.upper <= alpha:
                return entry.upper

        is_leaf = depth <= 0 and not coming_forks
        if is_leaf and (score := self._evaluate(own, other, attacks)) >= beta:
            return score
        limit = _THREAT_MOVES_AT_A_LEAF + max(depth, 0) // 2
        if threats.attack(own, other, empty, limit, 0) <= limit:
            return _WON
        if is_leaf:
            return score

        cells = empty
        if coming_forks:
            # Past the horizon a counter-threat would only put off the answer.
            cells &= stoppers | (threats.tactics(own, other, empty).forcing if depth > 0 else 0)
        moves = threats.order.likeliest_first(cells, *((own, other) if attacks else (other, own)))
        if entry and entry.move in moves:
            moves.remove(entry.move)
            moves.insert(0, entry.move)
        best, best_move = -_WON, None
        for move in moves[:WIDTH]:
            after = other, own + steps[move], empty ^ 1 << move
            score = -self._search(*after, depth - 1, -beta, -max(alpha, best), not attacks)
            if score > best:
                best, best_move = score, move
                if best >= beta:
                    break
        lower, upper = best if best > alpha else -_WON, best if best < beta else _WON
        self._table[own, other] = _Entry(depth, lower, upper, best_move)
        return best

    def _evaluate(self, own: Marks, other: Marks, attacks: bool) -> int:
        movers, waiters = _MOVER * self._worth(own, other), _WAITER * self._worth(other, own)
        if attacks:
            return _ATTACKER_WEIGHT * movers - waiters
        return movers - _ATTACKER_WEIGHT * waiters

    def _worth(self, own: Marks, opposing: Marks) -> int:
        self._threats.meter.count()  # It costs as much as a node.
        return self._evaluation.worth(own, opposing)
