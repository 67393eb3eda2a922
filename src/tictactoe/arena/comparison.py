"""Whether one agent is really stronger than another."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from tictactoe.arena.entrants import Entrant
from tictactoe.arena.intervals import score_interval
from tictactoe.arena.results import PairingResult
from tictactoe.engine import Outcome


@dataclass(frozen=True)
class Comparison:
    """The leader's score against the runner-up, and what it shows, also as a `verdict` in words."""

    verdict: str
    stronger: str | None = None
    score: float = 0.5
    interval: tuple[float, float] = (0.0, 1.0)


def compare(leader: Entrant, second: Entrant, pairings: Sequence[PairingResult]) -> Comparison:
    """Judge two agents by their games against each other.

    From both seats, the unit is a pair of games with one number, and so with one opening: what
    the seat or the opening gives to one agent in the first, it gives to the other in the second.
    From one seat, neither is called stronger, as the seat may be the cause.
    """
    met = [each for each in pairings if each.games and {each.x, each.o} == {leader, second}]
    if not met:
        return Comparison(f"{leader.label} and {second.label} have not met.")
    units = Counter(zip(*(each.half_points(leader) for each in met), strict=False))
    scores: Counter[float] = Counter()
    games: Counter[int] = Counter()
    for half_points, copies in units.items():
        scores[sum(half_points) / (2 * len(met))] += copies
        for each in half_points:
            games[each] += copies
    score = sum(each * copies for each, copies in scores.items()) / scores.total()
    low, high = score_interval(scores)
    ahead = leader.label if low > 0.5 else second.label if high < 0.5 else None
    is_paired = len(met) == 2
    stronger = ahead if is_paired else None

    if all(each.is_one_game_repeated for each in met):
        return Comparison(_describe_repeats(leader, second, met), stronger, score, (score, score))
    evidence = f"{games[2]:,} to {games[0]:,}, with {games[1]:,} drawn"
    if is_paired:
        won = sum(copies for each, copies in scores.items() if each > 0.5)
        lost = sum(copies for each, copies in scores.items() if each < 0.5)
        evidence += f". By pairs of games it is {won:,} to {lost:,}"
    evidence += f". Its score is {score:.1%} (95% interval {100 * low:.1f}-{high:.1%})"

    a, b = leader.label, second.label
    if not games[0] and not games[2]:
        verdict = f"Nothing separates {a} and {b} head to head: every game was drawn."
    elif ahead is None:
        verdict = f"{a} against {b} is within the noise: {evidence}."
    elif ahead == b:
        verdict = f"{a} scored most overall, but lost to {b} head to head: {evidence}."
    elif is_paired:
        verdict = f"{a} is stronger than {b}: {evidence}."
    else:
        caveat = "Only games from both seats (--swap) can tell the agents from their seats"
        verdict = f"{a} outscored {b} by more than the noise: {evidence}. {caveat}."
    return Comparison(verdict, stronger, score, (low, high))


def describe_self_play(entrant: Entrant, pairings: Sequence[PairingResult]) -> Comparison:
    """What there is to say when one agent has both seats."""
    totals = sum((each.outcomes for each in pairings), Counter[Outcome]())
    verdict = (
        f"Against itself, {entrant.label} won {totals[Outcome.X_WINS]:,} as X, "
        f"won {totals[Outcome.O_WINS]:,} as O and drew {totals[Outcome.DRAW]:,}."
    )
    return Comparison(verdict, interval=(0.5, 0.5))


def _describe_repeats(leader: Entrant, second: Entrant, met: Sequence[PairingResult]) -> str:
    results = sorted(
        ("X" if each.x == leader else "O", next(iter(each.half_points(leader)))) for each in met
    )
    verbs = ("loses", "draws", "wins")
    what = " and ".join(f"{verbs[points]} as {seat}" for seat, points in reversed(results))
    flags = "--openings" if len(met) == 2 else "--swap and --openings"
    return (
        f"Against {second.label}, {leader.label} {what}, every time. Neither varies, so the "
        f"same game is repeated. {flags} would test more."
    )
