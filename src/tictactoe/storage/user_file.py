"""A small versioned file that several programs may change at once."""

import json
import os
import time
from abc import ABC, abstractmethod
from collections.abc import Callable
from pathlib import Path
from typing import Any, Generic, TypeVar

from tictactoe.storage.fields import FORMAT_VERSION, Fields, parse_json
from tictactoe.storage.files import (
    StorageError,
    explaining_os_errors,
    read_file,
    try_lock,
    write_atomically,
)

_LOCK_PATIENCE_SECONDS = 1.0
_Value = TypeVar("_Value")


class UserFile(ABC, Generic[_Value]):
    """Holds one value. A damaged or newer file raises `StorageError`, and is never replaced."""

    def __init__(self, path: Path) -> None:
        self.path = path

    def read(self) -> _Value:
        """The value; with no file, the empty one."""
        if not os.path.exists(self.path):  # noqa: PTH110 - `Path.exists` raises in an unreadable folder.
            return self._empty()
        return read_file(self.path, lambda text: self._load(parse_json(text)))

    def update(self, change: Callable[[_Value], _Value]) -> None:
        """Change the value as it is now, so that no other program's change is lost."""
        with explaining_os_errors("write", self.path):
            self.path.parent.mkdir(parents=True, exist_ok=True)
        until = time.monotonic() + _LOCK_PATIENCE_SECONDS
        with try_lock(self.path.with_suffix(".lock"), until) as is_locked:
            if not is_locked:
                raise StorageError(f"Cannot write {self.path}: a stopped tictactoe holds its lock.")
            document = {"version": FORMAT_VERSION, **self._dump(change(self.read()))}
            write_atomically(self.path, [json.dumps(document, indent=1), "\n"])

    @abstractmethod
    def _empty(self) -> _Value: ...

    @abstractmethod
    def _load(self, fields: Fields) -> _Value: ...

    @abstractmethod
    def _dump(self, value: _Value) -> dict[str, Any]: ...
