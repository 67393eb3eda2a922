"""Short, distinct names for agents in reports."""

from collections import Counter
from collections.abc import Sequence
from pathlib import PurePath

from tictactoe.agents.names import parse_bot


def short_labels(names: Sequence[str]) -> dict[str, str]:
    """For bots in files: the part of each path that tells it from the others.

    >>> list(short_labels(["class/ann/src/bot.py", "class/bo/src/bot.py"]).values())
    ['ann', 'bo']
    >>> list(short_labels(["class/ann.py", "class/bo.py:Bot"]).values())
    ['ann.py', 'bo.py:Bot']
    """
    folders, files = {}, {}
    for name in names:
        if (bot := parse_bot(name)) and bot.is_file:
            path = PurePath(bot.source)
            folders[name], files[name] = path.parent.parts, path.name + name[len(bot.source) :]
    nested = [parts for parts in folders.values() if parts]
    if len(nested) < 2:
        return {}
    start = _shared_length(nested)
    end = _shared_length([parts[start:][::-1] for parts in nested])
    telling = {name: "/".join(parts[start : len(parts) - end]) for name, parts in folders.items()}
    sharers = Counter(telling.values())
    return {
        name: folder if folder and sharers[folder] == 1 else f"{folder}/{files[name]}".lstrip("/")
        for name, folder in telling.items()
    }


def numbered_apart(labels: Sequence[str]) -> list[str]:
    """The labels, with a number after any that has come before.

    >>> numbered_apart(["Bot", "random", "Bot"])
    ['Bot', 'random', 'Bot#2']
    """
    distinct: list[str] = []
    for label in labels:
        candidate, number = label, 1
        while candidate in distinct:
            number += 1
            candidate = f"{label}#{number}"
        distinct.append(candidate)
    return distinct


def _shared_length(paths: Sequence[tuple[str, ...]]) -> int:
    """How many parts they all begin with."""
    differing = (n for n, parts in enumerate(zip(*paths, strict=False)) if len(set(parts)) > 1)
    return next(differing, min(map(len, paths)))
