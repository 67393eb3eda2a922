"""The weights of the patterns, and the estimate of a position that they add up to.

`fit_weights` fits them to the program's own games with k=5. With another k they still order the
moves and guide the search, but the estimate is then no true expected score, and is not shown.
"""

import json
from functools import cache
from pathlib import Path
from typing import NamedTuple

from tictactoe.engine import Rules

WEIGHTS_FILE = Path(__file__).with_name("weights.json")
# A score runs from -SURE for a sure loss, through 0 for a draw, to SURE for a sure win.
SURE = 10_000
# A weight of this many units multiplies the odds of a result, or of a move, by e.
ODDS_UNITS, APPEAL_UNITS = 1_000, 4
# A cell has four tracks and two sides, and its whole appeal must fit in a byte.
MOST_APPEAL = 31


class Worth(NamedTuple):
    """What one pattern at one cell adds to a position, for the side that the pattern belongs to.

    The first four change that side's odds of a win and of a loss against a draw, when it is to move
    and when it is waiting. The last two add to the cell's appeal, for that side and for the other.
    """

    win_moving: int = 0
    loss_moving: int = 0
    win_waiting: int = 0
    loss_waiting: int = 0
    building: int = 0
    blocking: int = 0


# Each pattern with its worth. The pattern `BIAS` counts once, and gives the odds their start.
Weights = tuple[tuple[str, Worth], ...]
BIAS = "bias"


@cache
def fitted_weights() -> Weights:
    """Return the weights that come with the package."""
    rows = json.loads(WEIGHTS_FILE.read_bytes())
    return tuple((pattern, Worth(*row)) for pattern, row in rows.items())


def is_fitted(rules: Rules) -> bool:
    """Tell whether the weights were fitted to games like those under `rules`."""
    return rules.k == 5 and not rules.misere


def expected_score(score: int) -> float:
    """Return a search's `score` on the scale from 0 to 1. Only a proof reaches either end."""
    return round(min(max(0.5 + score / (2 * SURE), 0.01), 0.99), 3)
