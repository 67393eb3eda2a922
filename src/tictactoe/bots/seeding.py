"""The global random generators that a user's agent may draw from: `random` and NumPy's."""

import random
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from importlib.machinery import ModuleSpec, PathFinder
from types import ModuleType

_NUMPY_SEEDS = 1 << 32


def seed_generators(seed: int, *others: random.Random) -> None:
    """Seed `random`, any `others`, and NumPy's generator if NumPy has been imported."""
    random.seed(seed)
    for other in others:
        other.seed(seed)
    if numpy := sys.modules.get("numpy"):
        numpy.random.seed(seed % _NUMPY_SEEDS)


def generator_states(*others: random.Random) -> list[object]:
    """Return a value that changes whenever one of those generators is drawn from."""
    numpy = sys.modules.get("numpy")
    position = numpy and numpy.random.get_state()[2]
    return [position, random.getstate(), *(other.getstate() for other in others)]


@contextmanager
def generators_preserved() -> Iterator[None]:
    """Leave the caller's own random numbers undisturbed by the seeding in this block."""
    numpy = sys.modules.get("numpy")
    state, numpy_state = random.getstate(), numpy and numpy.random.get_state()
    try:
        yield
    finally:
        random.setstate(state)
        if numpy:
            numpy.random.set_state(numpy_state)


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
