"""Fit the weights of the estimate to the program's own games, and write them to `weights.json`.

    python -m tictactoe.search.selective.fit_weights

Each round plays games with the weights so far, and then fits new weights to those games. The
first round knows only that a fuller line is better. Everything is seeded, so a run is repeatable.
"""

import json
from collections import Counter, defaultdict
from collections.abc import Mapping
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from math import exp, inf, sqrt
from random import Random
from typing import NamedTuple

from tictactoe.engine import Position, Rules, make_move, new_game
from tictactoe.search.lines import legal_moves
from tictactoe.search.selective.estimate import (
    APPEAL_UNITS,
    BIAS,
    MOST_APPEAL,
    ODDS_UNITS,
    SURE,
    WEIGHTS_FILE,
    Weights,
    Worth,
)
from tictactoe.search.selective.search import Root, Search

_GAMES_BY_ROUND = (100, 500, 3_000)
_SIZES = (9, 9, 9, 9, 9, 9, 8, 7)
_NODES = 3_000
# This share of the moves is drawn by appeal alone, so that the games hold bad positions too.
_SLIPS = 0.22
# A position's target is this much of the next one's, and the rest is its own search's score.
_FORESIGHT = 0.85
# A game is left as a draw once a draw is this likely.
_SURE_DRAW = 0.99
# The appeals are fitted only to the positions in which a draw is less likely than this.
_TENSE, _PASSES_FOR_APPEALS = 0.9, 2
# The learning rate of the odds in each pass over the positions.
_RATES = (0.1, 0.1, 0.1, 0.1, 0.05, 0.02)
# The bias counts this many times, since it needs larger steps than one cell's pattern.
_BIAS_COUNT = 10

# A feature is a pattern and a field of its `Worth`.
Feature = tuple[str, str]


class Sample(NamedTuple):
    """A quiet position, with the search's move and the chances of a win, a draw and a loss.

    Each of its `patterns` is a cell, whether the pattern is the mover's, and the pattern.
    """

    patterns: list[tuple[int, bool, str]]
    move: int
    chances: list[float]


class Regression:
    """A softmax regression: an option's odds are e to the power of its features' weighted sum.

    It learns by gradient descent, in which each weight's steps shrink with its errors so far
    (Adagrad). No weight falls below `least`.
    """

    def __init__(self, least: float = -inf) -> None:
        self._least = least
        self.weights = defaultdict[Feature, float](float)
        self._squared_errors = defaultdict[Feature, float](lambda: 1.0)

    def learn(
        self, options: list[Mapping[Feature, int]], chances: list[float], rate: float
    ) -> None:
        """Move the weights so that the `options` come closer to having these `chances`."""
        weights, errors = self.weights, defaultdict[Feature, float](float)
        odds = [exp(sum(weights[key] * size for key, size in each.items())) for each in options]
        total = sum(odds)
        for option, own_odds, chance in zip(options, odds, chances, strict=True):
            for key, size in option.items():
                errors[key] += (own_odds / total - chance) * size
        for key, error in errors.items():
            self._squared_errors[key] += error * error
            step = rate * error / sqrt(self._squared_errors[key])
            weights[key] = max(weights[key] - step, self._least)


def play(weights: Weights, size: int, seed: int) -> list[Sample]:
    """Play one game until its result is clear, and return the positions where nobody can fork."""
    rng, state = Random(seed), new_game(Rules(size, 5, early_draw=True))
    search = Search(state.rules, weights)
    reader, turns, is_clear = search.reader, [], False
    while not (state.is_over or is_clear):
        board, mover = state.board, len(state.history) % 2
        own, opposing, _, appeals = reader.unpack(reader.read(board.text), mover)
        root, moves, is_quiet = Root(board, search), legal_moves(board), max(own + opposing) < 2
        best, score = root.choose(moves, _NODES)
        move = best
        if len(state.history) < 2:
            move = (size // 2 + rng.randint(-2, 2)) * size + size // 2 + rng.randint(-2, 2)
        elif is_quiet and rng.random() < _SLIPS:
            move = rng.choices(moves, [exp(appeals[each] / APPEAL_UNITS) for each in moves])[0]
        if move in moves:
            patterns = [(at, side == mover, each) for at, side, each in reader.patterns(board.text)]
            turns.append((Sample(patterns, best, _chances(score)), is_quiet, move == best))
            state = make_move(state, Position.from_index(move, size))
        is_clear = abs(score) > SURE or (len(turns) > 20 and root.chance_of_a_draw > _SURE_DRAW)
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


def _results(sample: Sample) -> list[Mapping[Feature, int]]:
    """Return the features of a win, a draw and a loss for the side to move."""
    counts = Counter(each[1:] for each in sample.patterns) + Counter({(True, BIAS): _BIAS_COUNT})
    win, loss = (
        {(pattern, moving if is_own else waiting): n for (is_own, pattern), n in counts.items()}
        for moving, waiting in (("win_moving", "loss_waiting"), ("loss_moving", "win_waiting"))
    )
    return [win, {}, loss]


def fit(samples: list[Sample], rng: Random) -> Weights:
    """Return the weights that best predict the results and the moves of the `samples`."""
    odds, appeal = Regression(), Regression(least=0)
    results = [(_results(sample), sample.chances) for sample in samples]
    for rate in _RATES:
        for options, chances in rng.sample(results, len(results)):
            odds.learn(options, chances, rate)
    tense = [sample for sample in samples if sample.chances[1] < _TENSE] * _PASSES_FOR_APPEALS
    for sample in rng.sample(tense, len(tense)):
        cells = defaultdict[int, Counter[Feature]](Counter)
        for cell, is_own, pattern in sample.patterns:
            cells[cell][pattern, "building" if is_own else "blocking"] += 1
        if sample.move in cells:
            appeal.learn([*cells.values()], [cell == sample.move for cell in cells], rate=0.2)
    rows = defaultdict[str, dict[str, int]](dict)
    for (pattern, field), weight in odds.weights.items():
        rows[pattern][field] = round(weight * ODDS_UNITS * (_BIAS_COUNT if pattern == BIAS else 1))
    for (pattern, field), weight in appeal.weights.items():
        rows[pattern][field] = min(round(weight * APPEAL_UNITS), MOST_APPEAL)
    return tuple((pattern, Worth(**rows[pattern])) for pattern in sorted(rows))


def main() -> None:
    """Run every round, and write the weights after each."""
    weights: Weights = (
        (BIAS, Worth(-3_000, -3_000)),
        *((str(4 - n), Worth(60 * n, 0, 40 * n, 0, 3 * n, 2 * n)) for n in (1, 2, 3)),
    )
    rng = Random(1)
    for games in _GAMES_BY_ROUND:
        sizes = [_SIZES[game * len(_SIZES) // games] for game in range(games)]
        seeds = [rng.getrandbits(32) for _ in sizes]
        with ProcessPoolExecutor() as pool:
            played = pool.map(partial(play, weights), sizes, seeds, chunksize=25)
            samples = [sample for game in played for sample in game]
        weights = fit(samples, rng)
        rows = [f'"{pattern}": {json.dumps(worth)}' for pattern, worth in weights]
        WEIGHTS_FILE.write_text("{\n" + ",\n".join(rows) + "\n}\n")
        print(f"Fitted {len(samples):,} positions.", flush=True)


if __name__ == "__main__":
    main()
