"""The table of built-in agents, and the registry that builds an agent from its name."""

from collections.abc import Callable, Mapping
from functools import partial
from random import Random

from tictactoe.agents.human import HumanAgent
from tictactoe.agents.levels import BeginnerAgent, CasualAgent, ShortSightedAgent
from tictactoe.agents.minimax import Difficulty, MinimaxAgent
from tictactoe.agents.monte_carlo import DEFAULT_SIMULATIONS, MonteCarloRolloutAgent
from tictactoe.agents.names import HUMAN, PERFECT, AgentKind, Choice, Count, Values, split_name
from tictactoe.agents.protocol import Agent, ensure_rng
from tictactoe.agents.simple import HeuristicAgent, RandomAgent
from tictactoe.bots.bot import Bot
from tictactoe.bots.forms import UNFIXED, FixedForm
from tictactoe.bots.names import parse_bot, split_label
from tictactoe.bots.prints import Echo
from tictactoe.engine import Rules
from tictactoe.errors import AgentError, did_you_mean

_DIFFICULTIES = {
    Difficulty.EASY.value: "its best move, but random 40% of the time",
    Difficulty.MEDIUM.value: "looks two moves ahead; a fork beats it",
    Difficulty.HARD.value: "the strongest; perfect on small boards",
}


def _depth_or_difficulty(values: Values) -> Values:
    """Drop medium or hard when a depth is given, since each of them only sets a depth."""
    if values["depth"] and values["difficulty"] != Difficulty.EASY:
        return {"depth": values["depth"]}
    return values


# To add an agent, add `AgentKind(name, summary, YourAgent)` here. The registry builds it by calling
# `YourAgent(rng=...)`, with a `random.Random` for all its random choices.
# The help, the menus and the config all read this table. The levels come first, weakest first.
AGENTS = (
    AgentKind(HUMAN, "a person at this keyboard", lambda rng: HumanAgent()),
    AgentKind("beginner", "takes a win, and otherwise plays at random", BeginnerAgent),
    AgentKind("casual", "wins, blocks, and plays well more often than not", CasualAgent),
    AgentKind(
        "club",
        "sees a fork coming, but not a longer combination",
        partial(ShortSightedAgent, sight=4, sharpness=2),
    ),
    AgentKind(
        "expert",
        "sees a move further than club, and picks better cells",
        partial(ShortSightedAgent, sight=6, sharpness=6),
    ),
    AgentKind(
        "impossible",
        f"the strongest; perfect on small boards ({PERFECT})",
        MinimaxAgent,
        same_as=PERFECT,
    ),
    AgentKind("random", "any empty cell", RandomAgent),
    AgentKind("heuristic", "wins, blocks, then centre, corner, edge", HeuristicAgent),
    AgentKind(
        "minimax",
        "searches the game",
        MinimaxAgent,
        (Choice("difficulty", _DIFFICULTIES, default=Difficulty.HARD), Count("depth")),
        simplify=_depth_or_difficulty,
    ),
    AgentKind(
        "mcts",
        "judges each move by random games",
        MonteCarloRolloutAgent,
        (Count("simulations", DEFAULT_SIMULATIONS),),
    ),
)

AgentFactory = Callable[[Random], Agent]


class AgentRegistry:
    """Builds any agent from its name.

    `settings` has the options for a name that gives none, by their keys in the config.

    >>> registry = AgentRegistry(settings={"minimax.difficulty": "easy"})
    >>> registry.resolve("minimax"), registry.resolve("Impossible")
    ('minimax:easy', 'minimax:hard')
    """

    def __init__(self, *, settings: Values | None = None, bot_form: FixedForm = UNFIXED) -> None:
        self.bot_form = bot_form
        self._kinds = {kind.name: kind for kind in AGENTS}
        self._settings = settings or {}

    def register(self, name: str, factory: AgentFactory) -> None:
        """Add an agent. `factory` is given the `Random` that the agent must draw from."""
        if name.lower() in self._kinds:
            raise AgentError(f"There is already an agent called {name!r}.")
        self._kinds[name.lower()] = AgentKind(name.lower(), "", lambda rng: factory(rng))

    def names(self) -> list[str]:
        """Return the name of every kind of agent, built in or registered."""
        return list(self._kinds)

    def opponents(self) -> Mapping[str, str]:
        """Return each computer opponent's name and summary, for menus.

        An agent with difficulties is listed once for each. Of two names for the same agent, only
        the first is listed.
        """
        listed: dict[str, tuple[str, str]] = {}
        for kind in self._kinds.values():
            variants = [
                (f"{kind.name}:{word}", summary)
                for option in kind.options
                if isinstance(option, Choice)
                for word, summary in option.summaries.items()
            ]
            for name, summary in variants or [(kind.name, kind.summary)]:
                listed.setdefault(self.resolve(name), (name, summary))
        del listed[HUMAN]
        return dict(listed.values())

    def is_bot(self, name: str) -> bool:
        """Tell whether `name` is a user's own bot, so that creating it runs their code."""
        _, name = self.split_label(name)
        return split_name(name)[0] not in self._kinds and parse_bot(name) is not None

    def resolve(self, name: str) -> str:
        """Return the resolved name: `name` with its options spelt out, as in `minimax:hard`.

        Saves keep names in this form. Resolving the name of a user's bot does not run its code.
        """
        _, name = self.split_label(name)
        if self.is_bot(name):
            return name
        kind, values = self._read(name)
        return kind.write(values)

    def create(self, name: str, rng: Random | None = None) -> Agent:
        """Build a new agent that draws all its randomness from `rng`."""
        rng = ensure_rng(rng)
        if self.is_bot(name):
            bot = self.create_bot(name, rng)
            bot.load(Rules())
            return bot
        kind, values = self._read(self.resolve(name))
        return kind.build(rng=rng, **values)

    def create_bot(self, name: str, rng: Random, show_prints: bool = True) -> Bot:
        """Return the user's bot called `name`. If `show_prints`, what it prints goes to stderr."""
        label, name = self.split_label(name)
        on_print = partial(Echo().show, label or name) if show_prints else lambda _line: None
        return Bot(name, rng, self.bot_form, on_print)

    def split_label(self, name: str) -> tuple[str, str]:
        """Split `Hal=minimax` into the label to show, `Hal`, and the agent's name, `minimax`.

        The label is "" if there is none, or if the `=` is part of a registered agent's own name.
        """
        return ("", name) if name.strip().lower() in self._kinds else split_label(name)

    def _read(self, name: str) -> tuple[AgentKind, Values]:
        """Return the kind of agent that `name` gives, and the value of each of its options."""
        word, options = split_name(name)
        if word not in self._kinds:
            raise AgentError(self._explain_unknown(name, word))
        kind = self._kinds[word]
        if options:
            return kind, kind.read(options)
        defaults = kind.defaults.items()
        return kind, {key: self._settings.get(f"{word}.{key}", usual) for key, usual in defaults}

    def _explain_unknown(self, name: str, word: str) -> str:
        if ".py:" in name:
            return f"{name!r} is not of the form bot.py, bot.py:Name or bot.py:Name:key=value,..."
        advice = did_you_mean(word, self._kinds) or (
            f" Choose from {', '.join(self._kinds)}, or give your own as bot.py."
        )
        return f"There is no agent called {name!r}.{advice}"
