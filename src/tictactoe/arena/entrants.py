"""Who takes part: from what the user gave to an agent that is ready to be asked."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, field, replace
from functools import partial
from random import Random
from time import perf_counter

from tictactoe.agents import Agent, AgentError, AgentRegistry
from tictactoe.agents.names import HUMAN
from tictactoe.arena.observer import Observer, Stopwatch
from tictactoe.arena.short_names import numbered_apart, short_labels
from tictactoe.bots import Adapter, Bot
from tictactoe.bots.adapter import name_of


@dataclass(frozen=True)
class Entrant:
    """An agent's label in reports, and its resolved name.

    One that exists only in this process has `provide`, which gives its class, object or function.
    """

    label: str
    name: str
    provide: Callable[[Random], object] | None = field(default=None, compare=False)


def enter(
    agents: Sequence[object], registry: AgentRegistry, *, as_typed: bool = True
) -> list[Entrant]:
    """An entrant for each name, class, object or function. A bad one fails when it is opened.

    Bots in several folders get short labels. With `as_typed`, that is only for a bare `bot.py`, and
    other names keep their spelling; without it, they are labelled by their resolved names.
    """
    unlabelled = [
        each for each in agents if isinstance(each, str) and not registry.split_label(each)[0]
    ]
    short = short_labels(
        [each for each in unlabelled if each.lower().endswith(".py") or not as_typed]
    )
    entrants = []
    for agent in agents:
        if isinstance(agent, str):
            label, typed = registry.split_label(agent)
            entrant = _by_name(typed, registry)
            usual = typed if as_typed else entrant.name
            entrants.append(replace(entrant, label=label or short.get(typed, usual)))
        else:
            entrants.append(Entrant(name_of(agent), name_of(agent), partial(_itself, agent)))
    labels = numbered_apart([entrant.label for entrant in entrants])
    return [replace(each, label=label) for each, label in zip(entrants, labels, strict=True)]


def _by_name(typed: str, registry: AgentRegistry) -> Entrant:
    name = typed
    with suppress(AgentError):
        name = registry.resolve(typed)
    is_registered = name in registry.names() and name not in AgentRegistry().names()
    return Entrant(typed, name, partial(registry.create, name) if is_registered else None)


def _itself(agent: object, _rng: Random) -> object:
    return agent


@contextmanager
def open_agent(
    entrant: Entrant, rng: Random, move_timeout: float | None, observer: Observer
) -> Iterator[Agent]:
    """Build an entrant's agent. A bot is loaded when it is first asked, and ends with the block."""
    registry = AgentRegistry()
    if entrant.provide:
        yield Adapter(entrant.provide(rng), rng)
    elif registry.is_bot(entrant.name):
        on_print = partial(observer.printed, entrant.label)
        with closing(Bot(entrant.name, rng, on_print=on_print, lazy=True)) as bot:
            bot.move_timeout = move_timeout
            yield bot
    elif entrant.name == HUMAN:
        raise AgentError("human cannot play unattended. To play yourself, use: tictactoe play")
    else:
        yield registry.create(entrant.name, rng)


def load_error(entrant: Entrant, observer: Observer) -> str:
    """Why an entrant cannot play, or ""."""
    stopwatch = Stopwatch(observer)
    stopwatch.waiting_for = entrant.label, perf_counter()
    try:
        with stopwatch.running(), open_agent(entrant, Random(0), None, observer) as agent:
            if isinstance(agent, Bot | Adapter):
                agent.load()
    except AgentError as error:
        return str(error)
    return ""
