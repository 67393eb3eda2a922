"""Carrying on when a file fails: each problem warns once, and a failed write is tried again."""

from collections import deque
from collections.abc import Callable
from typing import Generic, TypeVar

from tictactoe.storage import StorageError
from tictactoe.storage.files import JsonFile

_Value = TypeVar("_Value")

# The subject and the end of the warning that a game cannot be stored.
GAMES_NOT_KEPT = "Games are not being kept."


class StorageWarnings:
    """The storage problems of one run, with one warning for each subject. Any thread may add."""

    def __init__(self) -> None:
        self._by_subject: dict[str, str] = {}
        self._unseen: deque[str] = deque()

    def add(self, subject: str, message: str) -> None:
        """Record a warning, unless there already is one about `subject`."""
        if subject not in self._by_subject:
            self._by_subject[subject] = message
            self._unseen.append(message)

    def withdraw(self, subject: str) -> None:
        """Forget the warning about `subject`, because the problem has gone."""
        self._by_subject.pop(subject, None)

    def take_unseen(self) -> list[str]:
        """Return the warnings that were added since the last call."""
        return [self._unseen.popleft() for _ in range(len(self._unseen))]

    def current(self) -> list[str]:
        """Return every warning that has not been withdrawn, oldest first."""
        return list(self._by_subject.values())


class RetryingFile(Generic[_Value]):
    """Wraps a `JsonFile` so that its failures are warnings, and no change is lost to them.

    A change that cannot be written waits in memory, where `read` sees it, until a later write
    succeeds.

    Args:
        file: The file to read and write.
        warnings: Where the warnings go.
        if_unreadable: The sentence that ends the warning about a failed read.
        if_unwritable: The sentence that ends the warning about a failed write, or None to give
            no such warning.
    """

    def __init__(
        self,
        file: JsonFile[_Value],
        warnings: StorageWarnings,
        *,
        if_unreadable: str,
        if_unwritable: str | None,
    ) -> None:
        self._file = file
        self._warnings = warnings
        self._if_unreadable = if_unreadable
        self._if_unwritable = if_unwritable
        self._waiting: list[Callable[[_Value], _Value]] = []
        self._errors: set[str] = set()

    def read(self) -> _Value:
        """Return the stored value, with any waiting changes made to it."""
        try:
            stored = self._file.read()
        except StorageError as error:
            self._warn(error, self._if_unreadable)
            stored = self._file.empty()
        return self._apply_waiting(stored)

    def update(self, change: Callable[[_Value], _Value]) -> None:
        """Store a change to the value, now if possible and otherwise later."""
        self._waiting.append(change)
        self.retry()

    def retry(self) -> None:
        """Try to write the changes that are waiting."""
        if not self._waiting:
            return
        try:
            self._file.update(self._apply_waiting)
        except StorageError as error:
            if self._if_unwritable:
                self._warn(error, self._if_unwritable)
            return
        self._waiting = []
        while self._errors:
            self._warnings.withdraw(self._errors.pop())

    def _apply_waiting(self, value: _Value) -> _Value:
        for change in self._waiting:
            value = change(value)
        return value

    def _warn(self, error: StorageError, consequence: str) -> None:
        # A damaged file gives the same error to a read and to a write, so it warns only once.
        self._errors.add(str(error))
        self._warnings.add(str(error), f"{error} {consequence}")
