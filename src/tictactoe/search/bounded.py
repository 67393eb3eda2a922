"""Search within a budget of nodes, for positions too large to solve outright."""

from tictactoe.search.estimate import estimate_moves
from tictactoe.search.labels import DRAW, UNKNOWN, Label, Result
from tictactoe.search.root import Root

# Wins in 1 and 3, forced blocks and safe moves are found whatever the budget.
_UNMETERED_PLIES = 3
_PROMISE = {Result.LOSS: -1, Result.WIN: 1}


def node_budget(root: Root) -> int:
    """Nodes for one position. A node costs more the more lines there are, so it gets fewer."""
    lines = len(root.own_lines) + len(root.opposing_lines)
    # The misère search tries more moves at each node.
    return (1_800_000 if root.board.rules.misere else 2_400_000) // (lines + 30)


class BoundedSearch:
    """Labels what it can prove of one position, and ranks the rest by an estimate."""

    def __init__(self, root: Root) -> None:
        self._root = root
        self._scores = estimate_moves(root.board)
        # The likeliest moves go first, so that they are the ones the budget is spent on.
        likeliest = sorted(root.moves, key=self._scores.__getitem__, reverse=True)
        self._undecided = root.distinct(likeliest)
        self._proven: dict[int, Label] = {}
        # Who wins is sometimes proven when how soon is not.
        self._promise: dict[int, int] = {}

    def run(self, horizon: int | None, stop_at_best: bool) -> dict[int, Label]:
        """A label for every move, looking at most `horizon` plies ahead."""
        meter, budget = self._root.prover.meter, node_budget(self._root)
        to_the_end = len(self._root.moves)
        last = min(horizon or to_the_end, to_the_end)
        self._deepen(range(1, min(_UNMETERED_PLIES, last) + 1), stop_at_best)
        budget_ends_at = meter.nodes + budget
        if last == to_the_end and not (stop_at_best and self._choice_is_made()):
            with meter.allowing(budget // 2):
                self._find_results()
        with meter.allowing(budget_ends_at - meter.nodes):
            self._deepen(range(_UNMETERED_PLIES + 1, last + 1), stop_at_best)
        return {move: self._proven.get(twin, UNKNOWN) for move, twin in self._root.twins.items()}

    def likeliest(self, moves: list[int]) -> list[int]:
        """Those of `moves` that look best."""
        looks = {
            move: (self._promise.get(self._root.twins[move], 0), self._scores[move])
            for move in moves
        }
        best = max(looks.values())
        return [move for move in moves if looks[move] == best]

    def _deepen(self, lengths: range, stop_at_best: bool) -> None:
        """Look for ever longer forced endings; the first found for a move is its exact length."""
        for plies in lengths:
            if stop_at_best and self._choice_is_made():
                return
            for move in list(self._undecided):
                if self._root.ends_within(move, plies):
                    self._settle(move, self._root.label_at(plies))

    def _find_results(self) -> None:
        for move in list(self._undecided):
            longest = self._root.longest_win(move)
            if longest is None:
                self._settle(move, DRAW)
            else:
                self._promise[move] = _PROMISE[self._root.label_at(longest).result]

    def _settle(self, move: int, label: Label) -> None:
        self._proven[move] = label
        self._undecided.remove(move)

    def _choice_is_made(self) -> bool:
        results = {label.result for label in self._proven.values()}
        return Result.WIN in results or (len(self._undecided) <= 1 and results <= {Result.LOSS})
