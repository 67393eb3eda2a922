"""The default random number generator for an agent."""

import random


def ensure_rng(rng: random.Random | None) -> random.Random:
    """`rng`, or a new generator that `random.seed` fixes, as it does inside a user's bot."""
    return rng or random.Random(random.getrandbits(64))
