"""The global random generators that a user's agent may draw from: `random` and NumPy's."""

import random
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from importlib.machinery import ModuleSpec, PathFinder
from types import ModuleType

_NUMPY_SEEDS = 1 << 32


def seed_generators(seed: int) -> None:
    """Seed `random`, and NumPy's generator if NumPy has been imported."""
    random.seed(seed)
    if numpy := sys.modules.get("numpy"):
        numpy.random.seed(seed % _NUMPY_SEEDS)


def snapshot_generators(*others: random.Random) -> Callable[[], None]:
    """Return a function that puts the global generators, and any `others`, back as they are now."""
    numpy = sys.modules.get("numpy")
    state, numpy_state = random.getstate(), numpy and numpy.random.get_state()
    other_states = {other: other.getstate() for other in others}

    def restore() -> None:
        random.setstate(state)
        for other, other_state in other_states.items():
            other.setstate(other_state)
        if numpy:
            numpy.random.set_state(numpy_state)

    return restore


@contextmanager
def generators_preserved() -> Iterator[None]:
    """Leave the caller's own random numbers undisturbed by the seeding in this block."""
    restore = snapshot_generators()
    try:
        yield
    finally:
        restore()


class NumpySeeder:
    """An import hook that seeds NumPy's generator, since a bot may import it and draw at once."""

    def __init__(self) -> None:
        self.seed = 0

    def find_spec(
        self, name: str, path: Sequence[str] | None, _target: ModuleType | None = None, /
    ) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path) if name == "numpy.random" else None
        if spec and spec.loader:
            execute = spec.loader.exec_module

            def execute_and_seed(module: ModuleType) -> None:
                execute(module)
                module.seed(self.seed % _NUMPY_SEEDS)

            spec.loader.exec_module = execute_and_seed  # type: ignore[method-assign]
        return spec
