"""Who beats whom. Each cell is what `tictactoe tournament --seed 1` gives for that pairing."""

import os

from tictactoe import Outcome, Rules
from tictactoe.agents import AgentRegistry
from tictactoe.arena.entrants import Entrant
from tictactoe.arena.referee import Conditions
from tictactoe.arena.results import TournamentResult
from tictactoe.arena.tournament import play_tournament

AGENTS = (
    "random",
    "beginner",
    "minimax:easy",
    "minimax:medium",
    "casual",
    "heuristic",
    "mcts",
    "minimax",
)
LARGER = [*(Rules(size, k) for size, k in ((4, 3), (4, 4), (5, 4), (6, 4), (7, 5)))]
GAMES_3X3, GAMES_A_SEAT = 1000, 20


def print_tables() -> None:
    print(f"\n### 3x3: X wins / draws / O wins in {GAMES_3X3:,} games\n")
    _print_row(["X \\ O", *AGENTS], heading=True)
    for x in AGENTS:
        result = _play([(x, o) for o in AGENTS], GAMES_3X3, Rules())
        order = (Outcome.X_WINS, Outcome.DRAW, Outcome.O_WINS)
        _print_row(
            [x, *("/".join(str(p.outcomes[each]) for each in order) for p in result.pairings)]
        )

    print(f"\n### Larger boards: minimax's wins / draws / losses, {GAMES_A_SEAT} games a seat\n")
    _print_row(["Board", "v heuristic", "v mcts"], heading=True)
    for rules in LARGER:
        cells = []
        for rival in ("heuristic", "mcts"):
            result = _play([("minimax", rival), (rival, "minimax")], GAMES_A_SEAT, rules)
            ours = result.standing(result.pairings[0].x)
            cells.append(f"{ours.wins}/{ours.draws}/{ours.losses}")
        _print_row([str(rules), *cells])


def _play(pairings: list[tuple[str, str]], games: int, rules: Rules) -> TournamentResult:
    resolve = AgentRegistry().resolve
    entrants = [(Entrant(x, resolve(x)), Entrant(o, resolve(o))) for x, o in pairings]
    return play_tournament(entrants, games, Conditions(rules, seed=1), jobs=os.cpu_count() or 1)


def _print_row(cells: list[str], heading: bool = False) -> None:
    print("|", " | ".join(cells), "|", flush=True)
    if heading:
        print("|---" * len(cells) + "|")
