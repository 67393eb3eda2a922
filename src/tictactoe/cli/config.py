"""Reading `config.toml`: the keys that it may hold, and the values that each allows."""

import tomllib
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from tictactoe.agents import AgentError, AgentRegistry
from tictactoe.agents.names import LARGEST_COUNT, Choice, Count
from tictactoe.agents.registry import AGENTS
from tictactoe.cli.arguments import INPUT_MODES
from tictactoe.engine import GameError
from tictactoe.engine.rules import MAX_SIZE, MIN_SIZE
from tictactoe.errors import StorageError, did_you_mean
from tictactoe.fields import Fields, FormatError
from tictactoe.rendering.renderers import RENDERERS
from tictactoe.rendering.schemes import SCHEMES
from tictactoe.user_files import read_text

# A function that returns the checked value of a key.
_Reader = Callable[[Fields, str], Any]


def _choice(options: Iterable[str]) -> _Reader:
    return lambda fields, key: fields.choice(key, options)


def _integer(least: int, most: int) -> _Reader:
    return lambda fields, key: fields.integer(key, least, most)


def _option(option: Choice | Count) -> _Reader:
    """Return the reader for one of an agent's options, such as minimax's depth."""
    return _choice(option.summaries) if isinstance(option, Choice) else _integer(1, LARGEST_COUNT)


def _agent(fields: Fields, key: str) -> str:
    """Return the value of `key`, which must name an agent."""
    try:
        AgentRegistry().resolve(name := fields.text(key))
    except AgentError as error:
        raise FormatError(f"{key} must name an agent. {error}") from None
    return name


_KEYS: dict[str, _Reader] = {
    "size": _integer(MIN_SIZE, MAX_SIZE),
    "k": _integer(MIN_SIZE, MAX_SIZE),
    "misere": Fields.boolean,
    "early_draw": Fields.boolean,
    "renderer": _choice(RENDERERS),
    "colors": _choice(SCHEMES),
    "ascii": Fields.boolean,
    "input_mode": _choice(INPUT_MODES),
    "x": _agent,
    "o": _agent,
    **{f"{kind.name}.{each.key}": _option(each) for kind in AGENTS for each in kind.options},
}
_TABLES = [kind.name for kind in AGENTS if kind.options]


def read_config(path: Path, warn: Callable[[str], None]) -> dict[str, Any]:
    """Return the settings in a config file, under keys such as `size` and `minimax.depth`.

    An unknown key is reported to `warn` and ignored. A wrong value raises `StorageError`.
    """
    text = read_text(path)
    try:
        return _check_settings(Fields(_parse_toml(text)), lambda note: warn(f"{path}: {note}"))
    except GameError as error:
        raise StorageError(f"{path}: {error}") from None


def _check_settings(top: Fields, warn: Callable[[str], None]) -> dict[str, Any]:
    """Return the checked value of every known key, at the `top` of the file or in a table."""
    places = [(top, "", key) for key in top.names() if key not in _TABLES]
    for name in _TABLES:
        if name in top:
            table = top.section(name)
            places += [(table, f"{name}.", key) for key in table.names()]
    config = {}
    for fields, prefix, key in places:
        if reader := _KEYS.get(prefix + key):
            config[prefix + key] = reader(fields, key)
        else:
            warn(f"unknown key {(prefix + key)[:40]!r} is ignored.{_key_advice(prefix, key)}")
    if config.get("k", MIN_SIZE) > config.get("size", MAX_SIZE):
        raise FormatError(
            f"k must be from {MIN_SIZE} to the size, {config['size']}, not {config['k']}."
        )
    return config


def _parse_toml(text: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:  # The second comes from very deep nesting.
        raise FormatError(f"it is not valid TOML: {str(error)[:200]}.") from None


def _key_advice(prefix: str, key: str) -> str:
    """Say where an unknown key belongs, or which key was meant. `prefix` names its table."""
    if prefix and key in _KEYS:
        return f" Move it above [{prefix[:-1]}]."
    if misplaced := [dotted for dotted in _KEYS if dotted.endswith(f".{key}")]:
        return f" Move it under [{misplaced[0].partition('.')[0]}]."
    return did_you_mean((prefix + key)[:40], [*_KEYS, *_TABLES])
