"""The other programs."""

import random
from functools import cache

import pyspiel
from easyAI import Negamax, TranspositionTable, TwoPlayerGame
from easyAI.games import TicTacToe

from benchmarks.measure import timed
from tictactoe.search.lines import line_masks


class BitboardGame(TwoPlayerGame):
    """The game for easyAI: mutable bitboards, with only the last move's lines tested."""

    def __init__(self, size: int, k: int) -> None:
        self.cells = [1 << index for index in range(size * size)]
        lines = line_masks(size, k)
        self.through = {cell: [line for line in lines if line & cell] for cell in self.cells}
        self.full = sum(self.cells)
        self.reset()

    def reset(self) -> None:
        self.marks = [0, 0, 0]  # easyAI numbers its players 1 and 2.
        self.current_player = 1
        self.won = False

    def possible_moves(self) -> list[int]:
        taken = self.marks[1] | self.marks[2]
        return [cell for cell in self.cells if not cell & taken]

    def make_move(self, move: int) -> None:
        own = self.marks[self.current_player] = self.marks[self.current_player] | move
        for line in self.through[move]:
            if line & own == line:
                self.won = True

    def unmake_move(self, move: int) -> None:
        self.marks[self.current_player] ^= move
        self.won = False

    def is_over(self) -> bool:
        return self.won or self.marks[1] | self.marks[2] == self.full

    def scoring(self) -> int:
        return -100 if self.won else 0

    def ttentry(self) -> tuple[int, int]:
        return self.marks[1], self.marks[2]


def easyai_solve_seconds(size: int, k: int, repeats: int) -> float:
    """Negamax with a new transposition table, on the empty board."""
    return timed(
        lambda: Negamax(size * size, tt=TranspositionTable())(BitboardGame(size, k)), repeats
    )


@cache
def unit_seconds() -> float:
    """U, which other times are held against: easyAI's time on 4x4 with k=4."""
    return easyai_solve_seconds(4, 4, repeats=3)


class BundledGame(TicTacToe):
    """The 3x3 game that comes with easyAI, given what a table and a second game need."""

    def __init__(self) -> None:
        self.reset()

    def reset(self) -> None:
        super().__init__([None, None])

    def ttentry(self) -> tuple[int, ...]:
        return tuple(self.board)


def easyai_games_a_second(game: BitboardGame | BundledGame, games: int) -> float:
    """3x3 Negamax against random moves, with a warm table."""
    negamax, rng = Negamax(9, tt=TranspositionTable()), random.Random(1)

    def play() -> None:
        for _ in range(games):
            game.reset()
            while not game.is_over():
                is_negamax = game.current_player == 1
                game.play_move(negamax(game) if is_negamax else rng.choice(game.possible_moves()))

    play()
    return games / timed(play, repeats=3)


def openspiel_rollouts_a_second(size: int, k: int) -> float:
    """OpenSpiel's C++ rollouts on its `mnk` game, which Python can reach only through its MCTS."""
    simulations, rollouts_each = 20, 1000
    game = pyspiel.load_game("mnk", {"m": size, "n": size, "k": k})
    evaluator = pyspiel.RandomRolloutEvaluator(rollouts_each, 1)
    bot = pyspiel.MCTSBot(game, evaluator, 2.0, simulations, 1000, False, 1, False)
    seconds = timed(lambda: bot.mcts_search(game.new_initial_state()), repeats=3)
    return simulations * rollouts_each / seconds
