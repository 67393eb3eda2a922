"""The built-in agents. The registry, the help, the menus and the config all read this table."""

from collections.abc import Callable, Mapping
from random import Random

from tictactoe.agents import names
from tictactoe.agents.bot import Bot
from tictactoe.agents.human import HumanAgent
from tictactoe.agents.levels import BeginnerAgent, CasualAgent
from tictactoe.agents.minimax import Difficulty, MinimaxAgent
from tictactoe.agents.monte_carlo import DEFAULT_SIMULATIONS, MonteCarloRolloutAgent
from tictactoe.agents.names import HUMAN, PERFECT, AgentKind, Choice, Count, Values
from tictactoe.agents.protocol import Agent, AgentError, ensure_rng
from tictactoe.agents.simple import HeuristicAgent, RandomAgent
from tictactoe.errors import did_you_mean

_DIFFICULTIES = {
    Difficulty.EASY.value: "perfect, but random 40% of the time",
    Difficulty.MEDIUM.value: "looks two moves ahead; a fork beats it",
    Difficulty.HARD.value: "perfect play",
}


def _depth_or_difficulty(values: Values) -> Values:
    """Medium and hard are only depths, so a depth replaces them."""
    if values["depth"] and values["difficulty"] != Difficulty.EASY:
        return {"depth": values["depth"]}
    return values


# In the order of the menu, which leads with the three levels.
AGENTS = (
    AgentKind(HUMAN, "a person at this keyboard", lambda rng: HumanAgent()),
    AgentKind("beginner", "takes a win, and otherwise plays at random", BeginnerAgent),
    AgentKind("casual", "wins, blocks, and plays well more often than not", CasualAgent),
    AgentKind("impossible", f"perfect play ({PERFECT})", MinimaxAgent, same_as=PERFECT),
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
    """Builds any agent from its name. The arguments say what a name with no options means.

    `settings` can say it for any agent, by the config's keys, such as `mcts.simulations`.

    >>> registry = AgentRegistry(difficulty=Difficulty.EASY)
    >>> registry.resolve("minimax"), registry.resolve("Impossible")
    ('minimax:easy', 'minimax:hard')
    """

    def __init__(
        self,
        difficulty: Difficulty = Difficulty.HARD,
        depth: int | None = None,
        simulations: int = DEFAULT_SIMULATIONS,
        *,
        settings: Values | None = None,
    ) -> None:
        self._kinds = {kind.name: kind for kind in AGENTS}
        self._settings: Values = {
            "minimax.difficulty": difficulty,
            "minimax.depth": depth,
            "mcts.simulations": simulations,
            **(settings or {}),
        }

    def register(self, name: str, factory: AgentFactory) -> None:
        """Add an agent. `factory` is given the `Random` that the agent must draw from."""
        if name.lower() in self._kinds:
            raise AgentError(f"There is already an agent called {name!r}.")
        self._kinds[name.lower()] = AgentKind(name.lower(), "", lambda rng: factory(rng))

    def names(self) -> list[str]:
        """Every name that `create` takes without options."""
        return list(self._kinds)

    def opponents(self) -> Mapping[str, str]:
        """Each distinct computer agent, with its summary. Every choice of an option is one."""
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
        del listed[names.HUMAN]
        return dict(listed.values())

    def is_bot(self, name: str) -> bool:
        """Does this name a file or a module of the user's, so that creating it runs their code?"""
        _, name = names.split_label(name)
        return names.split_name(name)[0] not in self._kinds and names.parse_bot(name) is not None

    def resolve(self, name: str) -> str:
        """The name with every setting spelt out, as saves and records keep it. Runs no bot."""
        _, name = names.split_label(name)
        if self.is_bot(name):
            return name
        kind, values = self._read(name)
        return kind.write(values)

    def create(self, name: str, rng: Random | None = None) -> Agent:
        """A new agent that draws all its randomness from `rng`."""
        rng = ensure_rng(rng)
        if self.is_bot(name):
            return Bot(name, rng)
        kind, values = self._read(self.resolve(name))
        return kind.build(rng=rng, **values)

    def _read(self, name: str) -> tuple[AgentKind, Values]:
        word, options = names.split_name(name)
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
