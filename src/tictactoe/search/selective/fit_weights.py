"""Fit the weights of the estimate to the program's own games, and write them to `weights.json`.

    python -m tictactoe.search.selective.fit_weights

Each round plays games with the weights so far, and then fits new weights to all the games. The
first round knows only that more points are better. Everything is seeded, so a run is repeatable.
"""

import json
from collections import Counter, defaultdict
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from math import exp, sqrt
from random import Random
from typing import NamedTuple

from tictactoe.engine import Position, Rules, make_move, new_game
from tictactoe.search.lines import legal_moves
from tictactoe.search.selective.estimate import (
    APPEAL_UNITS,
    ESTIMATE_UNITS,
    SURE,
    WEIGHTS_FILE,
    Weights,
)
from tictactoe.search.selective.search import Root, Search

_GAMES_BY_ROUND = (300, 900, 2_000)
_SIZES = (9, 9, 9, 9, 8, 7)
_NODES = 2_000
# This share of the moves is drawn by appeal alone, so that the games hold bad positions too.
_SLIPS = 0.22
# A position's target is this much of the next one's, and the rest is its own search's score.
_FORESIGHT = 0.8
_EPOCHS = 2

# A feature is the name of a table and a number of points. With `_SLOPE` for that number, it is
# the part of every entry that grows with the points, so that a rare entry is sensible too.
Feature = tuple[str, int]
_SLOPE, _POINTS_PER_SLOPE = -1, 100


class Sample(NamedTuple):
    """A quiet position, with the search's move and the chances of a win, a draw and a loss."""

    own: bytes
    opposing: bytes
    move: int
    chances: list[float]


class Regression:
    """A softmax regression: an option's odds are e to the power of its features' weighted sum.

    It learns by gradient descent, in which each weight's steps shrink with its errors so far
    (Adagrad). No weight falls below 0, so that each fits in a byte.
    """

    def __init__(self, learning_rate: float) -> None:
        self._learning_rate = learning_rate
        self.weights = defaultdict[Feature, float](float)
        self._squared_errors = defaultdict[Feature, float](lambda: 1.0)

    def learn(self, options: list[dict[Feature, float]], chances: list[float]) -> None:
        """Move the weights so that the `options` come closer to having these `chances`."""
        weights, errors = self.weights, defaultdict[Feature, float](float)
        odds = [exp(sum(weights[key] * size for key, size in each.items())) for each in options]
        total = sum(odds)
        for option, own_odds, chance in zip(options, odds, chances, strict=True):
            for key, size in option.items():
                errors[key] += (own_odds / total - chance) * size
        for key, error in errors.items():
            self._squared_errors[key] += error * error
            step = self._learning_rate * error / sqrt(self._squared_errors[key])
            weights[key] = max(weights[key] - step, 0)

    def table(self, name: str, units: int) -> bytes:
        """Return the weight of each number of points in the table `name`."""
        slope = self.weights[name, _SLOPE] / _POINTS_PER_SLOPE
        entries = (slope * points + self.weights[name, points] for points in range(256))
        return bytes(min(round(units * entry), 255) for entry in entries)


def play(weights: Weights, seed: int) -> list[Sample]:
    """Play one game until its result is proven, and return its quiet positions."""
    rng = Random(seed)
    state = new_game(Rules(rng.choice(_SIZES), 5, early_draw=True))
    search = Search(state.rules, weights)
    size, reader, turns, score = state.rules.size, search.reader, [], 0
    while not state.is_over and abs(score) <= SURE:
        board, mover = state.board, len(state.history) % 2
        own, opposing, *threats = reader.unpack(reader.read(board.text), mover)
        moves, is_quiet = legal_moves(board), max(b"".join(threats)) < 2
        best, score = Root(board, search).choose(moves, _NODES)
        move = best
        if len(state.history) < 2:
            move = (size // 2 + rng.randint(-2, 2)) * size + size // 2 + rng.randint(-2, 2)
        elif is_quiet and rng.random() < _SLIPS:
            appeals = weights.appeals(own, opposing)
            odds = [exp(appeals[each] / APPEAL_UNITS) for each in moves]
            move = rng.choices(moves, odds)[0]
        if move in moves:
            turns.append((Sample(own, opposing, best, _chances(score)), is_quiet, move == best))
            state = make_move(state, Position.from_index(move, size))
    samples, following = [], turns[-1][0].chances[::-1]
    for sample, is_quiet, was_played in reversed(turns):
        # What followed a slip says nothing of the position before it.
        share = _FORESIGHT if was_played else 0
        pairs = zip(sample.chances, reversed(following), strict=True)
        following = [(1 - share) * now + share * later for now, later in pairs]
        if is_quiet:
            samples.append(sample._replace(chances=following))
    return samples


def _chances(score: int) -> list[float]:
    """Return chances of a win, a draw and a loss that amount to a search's `score`."""
    lead = min(max(score / SURE, -1), 1)
    return [max(lead, 0), 1 - abs(lead), max(-lead, 0)]


def _features(name: str, cells: bytes, sign: int = 1) -> dict[Feature, float]:
    """Return how much each weight of the table `name` counts, for the points on these `cells`."""
    counts = Counter(filter(None, cells))
    features = {(name, points): float(sign * count) for points, count in counts.items()}
    return features | {(name, _SLOPE): sign * sum(cells) / _POINTS_PER_SLOPE}


def fit(samples: list[Sample], rng: Random) -> Weights:
    """Return the weights that best predict the results and the moves of the `samples`."""
    estimate, appeal = Regression(learning_rate=0.03), Regression(learning_rate=0.3)
    building = [_features("building", bytes([points])) for points in range(256)]
    blocking = [_features("blocking", bytes([points])) for points in range(256)]
    for _ in range(_EPOCHS):
        for own, opposing, move, chances in rng.sample(samples, len(samples)):
            win = _features("mover_wins", own) | _features("waiter_saves", opposing, -1)
            loss = _features("waiter_wins", opposing) | _features("mover_saves", own, -1)
            # A bias needs larger steps than the weight of one cell.
            estimate.learn([win | {("win", 0): -10}, {}, loss | {("loss", 0): -10}], chances)
            cells = [cell for cell in range(len(own)) if own[cell] or opposing[cell]]
            if move in cells:
                options = [building[own[cell]] | blocking[opposing[cell]] for cell in cells]
                appeal.learn(options, [cell == move for cell in cells])
    table = partial(estimate.table, units=ESTIMATE_UNITS)
    return Weights(
        win_bias=round(-10 * ESTIMATE_UNITS * estimate.weights["win", 0]),
        mover_wins=table("mover_wins"),
        waiter_saves=table("waiter_saves"),
        loss_bias=round(-10 * ESTIMATE_UNITS * estimate.weights["loss", 0]),
        waiter_wins=table("waiter_wins"),
        mover_saves=table("mover_saves"),
        building=appeal.table("building", APPEAL_UNITS),
        blocking=appeal.table("blocking", APPEAL_UNITS),
    )


def main() -> None:
    """Run every round, and write the weights after each."""
    rising, halved = bytes(range(256)), bytes(points // 2 for points in range(256))
    weights = Weights(-300, rising, halved, -300, halved, halved, rising, halved)
    rng, samples = Random(1), list[Sample]()
    for games in _GAMES_BY_ROUND:
        seeds = [rng.getrandbits(32) for _ in range(games)]
        with ProcessPoolExecutor() as pool:
            for game in pool.map(partial(play, weights), seeds, chunksize=10):
                samples += game
        weights = fit(samples, rng)
        fields = [
            f'"{name}": {json.dumps(field, default=list)}'
            for name, field in weights._asdict().items()
        ]
        WEIGHTS_FILE.write_text("{\n" + ",\n".join(fields) + "\n}\n")
        print(f"Fitted {len(samples):,} positions.", flush=True)


if __name__ == "__main__":
    main()
