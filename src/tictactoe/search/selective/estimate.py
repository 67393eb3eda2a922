"""The estimate of a position, and the appeal of a move, from the points of each empty cell.

Both add up weights from tables, which have one byte for each number of points. `fit_weights` fits
the tables to the program's own games with k=5. With another k they still order the moves and guide
the search, but the estimate is then no true expected score, and is not shown.
"""

import json
from functools import cache
from math import exp
from operator import add
from pathlib import Path
from typing import NamedTuple

from tictactoe.engine import Rules

WEIGHTS_FILE = Path(__file__).with_name("weights.json")
# A score runs from -SURE for a sure loss, through 0 for a draw, to SURE for a sure win.
SURE = 10_000
# A weight of this many units multiplies the odds of a result, or of a move, by e.
ESTIMATE_UNITS, APPEAL_UNITS = 100, 5


class Weights(NamedTuple):
    """The fitted tables. The mover is the side whose turn it is, and the waiter is the other.

    The odds of a win against a draw start at `win_bias`. Each empty cell raises them by its entry
    in `mover_wins`, for the mover's points there, and lowers them by its entry in `waiter_saves`,
    for the waiter's points. The odds of a loss are found likewise.
    """

    win_bias: int
    mover_wins: bytes
    waiter_saves: bytes
    loss_bias: int
    waiter_wins: bytes
    mover_saves: bytes
    building: bytes
    blocking: bytes

    def odds(self, own: bytes, opposing: bytes) -> tuple[float, float]:
        """Return the odds of a win and of a loss against a draw, given both sides' points."""
        # `translate` looks up every cell at once, many times faster than a loop could.
        win = sum(own.translate(self.mover_wins)) - sum(opposing.translate(self.waiter_saves))
        loss = sum(opposing.translate(self.waiter_wins)) - sum(own.translate(self.mover_saves))
        win, loss = self.win_bias + win, self.loss_bias + loss
        return exp(win / ESTIMATE_UNITS), exp(loss / ESTIMATE_UNITS)

    def score(self, own: bytes, opposing: bytes) -> int:
        """Return the mover's estimated score, which is its chance of a win less that of a loss."""
        win, loss = self.odds(own, opposing)
        return int((SURE - 1) * (win - loss) / (1 + win + loss))

    def appeals(self, own: bytes, opposing: bytes) -> list[int]:
        """Return how likely each cell is to be the best move, as log odds in `APPEAL_UNITS`."""
        return list(map(add, own.translate(self.building), opposing.translate(self.blocking)))


@cache
def fitted_weights() -> Weights:
    """Return the weights that come with the package."""
    fields = json.loads(WEIGHTS_FILE.read_bytes()).values()
    return Weights._make(bytes(field) if isinstance(field, list) else field for field in fields)


def is_fitted(rules: Rules) -> bool:
    """Tell whether the weights were fitted to games like those under `rules`."""
    return rules.k == 5 and not rules.misere


def expected_score(score: int) -> float:
    """Return a search's `score` on the scale from 0 to 1. Only a proof reaches either end."""
    return round(min(max(0.5 + score / (2 * SURE), 0.01), 0.99), 3)
