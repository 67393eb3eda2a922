"""Who takes part: the agents as the user gave them, each with a short and distinct label."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import PurePath
from posixpath import join
from random import Random

from tictactoe.agents import AgentError, AgentRegistry
from tictactoe.bots.adapter import name_of
from tictactoe.bots.forms import UNFIXED, FixedForm, Shape
from tictactoe.bots.names import parse_bot
from tictactoe.bots.trial import Call


@dataclass(frozen=True)
class Entrant:
    """An agent that is entered in a tournament or an audit. It is built when it takes a `Seat`.

    Attributes:
        name: Its resolved name, as the history keeps it.
        provide: Returns its class, object or function, if it exists only in this process.
        call: How a user's own agent is called, once its trial has settled that.
    """

    label: str
    name: str
    provide: Callable[[Random], object] | None = field(default=None, compare=False)
    form: FixedForm = field(default=UNFIXED, compare=False)
    call: Call | None = field(default=None, compare=False)

    @property
    def is_users_own(self) -> bool:
        return self.provide is not None or AgentRegistry().is_bot(self.name)

    @property
    def called(self) -> str | None:
        """What is called and how, for a report, or None for a built-in agent."""
        return self.call and self.call.text

    @property
    def seed_name(self) -> str:
        """What stands for it when a game's seed is derived. No game may depend on a bot's path."""
        return "bot" if AgentRegistry().is_bot(self.name) else self.name


def enter(
    agents: Sequence[object], registry: AgentRegistry, form: FixedForm, *, as_typed: bool = True
) -> list[Entrant]:
    """Return an entrant for each name, class, object or function. A bad one fails when seated.

    Bots in several folders get short labels. With `as_typed`, only a bare path is shortened, and
    any other name is its own label. Without it, the other labels are the resolved names.
    """
    names = [each for each in agents if isinstance(each, str) and not registry.split_label(each)[0]]
    paths = {name: bot for name in names if registry.is_bot(name) and (bot := parse_bot(name))}
    short = short_labels(
        [name for name, bot in paths.items() if name == bot.source or not as_typed]
    )
    entrants = []
    for agent in agents:
        if isinstance(agent, str):
            label, typed = registry.split_label(agent)
            entrant = _by_name(typed, registry, form)
            usual = typed if as_typed else entrant.name
            entrants.append(replace(entrant, label=label or short.get(typed, usual)))
        else:
            name = name_of(agent)
            entrants.append(Entrant(name, name, partial(lambda own, _rng: own, agent), form))
    labels = _numbered_apart([entrant.label for entrant in entrants])
    return [replace(each, label=label) for each, label in zip(entrants, labels, strict=True)]


def _by_name(typed: str, registry: AgentRegistry, form: FixedForm) -> Entrant:
    name = typed
    with suppress(AgentError):
        name = registry.resolve(typed)
    if name in registry.names() and name not in AgentRegistry().names():
        return Entrant(typed, name, partial(registry.create, name), FixedForm(Shape.STATE))
    return Entrant(typed, name, form=form)


def short_labels(names: Sequence[str]) -> dict[str, str]:
    """Label each bot in a file or a folder by the part of its path that differs from the others.

    Files that share one name, as a class's submissions do, are labelled by their folders alone.

    >>> list(short_labels(["class/ann/src/bot.py", "class/bo/src/bot.py", "my/best.py"]).values())
    ['ann', 'bo', 'my/best.py']
    >>> list(short_labels(["class/ann.py", "class/bo.py:Bot"]).values())
    ['ann.py', 'bo.py:Bot']
    """
    folders, files = {}, {}
    for name in names:
        if (bot := parse_bot(name)) and bot.is_path:
            path = PurePath(bot.source)
            folders[name] = path.parent.parts if bot.is_file else path.parts
            files[name] = (path.name if bot.is_file else "") + name[len(bot.source) :]
    usual_file, copies = Counter(files.values()).most_common(1)[0] if files else ("", 0)
    alike = {name: folders[name] for name in files if files[name] == usual_file and copies > 1}
    others = {name: folders[name] for name in files if name not in alike}
    labels = {name: folder or usual_file for name, folder in _differing_parts(alike).items()}
    for name, folder in _differing_parts(others).items():
        labels[name] = f"{folder}/{files[name]}".strip("/")
    return {name: label or name for name, label in labels.items()} if len(labels) > 1 else {}


def _differing_parts(folders: Mapping[str, tuple[str, ...]]) -> dict[str, str]:
    """Cut from each folder the start and the end that all share. A lone one keeps its last part."""
    nested = [parts for parts in folders.values() if parts]
    if len(nested) < 2:
        return {name: "/".join(parts[-1:]) for name, parts in folders.items()}
    start = _shared_length(nested)
    end = _shared_length([parts[start:][::-1] for parts in nested])
    return {name: join("", *parts[start : len(parts) - end]) for name, parts in folders.items()}


def _shared_length(paths: Sequence[tuple[str, ...]]) -> int:
    """Return how many parts all the paths begin with."""
    differing = (n for n, parts in enumerate(zip(*paths, strict=False)) if len(set(parts)) > 1)
    return next(differing, min(map(len, paths)))


def _numbered_apart(labels: Sequence[str]) -> list[str]:
    """Return the labels, with a number after each repeat.

    >>> _numbered_apart(["Bot", "random", "Bot"])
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
