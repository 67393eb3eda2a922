"""The built-in agents. The registry, the help, the menus and the config all read this table."""

from tictactoe.agents.heuristic import HeuristicAgent
from tictactoe.agents.human import HumanAgent
from tictactoe.agents.kinds import AgentKind, Choice, Count, Values
from tictactoe.agents.ladder import BeginnerAgent, CasualAgent
from tictactoe.agents.minimax import Difficulty, MinimaxAgent
from tictactoe.agents.monte_carlo import DEFAULT_SIMULATIONS, MonteCarloRolloutAgent
from tictactoe.agents.names import HUMAN, PERFECT
from tictactoe.agents.random_agent import RandomAgent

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
