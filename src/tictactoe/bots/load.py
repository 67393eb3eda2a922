"""Importing a user's file or module, and finding the agent in it."""

import importlib
import importlib.util
import inspect
import re
import sys
from importlib.machinery import SourceFileLoader
from pathlib import Path
from types import ModuleType

from tictactoe.bots.names import BotName
from tictactoe.bots.namesake import PACKAGE, Namesake
from tictactoe.errors import AgentError, did_you_mean


def load_agent(name: BotName) -> object:
    """The class, function or object that `name` points to. This runs the user's code."""
    if name.is_file:
        module = _import_file(name.source)
    else:
        sys.path.insert(0, str(Path.cwd()))
        module = importlib.import_module(name.source)
    attribute = name.attribute or _only_agent(module, name.source)
    if not hasattr(module, attribute):
        advice = did_you_mean(
            attribute, [key for key, each in vars(module).items() if callable(each)]
        )
        raise AgentError(f"{name.source} has no class or function {attribute}.{advice}")
    return getattr(module, attribute)


def _import_file(source: str) -> ModuleType:
    path = Path(source).expanduser().resolve()
    if not path.is_file():
        raise AgentError(f"there is no file {source}")
    sys.path.insert(0, str(path.parent))
    if (namesake := path.with_name(f"{PACKAGE}.py")).is_file():
        # Only code that was written for this package has a `choose_move`.
        ours_first = b"choose_move" in path.read_bytes()
        sys.modules[PACKAGE] = Namesake(sys.modules[PACKAGE], lambda: _run(namesake), ours_first)
    return _run(path)


def _run(path: Path) -> ModuleType:
    """Import a file once; under its own name, for its siblings, unless another module has that."""
    name = re.sub(r"\W", "_", path.stem)
    if name in sys.stdlib_module_names or name in (PACKAGE, "__main__"):
        name = f"bot_{name}"
    if name not in sys.modules:
        loader = SourceFileLoader(name, str(path))  # Or `BOT.PY` would not be taken for source.
        spec = importlib.util.spec_from_file_location(name, path, loader=loader)
        assert spec is not None
        sys.modules[name] = importlib.util.module_from_spec(spec)
        loader.exec_module(sys.modules[name])
    return sys.modules[name]


def _only_agent(module: ModuleType, source: str) -> str:
    """The name of a file's one agent. Helpers and imports count only if there is nothing else."""
    names = vars(module)
    classes = {
        value: key
        for key, value in reversed(names.items())  # So that an alias loses to the first name.
        if inspect.isclass(value)
        and hasattr(value, "choose_move")
        and not value.__module__.startswith(f"{PACKAGE}.")
    }
    leaves = [each for each in classes if not classes.keys() & each.__subclasses__()]
    defined = [classes[each] for each in leaves if each.__module__ == module.__name__]
    imported = [classes[each] for each in leaves]
    for candidates in ([*defined, "choose_move"], ["minimax"], imported):
        found = [key for key in candidates if callable(names.get(key))]
        if len(found) > 1:
            choices = " or ".join(f"{source}:{each}" for each in sorted(found))
            raise AgentError(f"it has more than one agent; name one, as in {choices}")
        if found:
            return found[0]
    raise AgentError(
        "it has no function called choose_move or minimax, and no class with a method "
        f"choose_move; name any other function, as in {source}:best_move"
    )
