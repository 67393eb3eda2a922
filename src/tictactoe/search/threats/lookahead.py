"""The look-ahead, which chooses a move where nothing is proven.

It is alpha-beta over the few likeliest moves at each node, to a limited depth, where an
`Evaluation` scores the position. Its scores are guesses, so they never become labels.
"""

from collections.abc import Callable, Iterator
from functools import partial
from operator import mul
from typing import NamedTuple

from tictactoe.search.lines import Cells, Lines, indexes, shared_cells
from tictactoe.search.threats.counters import Marks, TrackSum
from tictactoe.search.threats.threat_search import ThreatRoot

WIDTH = 7  # The number of moves that are tried at each node.
_WON = 10**9  # The score of a won position, which is above any evaluation.

# Having the turn is an advantage, so the chances of the side to move weigh more.
_MOVER_WEIGHT, _WAITER_WEIGHT = 7, 5
# Whether an attack wins depends far more on the attacker's lines than on the defender's.
_ATTACKER_WEIGHT = 4
# A side attacks if its chances are at least this multiple of its opponent's. On its turn the side
# that started is never a mark behind, so it attacks more readily.
_STARTER_ATTACKS_FROM, _OTHER_ATTACKS_FROM = 0.4, 1.0

# Moves that score within this margin of the best count as equally good.
_MARGIN = 80
# The margin is wider with few marks on the board. Variety costs little so early, and it keeps an
# opponent from winning every game with one sequence of moves.
_MARGIN_BY_MARKS = {0: 400, 1: 200, 2: 200}

# Each node looks for a threat win of this many moves, and of more if it is far from the leaves.
_THREAT_MOVES_AT_A_LEAF = 4
# From this depth on, a move is checked for a forced loss before it becomes a favourite. At lesser
# depths the favourites change too often for that to be worth its cost.
_CHECK_FROM_DEPTH = 3

# A cell's promise along one track, by what a mark there would make. See `Evaluation`.
# These weights are rounded from a fit to the gomoku engine Rapfi's verdicts on 9x9 positions.
_THREAT, _FORK_THREAT, _STEP = 4, 3, 1
_CROSSING_WEIGHT = 5
_MOST_CELLS_LACKING = 4  # A line that lacks more cells than this gives no cell a promise.


class Outlook(NamedTuple):
    """The look-ahead's opinion so far.

    The `moves` are its favourites, which score about as well as the best. A best `score` above 0
    looks better than a draw.
    """

    moves: list[int]
    score: int


class _TableEntry(NamedTuple):
    """An earlier visit to a position: its depth, bounds on the score, and the best move."""

    depth: int
    lower: int
    upper: int
    move: int | None


class Lookahead:
    """The look-ahead from one position. The side to move either `is_attacking`, or defends."""

    def __init__(self, root: ThreatRoot) -> None:
        self._root = root
        self._threats = root.search
        self._counters = root.search.counters
        self._table: dict[tuple[Marks, Marks], _TableEntry] = {}
        self._evaluation = Evaluation(root.rules.size, root.rules.k)
        marks = (root.empty ^ self._counters.all_cells).bit_count()
        needed = _OTHER_ATTACKS_FROM if marks % 2 else _STARTER_ATTACKS_FROM
        ours = self._chances(root.own, root.opposing)
        theirs = self._chances(root.opposing, root.own)
        self.is_attacking = ours >= needed * theirs
        self._margin = _MARGIN_BY_MARKS.get(marks, _MARGIN)

    def outlooks(self, moves: list[int], loses: Callable[[int], bool]) -> Iterator[Outlook]:
        """Search `moves` ever deeper, and yield the current opinion after each move's search.

        The caller keeps the last opinion that comes before its budget runs out. A move that is
        about to become a favourite is dropped if `loses(move)` is true.
        """
        root, steps = self._root, self._counters.steps
        favourites: list[int] = []
        for depth in range(1, root.empty.bit_count() + 1):
            scores: dict[int, int] = {}
            best = -_WON
            for number, move in enumerate(moves, start=1):
                # A move that scores below `floor` is no favourite, so needs no exact score.
                floor = max(best - self._margin, 1 - _WON)
                after = root.opposing, root.own + steps[move], root.empty ^ 1 << move
                score = -self._search(*after, depth - 1, -_WON, 1 - floor, not self.is_attacking)
                if score < floor or depth < _CHECK_FROM_DEPTH or not loses(move):
                    scores[move], best = score, max(best, score)
                if best > -_WON:
                    near = [each for each in scores if scores[each] >= best - self._margin]
                    # A favourite from the depth before stays one until it is searched again.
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
        """Return the score for the side to move, which has the marks `own` and cannot win at once.

        A score that is not between `alpha` and `beta` is only a bound. `attacks` tells whether
        the side to move is the attacker.
        """
        threats, steps = self._threats, self._counters.steps
        threats.meter.count()
        must_block, _, coming_forks, stoppers = threats.tactics(other, own, empty)
        if must_block & (must_block - 1):  # Two threats cannot both be blocked.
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
            # Beyond the depth limit a counter-threat is not tried: it would only delay the fork.
            cells &= stoppers | (threats.tactics(own, other, empty).forcing if depth > 0 else 0)
        moves = threats.likeliest_first(cells, *((own, other) if attacks else (other, own)))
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
        lower = best if best > alpha else -_WON
        upper = best if best < beta else _WON
        self._table[own, other] = _TableEntry(depth, lower, upper, best_move)
        return best

    def _evaluate(self, own: Marks, other: Marks, attacks: bool) -> int:
        """Return a leaf's score for the side to move: its chances, less its opponent's."""
        movers = _MOVER_WEIGHT * self._chances(own, other)
        waiters = _WAITER_WEIGHT * self._chances(other, own)
        if attacks:
            return _ATTACKER_WEIGHT * movers - waiters
        return movers - _ATTACKER_WEIGHT * waiters

    def _chances(self, own: Marks, opposing: Marks) -> int:
        self._threats.meter.count()  # An evaluation takes about as long as a node.
        return self._evaluation.chances(own, opposing)


class Evaluation:
    """Estimates a side's chances of attack, which are high where its lines cross at empty cells.

    Along each track, an empty cell has a promise, by what a mark there would make. With k=5:

        . X X X 4     4: a threat
        . X X 3 .     3: a fork threat, such as an open three
        . X 1 . .     1: a step towards either

    A cell is worth the squares of its promises, plus five times the product of each two of them,
    because attacks are won by moves that work in two directions at once. A distant line, which
    lacks too many cells to give a promise, is worth 2**n if it holds n marks.
    """

    def __init__(self, size: int, k: int) -> None:
        self._cell_count = size * size
        self._sum = TrackSum(size, k, partial(_score_track, size * size, k))

    def chances(self, own: Marks, opposing: Marks) -> int:
        """Return the worth of all the empty cells and distant lines to the side that has `own`."""
        total, shift = self._sum.total(own, opposing), 8 * self._cell_count
        promises = (total & (1 << shift) - 1).to_bytes(self._cell_count, "little")
        # Squaring a cell's summed promises gives each product twice, and each square once. The
        # high bits of `total` correct the weight of the squares, and everything is then halved.
        return ((total >> shift) + _CROSSING_WEIGHT * sum(map(mul, promises, promises))) // 2


def _score_track(cell_count: int, k: int, lines: Lines, _opposing: Lines) -> int:
    """Return one track's part of an `Evaluation`, packed so that the parts can be added.

    The low bytes hold the promise of each cell. Above them is twice the worth of the distant
    lines, with the correction that `Evaluation.chances` needs.
    """
    promises = _promises(lines)
    distant = [line for line in lines if line.bit_count() > _MOST_CELLS_LACKING]
    high = 2 * sum(1 << (k - line.bit_count()) for line in distant)
    high += (2 - _CROSSING_WEIGHT) * sum(promise**2 for promise in promises.values())
    low = sum(promise << 8 * index for index, promise in promises.items())
    return low + (high << 8 * cell_count)


def _promises(lines: Lines) -> dict[int, int]:
    """Return the promise of each cell that has one, given a side's lines along one track."""
    forcing, _ = shared_cells(lines, lacking=2)
    steps, fork_threats = shared_cells(lines, lacking=3)
    steps |= shared_cells(lines, lacking=4)[1]
    # A cell in several of these sets keeps the last promise, which is the strongest.
    weakest_first = {_STEP: steps, _FORK_THREAT: fork_threats, _THREAT: forcing}
    return {index: promise for promise, cells in weakest_first.items() for index in indexes(cells)}
