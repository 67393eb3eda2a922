"""What a count of games shows: 95% intervals, and an exact test of which agent is stronger."""

import math
from collections.abc import Mapping

_Z = 1.959964  # 95% of a normal distribution lies within this many standard deviations.


def wilson_interval(share: float, trials: float) -> tuple[float, float]:
    """Return the 95% interval for a `share` of some `trials`. It is sound at 0% and 100% too.

    >>> [round(end, 3) for end in wilson_interval(0.0, 100)]
    [0.0, 0.037]
    """
    if not trials:
        return 0.0, 1.0
    correction = _Z**2 / trials
    centre = share + correction / 2
    spread = _Z * math.sqrt((share * (1 - share) + correction / 4) / trials)
    low, high = (centre - spread) / (1 + correction), (centre + spread) / (1 + correction)
    return max(0.0, low), min(1.0, high)


def sign_test(won: int, lost: int) -> float:
    """Return how often a fair coin would give so large a lead, to either side.

    Level pairs say nothing about who is stronger, so no number of draws can hide a difference.

    >>> round(sign_test(6, 0), 3), round(sign_test(45, 55), 3)
    (0.031, 0.368)
    """
    tosses = won + lost
    log_chance = math.lgamma(tosses + 1) - tosses * math.log(2)  # Factorials would overflow.
    tail = sum(
        math.exp(log_chance - math.lgamma(heads + 1) - math.lgamma(tosses - heads + 1))
        for heads in range(min(won, lost) + 1)
    )
    return min(1.0, 2 * tail)


def score_interval(margins: Mapping[int, int], widest: int) -> tuple[float, float]:
    """Return the 95% interval for a score, from the points at stake and the share of them taken.

    Args:
        margins: How many times the agent's wins less its losses came to each number, in a unit of
            play. For a pair of games that is from -2 to 2, and for one game from -1 to 1.
        widest: The greatest margin that is possible: 2 or 1.

    >>> [round(end, 3) for end in score_interval({1: 9, 0: 31}, widest=2)]
    [0.509, 0.623]
    """
    units = sum(margins.values())
    at_stake = sum(abs(margin) * count for margin, count in margins.items())
    taken = sum(margin * count for margin, count in margins.items() if margin > 0)
    # Two points that are won or lost together are worth less than two trials.
    trials = at_stake**2 / max(sum(margin**2 * count for margin, count in margins.items()), 1)
    scores = [
        0.5 + (share - 0.5) * stake
        for share in wilson_interval(taken / max(at_stake, 1), trials)
        for stake in wilson_interval(at_stake / (widest * units), units)
    ]
    return min(scores), max(scores)
