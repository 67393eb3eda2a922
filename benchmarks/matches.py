"""Hard minimax on 9x9 with k=5, from level openings, against the first release and Rapfi."""

import io
import subprocess
import tarfile
import tempfile
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import AbstractContextManager
from functools import partial
from itertools import product
from pathlib import Path
from random import Random

from benchmarks import rivals
from benchmarks.measure import Row
from tictactoe import GameState, Player, Rules, make_move
from tictactoe.agents import Agent, MinimaxAgent
from tictactoe.engine.notation import parse_moves

FIRST_RELEASE = "d087913"
OPENINGS = Path(__file__).with_name("openings-9x9.txt").read_text().splitlines()

OpenRival = Callable[[], AbstractContextManager[Agent]]


def rows(rapfi: Path | None, seed: int) -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder:
        if source := unpack(FIRST_RELEASE, Path(folder)):
            rival = partial(rivals.release, source, str(seed))
            wins, draws, losses = _match(rival, [Player.X, Player.O], seed)
            share = (wins + draws / 2) / (wins + draws + losses)
            yield Row(
                f"{len(OPENINGS)} openings, both seats",
                f"{wins} won, {draws} drawn, {losses} lost: {share:.0%} of the points",
                f"commit {FIRST_RELEASE}",
            )
    if rapfi:
        wins, draws, losses = _match(partial(rivals.rapfi, rapfi.resolve()), [Player.O], seed)
        yield Row(
            f"{len(OPENINGS)} openings, as O",
            f"{wins} won, {draws} drawn, {losses} lost",
            f"Rapfi, {rivals.RAPFI_NODES:,} nodes a move",
        )


def play(open_rival: OpenRival, seed: int, opening: str, side: Player) -> GameState:
    """One game, with minimax on the given side."""
    state = parse_moves(opening, Rules(9, 5, early_draw=True))
    minimax = MinimaxAgent(rng=Random(f"{seed} {opening}"))
    with open_rival() as rival:
        while not state.is_over:
            agent = minimax if state.next_player is side else rival
            state = make_move(state, agent.choose_move(state))
    return state


def _match(open_rival: OpenRival, sides: list[Player], seed: int) -> tuple[int, int, int]:
    """Minimax's wins, draws and losses."""
    openings, seats = zip(*product(OPENINGS, sides), strict=True)
    with ProcessPoolExecutor() as pool:
        games = pool.map(partial(play, open_rival, seed), openings, seats)
        winners = [(game.outcome.winner, side) for game, side in zip(games, seats, strict=True)]
    wins = sum(winner is side for winner, side in winners)
    losses = sum(winner is side.opponent for winner, side in winners)
    return wins, len(winners) - wins - losses, losses


def unpack(commit: str, folder: Path) -> Path | None:
    """That commit's source, if this is a clone that has it."""
    command = ["git", "archive", commit, "src"]
    done = subprocess.run(command, cwd=Path(__file__).parents[1], capture_output=True, check=False)
    if done.returncode:
        return None
    with tarfile.open(fileobj=io.BytesIO(done.stdout)) as archive:
        archive.extractall(folder, filter="data")
    return folder / "src"
