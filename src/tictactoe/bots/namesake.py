"""Sharing the name `tictactoe` with a student's own `tictactoe.py`."""

from collections.abc import Callable
from types import ModuleType

PACKAGE = "tictactoe"


class Namesake(ModuleType):
    """Stands in for both modules, so that `from tictactoe import X` finds X in either.

    With `ours_first`, their file is not run until a name is missing from this package.
    """

    def __init__(
        self, ours: ModuleType, import_theirs: Callable[[], ModuleType], ours_first: bool
    ) -> None:
        super().__init__(PACKAGE)
        self.__spec__, self.__path__ = ours.__spec__, ours.__path__
        self.__ours = ours
        self.__import_theirs = import_theirs
        self.__ours_first = ours_first

    def __getattr__(self, name: str) -> object:
        if name == "__all__":
            return [*self.__ours.__all__, *self.__their_names()]
        if name.startswith("__") or (self.__ours_first and hasattr(self.__ours, name)):
            return getattr(self.__ours, name)
        theirs = self.__import_theirs()
        return getattr(theirs if hasattr(theirs, name) else self.__ours, name)

    def __their_names(self) -> list[str]:
        """For `import *`. A bot that was written for this package can do without them."""
        try:
            return [name for name in vars(self.__import_theirs()) if not name.startswith("_")]
        except (Exception, SystemExit):
            if self.__ours_first:
                return []
            raise
