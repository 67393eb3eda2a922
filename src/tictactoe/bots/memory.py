"""Reusing a bot's first move of a game, where asking again could not give another result.

An audit plays some 800 games, and plain minimax takes seconds over the first move of each. A call
can be skipped only if its whole effect is known. So this module takes a fingerprint of the bot's
memory: every variable that its code can reach. If the seed, the position and that memory are as
they were before, the bot would do what it did before. Its move is then repeated, along with its
changes to plain variables and to the random generators.

A bot that changes anything else, or whose memory cannot be read, is asked every time.
"""

import inspect
import io
import pickle
import sys
from collections import ChainMap
from collections.abc import Callable, Iterator, Mapping
from random import Random
from types import CodeType, FunctionType, MethodType, ModuleType
from typing import Any, NamedTuple

from tictactoe.bots.faults import PACKAGE_FOLDER
from tictactoe.bots.seeding import snapshot_generators
from tictactoe.engine import GameState, Position

# A bot with more memory than this has a table of answers, and is quick to ask.
_MOST_FINGERPRINT_BYTES = 64_000

_Variables = dict[str, Any]


class _FirstMove(NamedTuple):
    """All that one call of a bot did. `assigned` has the variables set in each namespace."""

    move: Position
    assigned: list[_Variables]
    restore_generators: Callable[[], None]


class FirstMoves:
    """The first moves that one bot has made in games with one seed."""

    def __init__(self) -> None:
        self._known: dict[tuple[GameState, bytes], _FirstMove] = {}

    def choose(
        self, state: GameState, think: Callable[[], Position], method: object, rng: Random
    ) -> Position:
        """Do what `think` would do, and call it only if that is not known.

        `method` is the bot's function or bound method, from which its memory is reached. `rng` is
        the generator that the bot may have been given.
        """
        if (memory := _fingerprint(method)) is None:
            return think()
        namespaces = _namespaces(method)
        if known := self._known.get((state, memory)):
            _repeat(known, namespaces)
            return known.move

        before, rewind_generators = [dict(each) for each in namespaces], snapshot_generators(rng)
        move = think()
        assigned = [_assigned(old, new) for old, new in zip(before, namespaces, strict=True)]
        if all(_is_plain(value) for each in assigned for value in each.values()):
            done = _FirstMove(move, assigned, snapshot_generators(rng))
            # Undo those changes. If the memory is then as it was, there were no others.
            rewind_generators()
            for old, namespace, names in zip(before, namespaces, assigned, strict=True):
                for name in names:
                    if name in old:
                        namespace[name] = old[name]
                    else:
                        del namespace[name]
            if _fingerprint(method) == memory:
                self._known[state, memory] = done
            _repeat(done, namespaces)
        return move


def _repeat(call: _FirstMove, namespaces: list[_Variables]) -> None:
    for namespace, assigned in zip(namespaces, call.assigned, strict=True):
        namespace.update(assigned)
    call.restore_generators()


def _namespaces(method: Any) -> list[_Variables]:
    """Return the attributes of the method's object, and the global variables of its module."""
    instance = method.__self__ if isinstance(method, MethodType) else None
    attributes = getattr(instance, "__dict__", {})
    module_variables = getattr(inspect.unwrap(method), "__globals__", {})
    return [each for each in (attributes, module_variables) if isinstance(each, dict)]


def _assigned(old: _Variables, new: _Variables) -> _Variables:
    return {name: value for name, value in new.items() if name not in old or old[name] is not value}


def _is_plain(value: object) -> bool:
    """Tell whether `value` can never change, so that two games can share it."""
    if isinstance(value, tuple):
        return all(map(_is_plain, value))
    return value is None or isinstance(value, int | float | str | Position)


def _fingerprint(method: object) -> bytes | None:
    """Return all that `method` can reach, as bytes. Return None if some of it cannot be read."""
    output = _LimitedOutput()
    try:
        _MemoryPickler(output).dump(method)
    except Exception:  # It is too large, or holds something such as a file or a process.
        return None
    return output.getvalue()


class _LimitedOutput(io.BytesIO):
    def write(self, data: Any) -> int:
        if self.tell() + len(data) > _MOST_FINGERPRINT_BYTES:
            raise OverflowError
        return super().write(data)


class _MemoryPickler(pickle.Pickler):
    """Pickles a function, a class or a module by its variables, where `pickle` gives its name."""

    def reducer_override(self, value: Any) -> Any:
        variables = _variables_of(value)
        return NotImplemented if variables is None else (list, (), None, iter(variables))


def _variables_of(value: Any) -> list[object] | None:
    """Return the values that a piece of code holds or names. Return None for plain data."""
    match value:
        case MethodType():
            return [value.__func__, value.__self__]
        case FunctionType():
            closure = [cell.cell_contents for cell in value.__closure__ or ()]
            defaults = [value.__defaults__, value.__kwdefaults__]
            return [value.__qualname__, closure, defaults, vars(value), _globals_used(value)]
        case staticmethod() | classmethod():
            return [value.__func__]
        case property():
            return [value.fget]
        case ModuleType():
            return [value.__name__, None if _is_library(vars(value)) else _own(vars(value))]
        case type():
            is_library = _is_library(getattr(sys.modules.get(value.__module__), "__dict__", {}))
            return None if is_library else [value.__qualname__, value.__bases__, _own(vars(value))]
    if hasattr(value, "cache_info"):  # `functools.cache` has wrapped a function.
        return [value.__wrapped__, value.cache_info().misses]
    return None


def _globals_used(function: FunctionType) -> _Variables:
    """Return the global variables and the modules that a function's code mentions."""
    if _is_library(function.__globals__):
        return {}
    names, scope = list(_names_in(function.__code__)), ChainMap(function.__globals__, sys.modules)
    if "globals" in names:
        names += _own(function.__globals__)
    return {name: scope[name] for name in names if name in scope}


def _names_in(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _names_in(constant)


def _own(namespace: Mapping[str, Any]) -> _Variables:
    """Return the variables of a class or a module, without the ones that Python itself adds."""
    return {
        name: value
        for name, value in namespace.items()
        if isinstance(value, FunctionType) or not name.startswith(("__", "_abc_"))
    }


def _is_library(module_variables: Mapping[str, Any]) -> bool:
    """Tell whether a module keeps no notes for a bot: it is Python's, NumPy's or this package's."""
    package = module_variables.get("__name__", "").partition(".")[0]
    is_ours = str(module_variables.get("__file__")).startswith(PACKAGE_FOLDER)
    return is_ours or package in sys.stdlib_module_names or package == "numpy"
