"""Importing a user's file or module, and taking the agent from it."""

import importlib
import importlib.util
import pkgutil
import sys
from importlib.machinery import SourceFileLoader
from pathlib import Path
from types import ModuleType

from tictactoe.bots.names import BotName
from tictactoe.bots.namesake import PACKAGE, Namesake
from tictactoe.errors import AgentError, did_you_mean


def import_source(name: BotName) -> ModuleType:
    """Import the file or the module that `name` points to. This runs the user's code."""
    if name.is_path:
        return _import_file(Path(name.source).expanduser().resolve())
    sys.path.insert(0, str(Path.cwd()))
    if (theirs := Path.cwd() / PACKAGE).is_dir():
        Namesake(theirs, ours_first=not name.source.startswith(f"{PACKAGE}.")).install()
    return importlib.import_module(name.source)


def find_agent(module: ModuleType, name: BotName) -> object:
    if not hasattr(module, name.attribute):
        known = [key for key, each in vars(module).items() if callable(each)]
        advice = did_you_mean(name.attribute, known)
        raise AgentError(f"{name.source} has no class or function {name.attribute}.{advice}")
    return getattr(module, name.attribute)


def _import_file(path: Path) -> ModuleType:
    """Import a bot's file so that it can import what is beside it, even under our own name."""
    folder = path.parent
    sys.path.insert(0, str(folder))
    # As under `python bot.py`, its own queue.py comes before Python's, which this process has
    # imported. Only `random` is kept, since the seed depends on it.
    for module in pkgutil.iter_modules([str(folder)]):
        if module.name in sys.stdlib_module_names and module.name not in ("random", path.stem):
            sys.modules.pop(module.name, None)
    # Only code that was written for this package has a `choose_move`.
    ours_first = b"choose_move" in path.read_bytes()
    if (file := folder / f"{PACKAGE}.py").is_file():
        Namesake(None, ours_first, run_theirs=lambda: _run(file)).install()
    elif (folder / PACKAGE).is_dir():
        Namesake(folder / PACKAGE, ours_first).install()
    elif folder.name == PACKAGE and (folder / "__init__.py").is_file():
        Namesake(folder, ours_first=False).install()
        return importlib.import_module(f"{PACKAGE}.{path.stem}")
    return _run(path)


def _run(path: Path) -> ModuleType:
    """Import a file once. It keeps its own name, for its siblings, unless that name is taken."""
    name = path.stem.replace(".", "_")  # A process pool imports it again by this name.
    if name in sys.stdlib_module_names or name in (PACKAGE, "__main__"):
        name = f"bot_{name}"
    if name not in sys.modules:
        loader = SourceFileLoader(name, str(path))  # Or `BOT.PY` would not be taken for source.
        spec = importlib.util.spec_from_file_location(name, path, loader=loader)
        assert spec is not None
        sys.modules[name] = importlib.util.module_from_spec(spec)
        loader.exec_module(sys.modules[name])
    return sys.modules[name]
