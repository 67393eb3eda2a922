"""Sharing the name `tictactoe` with a student's own `tictactoe.py` or `tictactoe/` package."""

import importlib
import pkgutil
import sys
from collections.abc import Callable
from pathlib import Path
from types import ModuleType

PACKAGE = "tictactoe"


class Namesake(ModuleType):
    """Stands in for both this package and theirs, so that an import finds a name in either.

    Args:
        folder: The student's package, or None if the student has a single file.
        ours_first: Whether a name that both have means ours. Their code is then not run until a
            name is missing from this package.
        run_theirs: Imports the student's single file.
    """

    def __init__(
        self,
        folder: Path | None,
        ours_first: bool,
        run_theirs: Callable[[], ModuleType] | None = None,
    ) -> None:
        super().__init__(PACKAGE)
        self.__ours = ours = sys.modules[PACKAGE]
        self.__ours_first = ours_first
        self.__run_theirs = run_theirs or (lambda: _run_package(folder))
        folders = [str(folder)] if folder and str(folder) not in ours.__path__ else []
        self.__their_modules = {module.name for module in pkgutil.iter_modules(folders)}
        self.__spec__ = ours.__spec__
        self.__path__ = [*ours.__path__, *folders] if ours_first else [*folders, *ours.__path__]

    def install(self) -> None:
        """Take this package's place in `sys.modules`, and make way for their modules."""
        sys.modules[PACKAGE] = self
        if not self.__ours_first:
            for name in list(sys.modules):
                package, *inner = name.split(".")
                if package == PACKAGE and inner and inner[0] in self.__their_modules:
                    del sys.modules[name]

    def __getattr__(self, name: str) -> object:
        if name == "__all__":
            return [*self.__ours.__all__, *self.__their_names()]
        if name.startswith("__") or (self.__ours_first and hasattr(self.__ours, name)):
            return getattr(self.__ours, name)
        theirs = self.__run_theirs()
        if hasattr(theirs, name):
            return getattr(theirs, name)
        if name in self.__their_modules:
            return importlib.import_module(f"{PACKAGE}.{name}")
        return getattr(self.__ours, name)

    def __their_names(self) -> list[str]:
        """Return their names for `import *`. A bot written for this package can do without them."""
        try:
            return [name for name in vars(self.__run_theirs()) if not name.startswith("_")]
        except (Exception, SystemExit):
            if self.__ours_first:
                return []
            raise


def _run_package(folder: Path | None) -> ModuleType:
    """Run the `__init__.py` of a student's package, if it has one, and return its variables."""
    name = f"{PACKAGE}.__init__"
    if name not in sys.modules:
        module = sys.modules[name] = ModuleType(name)
        module.__package__ = PACKAGE
        if folder and (file := folder / "__init__.py").is_file():
            module.__file__ = str(file)
            exec(compile(file.read_bytes(), file, "exec"), vars(module))
    return sys.modules[name]
