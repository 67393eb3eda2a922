"""Grading an agent in games from the empty board, and finding a game that beats it."""

from collections.abc import Mapping, Sequence
from functools import partial
from itertools import cycle, islice
from random import Random

from tictactoe.agents import MinimaxAgent
from tictactoe.arena.examiner import Examiner, WholeGame
from tictactoe.arena.grading import AnswerLog, Blunder
from tictactoe.arena.pursuit import Pursuit
from tictactoe.arena.referee import Mover, derived_seed
from tictactoe.bots.faults import ask
from tictactoe.engine import Board, GameState, Player, Position, abandon, make_move
from tictactoe.search import is_exact

MOST_GAMES_IN_PURSUIT = 10_000
_MOST_BLUNDERS_PURSUED = 5
_GAMES_AGAINST_SOLVER, _SLOW_GAMES_AGAINST_SOLVER = 10, 2


class WholeGames:
    """The games that one agent plays in an audit. A bot gets a new process for each side.

    Attributes:
        log: Its answers in these games.
        probes: Its answers to the further questions that a pursuit has asked.
        defeats: Its shortest defeat as each side that has been beaten.
        is_live: Whether the agent is asked for every move. Otherwise its answers are recalled.
    """

    def __init__(
        self, examiner: Examiner, sides: Sequence[Player], seed: int, is_live: bool
    ) -> None:
        self.log = AnswerLog()
        self.probes = AnswerLog()
        self.defeats: dict[Player, WholeGame] = {}
        self.is_live = is_live
        self._examiner = examiner
        self._sides = sides
        self._seed = seed

    def against_every_reply(self, seeds: Sequence[int]) -> None:
        """Play every line that an opponent could choose, once for each seed until a side is beaten.

        A round's games share their seed, so that even an agent that varies has one tree of lines.
        """
        for number, seed in enumerate(seeds):
            for side in self._sides:
                if number == 0 or side not in self.defeats:
                    self._start_afresh()
                    self._every_line(side, seed)

    def as_first_games(self, seed: int) -> None:
        """Play the solver in a new process each time: after every opening, and as the starter.

        A bot's global variables last from game to game, so its later games can hide a fault that
        only the first game of a process shows.
        """
        solver = partial(ask, MinimaxAgent(rng=Random(self._seed)).choose_move)
        start = self._examiner.start

        def opponent(opening: Position | None, state: GameState) -> GameState:
            return make_move(state, opening) if opening and not state.history else solver(state)

        for side in self._sides:
            for opening in [None] if side is start.next_player else start.board.empty_positions:
                self._start_afresh()
                self._play(side, seed, partial(opponent, opening))

    def against_solver(self) -> None:
        """Play a few games from each seat, where there are too many lines to try them all."""
        solver = MinimaxAgent(rng=Random(derived_seed(self._seed, "solver")))
        is_quick = is_exact(self._examiner.start.board)
        for side in self._sides:
            self._start_afresh()
            for number in range(_GAMES_AGAINST_SOLVER if is_quick else _SLOW_GAMES_AGAINST_SOLVER):
                seed = derived_seed(self._seed, "solver", number)
                self._play(side, seed, partial(ask, solver.choose_move))

    def pursue(self, side: Player, dropped_in: AnswerLog) -> Blunder | None:
        """Steer for the blunders that the agent made when `dropped_in`, until it loses by one.

        Return None if it loses, or if its own play leads to none of them. If it avoids them in
        every game, return one that it could have reached.
        """
        self._start_afresh()
        blunders = [each for each in dropped_in.fatal_blunders.values() if each.side is side]
        blunders.sort(key=lambda blunder: len(blunder.state.history))
        pursuits = (Pursuit(each, self._examiner, self.probes, self._seed) for each in blunders)
        with_route = (each for each in pursuits if each.has_route(self._examiner.start))
        chosen = list(islice(with_route, _MOST_BLUNDERS_PURSUED))
        for number, pursuit in enumerate(islice(cycle(chosen), MOST_GAMES_IN_PURSUIT)):
            # The known seeds lead straight there, unless it has a memory or unseeded chance.
            seeds = pursuit.seeds() if number < len(chosen) else {}
            if self._play(side, self._seed + number, pursuit.move, seeds).is_lost:
                return None
        return chosen[0].blunder if chosen else None

    def repeats_defeat(self, side: Player) -> bool:
        """Tell whether the agent really loses the same game as `side`, in a new process."""
        defeat = self.defeats[side]

        def follow(state: GameState) -> GameState:
            plies, moves = len(state.history), defeat.state.positions
            is_on_course = plies < len(moves) and state.positions == moves[:plies]
            return make_move(state, moves[plies]) if is_on_course else abandon(state)

        self._examiner.start_afresh()
        again = self._examiner.play(side, defeat.seed, follow, AnswerLog(), True, defeat.seeds)
        return again == defeat

    def _every_line(self, side: Player, seed: int) -> None:
        """Count through the opponent's choices like an odometer, and play a game for each."""
        choices: list[int] = []  # Which empty cell the opponent takes on each of its turns.
        options: list[int] = []  # How many it had to choose from, in the latest game.

        def opponent(state: GameState) -> GameState:
            cells, turn = state.board.empty_positions, len(options)
            options.append(len(cells))
            if turn == len(choices):
                choices.append(0)
            return make_move(state, cells[choices[turn]])

        while True:
            options.clear()
            self._play(side, seed, opponent)
            open_turns = [turn for turn, count in enumerate(options) if choices[turn] + 1 < count]
            if not open_turns:
                return
            choices[open_turns[-1] :] = [choices[open_turns[-1]] + 1]

    def _start_afresh(self) -> None:
        if self.is_live:
            self._examiner.start_afresh()

    def _play(
        self, side: Player, seed: int, opponent: Mover, seeds: Mapping[Board, int] = {}
    ) -> WholeGame:
        game = self._examiner.play(side, seed, opponent, self.log, self.is_live, seeds)
        if game.is_lost:
            self.defeats[side] = min(self.defeats.get(side, game), game, key=_how_instructive)
        return game


def _how_instructive(defeat: WholeGame) -> tuple[bool, int]:
    """Sort a loss by play before a forfeit, and a shorter game before a longer one."""
    return not defeat.state.is_over, len(defeat.state.history)
