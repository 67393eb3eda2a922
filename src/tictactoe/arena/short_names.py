"""Short, distinct names for agents in reports."""

from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import PurePath

from tictactoe.bots.names import parse_bot


def short_labels(names: Sequence[str]) -> dict[str, str]:
    """For bots in files: the part of each path that tells it from the others.

    Files of one name, as a class hands in, go by their folders, whatever else is listed with them.

    >>> list(short_labels(["class/ann/src/bot.py", "class/bo/src/bot.py", "my/best.py"]).values())
    ['ann', 'bo', 'my/best.py']
    >>> list(short_labels(["class/ann.py", "class/bo.py:Bot"]).values())
    ['ann.py', 'bo.py:Bot']
    """
    folders, files = {}, {}
    for name in names:
        if (bot := parse_bot(name)) and bot.is_file:
            path = PurePath(bot.source)
            folders[name], files[name] = path.parent.parts, path.name + name[len(bot.source) :]
    usual_file, copies = Counter(files.values()).most_common(1)[0] if files else ("", 0)
    alike = {name: folders[name] for name in files if files[name] == usual_file and copies > 1}
    others = {name: folders[name] for name in files if name not in alike}
    labels = {name: folder or usual_file for name, folder in _telling_parts(alike).items()}
    for name, folder in _telling_parts(others).items():
        labels[name] = f"{folder}/{files[name]}".lstrip("/")
    return labels if len(labels) > 1 else {}


def _telling_parts(folders: Mapping[str, tuple[str, ...]]) -> dict[str, str]:
    """Each folder without the start and the end that they all share. One alone keeps its last."""
    nested = [parts for parts in folders.values() if parts]
    if len(nested) < 2:
        return {name: "/".join(parts[-1:]) for name, parts in folders.items()}
    start = _shared_length(nested)
    end = _shared_length([parts[start:][::-1] for parts in nested])
    return {name: "/".join(parts[start : len(parts) - end]) for name, parts in folders.items()}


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
