"""Grading an agent in games from the empty board, and finding one that beats it."""

from collections.abc import Callable, Iterator, Sequence
from itertools import product
from random import Random

from tictactoe.agents import MinimaxAgent
from tictactoe.arena.answer_log import AnswerLog
from tictactoe.arena.examiner import Examiner, Game
from tictactoe.arena.grading import Grader
from tictactoe.arena.referee import derived_seed
from tictactoe.arena.route import RouteToDefeat
from tictactoe.engine import GameState, Player, Position, Rules, new_game
from tictactoe.engine.player import SIDES
from tictactoe.search import is_exact

_GAMES_AGAINST_SOLVER, _SLOW_GAMES_AGAINST_SOLVER = 10, 2
_MOST_GAMES_TO_PROVOKE_A_LOSS = 300


class WholeGames:
    """The games that one agent plays in an audit: its answers, and its shortest defeats.

    A defeat that is not over is a game that the agent forfeits there.
    """

    def __init__(self, examiner: Examiner, grader: Grader, rules: Rules, seed: int) -> None:
        self.log = AnswerLog(grader)
        self.defeats: dict[Player, GameState | None] = dict.fromkeys(SIDES)
        self._examiner = examiner
        self._grader = grader
        self._start = new_game(rules)
        self._seed = seed

    def against_every_reply(self, rounds: int) -> None:
        """Play every line that an opponent could choose, from both seats.

        The games of a round share a seed, so that even an agent that varies has one tree of lines.
        A seat gets another round only while it is unbeaten.
        """
        if not self._play_every_line(rounds, reuse=True):
            self.log = AnswerLog(self._grader)
            self._play_every_line(rounds, reuse=False)

    def against_solver(self, rng: Random) -> None:
        """Play a few games from each seat, where there are too many lines to try them all."""
        solver = MinimaxAgent(rng=rng)
        games = _GAMES_AGAINST_SOLVER if is_exact(self._start.board) else _SLOW_GAMES_AGAINST_SOLVER
        for seat, number in product(SIDES, range(games)):
            self._play(seat, derived_seed(self._seed, "solver", number), solver.choose_move)

    def provoke_loss(self, seat: Player, elsewhere: AnswerLog) -> None:
        """Steer for the blunders that it has made `elsewhere`, until it repeats one and loses."""
        route = RouteToDefeat(seat, [elsewhere, self.log])
        if route.exists_from(self._start):
            for number in range(_MOST_GAMES_TO_PROVOKE_A_LOSS):
                if self._play(
                    seat, derived_seed(self._seed, "steered", number), route.reply
                ).is_lost:
                    return

    def _play_every_line(self, rounds: int, reuse: bool) -> bool:
        """False if to reuse moves misleads the agent, which must then have a memory of its own."""
        is_checked = False
        for seat, number in product(SIDES, range(rounds)):
            if self.defeats[seat] and number:
                continue
            seed = derived_seed(self._seed, "round", number)
            for line in _every_line():
                blunders = len(self.log.blunders)
                game = self._play(seat, seed, line.reply, reuse)
                is_new_blunder = len(self.log.blunders) > blunders
                # Nothing is held against the agent until it has done the same in a whole game.
                if not game.is_whole and (
                    self._is_shortest_defeat(seat, game) or (is_new_blunder and not is_checked)
                ):
                    if self._play(seat, seed, line.again().reply).state != game.state:
                        return False
                    is_checked = True
        return True

    def _play(
        self,
        seat: Player,
        seed: int,
        reply: Callable[[GameState], Position | None],
        reuse: bool = False,
    ) -> Game:
        game = self._examiner.play(seat, seed, reply, self.log, reuse)
        if game.is_whole and self._is_shortest_defeat(seat, game):
            self.defeats[seat] = game.state
        return game

    def _is_shortest_defeat(self, seat: Player, game: Game) -> bool:
        """A loss by play teaches more than a forfeit, so it comes first."""
        if not game.is_lost or (known := self.defeats[seat]) is None:
            return game.is_lost
        new = game.state
        return (not new.is_over, len(new.history)) < (not known.is_over, len(known.history))


class _Line:
    """An opponent that takes the nth empty cell, for each n in `choices`, and then the first."""

    def __init__(self, choices: Sequence[int]) -> None:
        self._choices = choices
        self.made: list[tuple[int, int]] = []  # Each choice, and how many cells there were.

    def reply(self, state: GameState) -> Position:
        cells, turn = state.board.empty_positions, len(self.made)
        choice = self._choices[turn] if turn < len(self._choices) else 0
        self.made.append((choice, len(cells)))
        return cells[choice]

    def again(self) -> "_Line":
        return _Line(self._choices)


def _every_line() -> Iterator[_Line]:
    """Count through the opponent's choices like an odometer. Play each line before the next."""
    choices: list[int] = []
    while True:
        yield (line := _Line(choices))
        turns = [turn for turn, (choice, cells) in enumerate(line.made) if choice + 1 < cells]
        if not turns:
            return
        choices = [choice for choice, _ in line.made[: turns[-1] + 1]]
        choices[-1] += 1
