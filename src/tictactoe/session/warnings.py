"""Carrying on when a file cannot be read or written, with one warning for each problem."""

from collections.abc import Iterator
from contextlib import contextmanager

from tictactoe.errors import StorageError

GAMES_NOT_KEPT = "Games are not being kept."


class StorageWarnings:
    """The storage problems of one run, one for each consequence. Any thread may add to them."""

    def __init__(self) -> None:
        self._by_subject: dict[str, str] = {}
        self._count_seen = 0

    def add(self, message: str, subject: str = "") -> None:
        """Record a warning, unless it is a repeat, or there is one about the same `subject`."""
        self._by_subject.setdefault(subject or message, message)

    @contextmanager
    def on_failure(self, consequence: str) -> Iterator[None]:
        """Turn a `StorageError` in the block into a warning that ends with its `consequence`."""
        try:
            yield
        except StorageError as error:
            self.add(f"{error} {consequence}", subject=consequence)

    def all(self) -> list[str]:
        """Return every warning, oldest first."""
        return list(self._by_subject.values())

    def take_unseen(self) -> list[str]:
        """Return the warnings that were added since the last call."""
        unseen = self.all()[self._count_seen :]
        self._count_seen += len(unseen)
        return unseen
