"""What a count of games shows: 95% intervals, and an exact test of which agent is stronger."""

import math
from collections.abc import Mapping
from itertools import accumulate

_Z = 1.959964  # 95% of a normal distribution lies within this many standard deviations.
_TAIL = 0.025  # A 95% interval leaves this much chance on each side.
_BISECTIONS = 20
# Further than this many standard deviations from its mean, a binomial has no weight worth adding.
_WIDEST_SPREAD = 8


def wilson_interval(share: float, trials: int) -> tuple[float, float]:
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
    tail = (
        weight for count, weight in _binomial(won + lost, 0.5).items() if count <= min(won, lost)
    )
    return min(1.0, 2 * sum(tail))


def score_interval(margins: Mapping[int, int], widest: int) -> tuple[float, float]:
    """Return the 95% interval for an agent's score.

    Args:
        margins: How many times the agent's wins less its losses came to each number, in a unit of
            play. For a pair of games that is from -2 to 2, and for one game from -1 to 1.
        widest: The greatest margin that is possible: 2 or 1.

    >>> [round(end, 3) for end in score_interval({1: 9, 0: 31}, widest=2)]
    [0.508, 0.623]
    >>> [round(end, 3) for end in score_interval({1: 5, 0: 35}, widest=2)]
    [0.496, 0.591]
    """
    units = sum(margins.values())
    at_stake = sum(abs(margin) * count for margin, count in margins.items()) / (widest * units)
    least, most = wilson_interval(at_stake, units)

    def lowest_score(margins: Mapping[int, int]) -> float:
        lead = 2 * _lowest_chance(margins) - 1
        return (1 + lead * (least if lead > 0 else most)) / 2

    opponents = {-margin: count for margin, count in margins.items()}
    return lowest_score(margins), 1 - lowest_score(opponents)


def _lowest_chance(margins: Mapping[int, int]) -> float:
    """Return the lowest chance of taking an unlevel unit that could plausibly give this lead.

    This is Clopper and Pearson's exact bound, for units that are worth one point or two. The
    bisection tries a fair coin first, so the result is above a half only if that is ruled out.
    """
    ones, twos = (margins.get(size, 0) + margins.get(-size, 0) for size in (1, 2))
    points = margins.get(1, 0) + 2 * margins.get(2, 0)
    low, high = 0.0, 1.0
    for _ in range(_BISECTIONS):
        chance = (low + high) / 2
        if _chance_of_at_least(points, ones, twos, chance) <= _TAIL:
            low = chance
        else:
            high = chance
    return (low + high) / 2 if points else 0.0


def _chance_of_at_least(points: int, ones: int, twos: int, chance: float) -> float:
    """Return how likely `points` or more are, if each unit is taken with this `chance`."""
    singles = _binomial(ones, chance)
    fewest, counts = min(singles), sorted(singles, reverse=True)
    at_least = dict(zip(counts, accumulate(singles[count] for count in counts), strict=True))
    return sum(
        weight * at_least.get(max(points - 2 * taken, fewest), 0.0)
        for taken, weight in _binomial(twos, chance).items()
    )


def _binomial(trials: int, chance: float) -> dict[int, float]:
    """Return the probability of each number of successes that is not vanishingly unlikely."""
    mean = trials * chance
    reach = _WIDEST_SPREAD * (math.sqrt(mean * (1 - chance)) + 1)
    return {
        count: math.exp(
            math.lgamma(trials + 1)
            - math.lgamma(count + 1)
            - math.lgamma(trials - count + 1)
            + count * math.log(chance)
            + (trials - count) * math.log1p(-chance)
        )
        for count in range(max(0, int(mean - reach)), min(trials, int(mean + reach)) + 1)
    }
