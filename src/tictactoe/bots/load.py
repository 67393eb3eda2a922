"""Importing a user's file, folder or module, and finding the agent in it."""

import importlib
import importlib.util
import inspect
import os
import re
import sys
from collections.abc import Iterator
from importlib.machinery import SourceFileLoader
from pathlib import Path
from types import ModuleType

from tictactoe.bots.names import BotName
from tictactoe.bots.namesake import PACKAGE, Namesake
from tictactoe.errors import AgentError, did_you_mean

# The lines that define an agent, in the order that `_only_agent` prefers them.
_AGENT_DEFINITIONS = (r"^\s*def\s+choose_move\b", r"^def\s+minimax\b")
_NO_AGENT = "no function called choose_move or minimax, and no class with a method choose_move"


def load_agent(name: BotName) -> object:
    """Return the class, function or object that `name` points to. This runs the user's code."""
    module = _import_file(_find_file(name)) if name.is_path else _import_module(name.source)
    attribute = name.attribute or _only_agent(module, name.source)
    if not hasattr(module, attribute):
        known = [key for key, each in vars(module).items() if callable(each)]
        advice = did_you_mean(attribute, known)
        raise AgentError(f"{name.source} has no class or function {attribute}.{advice}")
    return getattr(module, attribute)


def _find_file(name: BotName) -> Path:
    """Return the file that `name` gives or, for a folder, its one file that defines an agent.

    A folder's files are read and not run, since one of them may start a game when it is imported.
    """
    path = Path(name.source).expanduser().resolve()
    if name.is_file and path.is_file():
        return path
    if not path.is_dir():
        raise AgentError(f"there is no {'file' if name.is_file else 'folder'} {name.source}")
    texts = {file: file.read_text("utf-8-sig", "replace") for file in _python_files(path)}
    named = rf"^((def|class)\s+{name.attribute}\b|{name.attribute}\s*=)"
    for definition in [named] if name.attribute else _AGENT_DEFINITIONS:
        found = [file for file, text in texts.items() if re.search(definition, text, re.MULTILINE)]
        if len(found) > 1:
            listed = " or ".join(file.relative_to(path).as_posix() for file in sorted(found)[:5])
            raise AgentError(f"it has more than one agent; name one file: {listed}")
        if found:
            return found[0]
    if not texts:
        raise AgentError("it has no Python file")
    if name.attribute:
        raise AgentError(f"its files have no {name.attribute}")
    example = f"{name.source.rstrip('/')}/:best_move"
    raise AgentError(f"its files have {_NO_AGENT}; name any other function, as in {example}")


def _python_files(folder: Path) -> Iterator[Path]:
    """Yield the Python files under `folder`, except hidden ones and a virtual environment's."""
    for parent, subfolders, files in os.walk(folder):
        if "pyvenv.cfg" in files:
            subfolders.clear()
        subfolders[:] = [each for each in subfolders if not each.startswith(".")]
        for file in files:
            if file.lower().endswith(".py") and not file.startswith("."):
                yield Path(parent, file)


def _import_module(name: str) -> ModuleType:
    sys.path.insert(0, str(Path.cwd()))
    if (Path.cwd() / PACKAGE).is_dir():
        Namesake(Path.cwd() / PACKAGE, ours_first=not name.startswith(f"{PACKAGE}.")).install()
    return importlib.import_module(name)


def _import_file(path: Path) -> ModuleType:
    """Import a bot's file so that it can import what is beside it, even under our own name."""
    folder = path.parent
    sys.path.insert(0, str(folder))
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
    """Return the name of a file's one agent. An imported class counts only if there is no other."""
    names = vars(module)
    classes = {
        value: key
        for key, value in reversed(names.items())  # So that an alias loses to the first name.
        if inspect.isclass(value)
        and hasattr(value, "choose_move")
        and not value.__module__.startswith(f"{PACKAGE}.agents")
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
    raise AgentError(f"it has {_NO_AGENT}; name any other function, as in {source}:best_move")
