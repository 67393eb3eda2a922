"""A tournament's last sentence: whether the leader is really stronger than the runner-up."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import NamedTuple

from tictactoe.arena.statistics import score_interval, sign_test
from tictactoe.engine import Outcome, Player

_SIGNIFICANT = 0.05


class Series(NamedTuple):
    """The games that the leader played against the runner-up from one seat.

    `margins` has each game in order: 1 if the leader won, 0 for a draw and -1 if it lost.
    """

    side: Player
    margins: Sequence[int]
    is_one_game_repeated: bool = False


@dataclass(frozen=True)
class Comparison:
    """What the games between the top two show.

    `stronger` is the label of the agent that is shown to be stronger, if either is. `score` is the
    leader's share of the points, and `interval` is its 95% interval.
    """

    verdict: str
    stronger: str | None = None
    score: float = 0.5
    interval: tuple[float, float] = (0.0, 1.0)


def compare(leader: str, second: str, seats: Sequence[Series]) -> Comparison:
    """Judge two agents, given by their labels, by their games against each other.

    From both seats, the unit is a pair of games with one number, and so with one opening: what
    the seat or the opening gives to one agent in the first, it gives to the other in the second.
    From one seat, neither agent is called stronger, since the seat may be the cause.
    """
    margins = Counter(map(sum, zip(*(each.margins for each in seats), strict=False)))
    units = margins.total()
    games = Counter(chain.from_iterable(each.margins[:units] for each in seats))
    score = (games[1] + games[0] / 2) / games.total()
    low, high = score_interval(margins, widest=len(seats))
    won, lost = margins[1] + margins[2], margins[-1] + margins[-2]
    chance = sign_test(won, lost)
    ahead = None if chance > _SIGNIFICANT else leader if won > lost else second
    if ahead is None:  # The interval must not claim what the test does not.
        low, high = min(low, 0.5), max(high, 0.5)
    is_paired = len(seats) == 2
    stronger = ahead if is_paired else None

    if all(each.is_one_game_repeated for each in seats):
        return Comparison(_describe_repeats(leader, second, seats), stronger, score, (score, score))
    evidence = f"{games[1]:,} to {games[-1]:,}, with {games[0]:,} drawn"
    evidence += f". By pairs of games it is {won:,} to {lost:,}" if is_paired else ""
    how_often = f"{chance:.1%}" if chance >= 0.001 else "under 0.1%"
    if won != lost:
        evidence += f". A fair coin gives so large a lead {how_often} of the time"
    if not games[1] and not games[-1]:
        verdict = f"Nothing separates {leader} and {second} head to head: every game was drawn."
    elif ahead is None:
        verdict = f"{leader} against {second} is within the noise: {evidence}."
    elif ahead == second:
        verdict = f"{leader} scored most overall, but lost to {second} head to head: {evidence}."
    elif is_paired:
        verdict = f"{leader} is stronger than {second}: {evidence}."
    else:
        caveat = "Only games from both seats (--swap) can tell the agents from their seats"
        verdict = f"{leader} outscored {second} by more than the noise: {evidence}. {caveat}."
    return Comparison(verdict, stronger, score, (low, high))


def describe_self_play(label: str, outcomes: Mapping[Outcome, int]) -> Comparison:
    """Give the totals of an agent that had both seats, where there is nobody to compare."""
    verdict = (
        f"Against itself, {label} won {outcomes[Outcome.X_WINS]:,} as X, "
        f"won {outcomes[Outcome.O_WINS]:,} as O and drew {outcomes[Outcome.DRAW]:,}."
    )
    return Comparison(verdict, interval=(0.5, 0.5))


def _describe_repeats(leader: str, second: str, seats: Sequence[Series]) -> str:
    verbs = {-1: "loses", 0: "draws", 1: "wins"}
    x_first = sorted(seats, key=lambda each: each.side is Player.O)
    what = " and ".join(f"{verbs[each.margins[0]]} as {each.side}" for each in x_first)
    flags = "--openings" if len(seats) == 2 else "--swap and --openings"
    return (
        f"Against {second}, {leader} {what}, every time. Each pairing played the "
        f"same game again and again. {flags} would test more."
    )
