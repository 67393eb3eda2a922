"""95% confidence intervals."""

import math
from collections.abc import Mapping

_Z = 1.959964  # 95% of a normal distribution lies within this many standard deviations.


def wilson_interval(share: float, trials: int) -> tuple[float, float]:
    """The interval for a share seen in so many trials. It is sound at 0% and 100% too.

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


def score_interval(counts: Mapping[float, int]) -> tuple[float, float]:
    """The interval for a mean score, from how often each score from 0 to 1 was seen.

    It is the normal interval, after two imagined wins and two losses, as Agresti and Coull add.
    Without them, a few results that happened to agree would look like certainty.

    >>> [round(end, 2) for end in score_interval({1.0: 3})]
    [0.38, 1.0]
    """
    weighted = [*counts.items(), (0.0, 2), (1.0, 2)]
    trials = sum(count for _, count in weighted)
    mean = sum(score * count for score, count in weighted) / trials
    variance = sum((score - mean) ** 2 * count for score, count in weighted) / trials
    spread = _Z * math.sqrt(variance / trials)
    return max(0.0, mean - spread), min(1.0, mean + spread)
