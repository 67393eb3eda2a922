"""Joining the coach to the data folder: reviewing past games, and keeping track of practice."""

import time
from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from random import Random

from tictactoe.coach.exercises import Exercise, find_blunders
from tictactoe.coach.puzzles import make_puzzle, top_level
from tictactoe.engine import Board, GameError, Rules, replay
from tictactoe.engine.game import timeline
from tictactoe.search import Label, check_cancelled
from tictactoe.session.warnings import GAMES_NOT_KEPT, StorageWarnings
from tictactoe.storage.data_folder import DataFolder
from tictactoe.storage.learning import (
    Blunders,
    Learning,
    PastGame,
    PastPuzzle,
    Progress,
    StoredBlunder,
    position_key,
    review_key,
)
from tictactoe.storage.records import GameRecord
from tictactoe.storage.stats import BoardFilter, Stats, Variant

_PROGRESS_NOT_KEPT = "Your progress is not being kept."
_GAMES_REMEMBERED = 500
# Puzzles are set on the boards of this many of the latest games.
_GAMES_FOR_BOARDS = 10
# A game on a board up to this size is reviewed in a few milliseconds.
_LARGEST_QUICK_SIZE = 4
_QUICK_SECONDS = 0.15
# Practice spends at most about this long on past games before it sets an exercise.
_REVIEW_SECONDS = 2.0


@dataclass(frozen=True)
class Assignment:
    """An exercise that practice sets, and why it was chosen.

    Attributes:
        due: For one of the user's own mistakes, how many mistakes are due in all.
        level: For a puzzle, its level.
    """

    exercise: Exercise
    due: int = 0
    level: int = 0


class Trainer:
    """Finds the user's blunders, sets exercises, and stores how they went."""

    def __init__(
        self, folder: DataFolder, warnings: StorageWarnings, today: Callable[[], date] = date.today
    ) -> None:
        self._folder = folder
        self._warnings = warnings
        self._today = today
        # The progress of this run, once the file has failed to take it.
        self._unstored: Progress | None = None

    def find_exercise(
        self,
        rules: Rules,
        boards: BoardFilter,
        avoiding: Collection[Board],
        rng: Random,
        first: Board | None = None,
    ) -> Iterator[float | Assignment]:
        """Yield the share of past games reviewed so far, and last of all an exercise.

        The exercise is a mistake that is due on one of the `boards`, and not in `avoiding`. A
        mistake on the board `first` comes before the others. If there is no such mistake, the
        exercise is the puzzle that `find_puzzle` returns.
        """
        # Games that there is no time for are reviewed before later exercises.
        yield from self._review(
            self._games(), lambda game: boards.allows(game.rules), _REVIEW_SECONDS
        )
        yield self._next_mistake(boards, avoiding, first) or self.find_puzzle(rules, boards, rng)

    def find_puzzle(self, rules: Rules, boards: BoardFilter, rng: Random) -> Assignment:
        """Return a puzzle on one of the `boards` that the user has played lately, else for `rules`.

        A board that was played more often is more likely to be chosen.
        """
        played = [Variant.of(game.rules) for game in self._games() if boards.allows(game.rules)]
        latest = played[:_GAMES_FOR_BOARDS]
        rng.shuffle(latest)
        for variant in dict.fromkeys(latest):
            with suppress(GameError):  # Where lines are very long, no puzzle turns up.
                return self._next_puzzle(Rules(*variant, first=rules.first), rng)
        return self._next_puzzle(rules, rng)

    def review_latest(self) -> bool:
        """Store the blunders of the newest game with no review, and tell whether there was one."""
        return bool(list(self._review(self._games(), lambda _game: True, seconds=0)))

    def count_history(self) -> Iterator[float | Stats]:
        """Yield the share of the history that is counted so far, and last of all its totals."""
        stats = Stats()
        with self._warnings.on_failure(GAMES_NOT_KEPT):
            for totals in self._folder.history.counting():
                check_cancelled()
                yield totals.length / max(totals.size, totals.length, 1)
            stats = totals.stats
        yield stats

    def learning(self, boards: BoardFilter, picked: Board | None = None) -> Learning:
        """Return the user's progress on the `boards`. To be quick, it reviews only small games."""
        records = self._games()
        list(
            self._review(
                records, lambda game: game.rules.size <= _LARGEST_QUICK_SIZE, _QUICK_SECONDS
            )
        )
        reviews = self._folder.reviews.read()
        games = [record for record in records if boards.allows(record.rules)]
        played = [PastGame(record, reviews.get(review_key(record))) for record in games]
        picked_key = position_key(picked) if picked else ""
        return Learning(played, self._progress(), boards, self._today(), picked_key)

    def record_puzzle(self, exercise: Exercise) -> None:
        """Store that a puzzle was set, so that it does not come again soon."""
        puzzle = PastPuzzle(position_key(exercise.state.board), not exercise.is_played_out)
        self._update(lambda old: old.after_setting(puzzle))

    def record_answer(self, exercise: Exercise, is_right: bool) -> None:
        """Store whether an exercise was solved with no wrong move and no hint."""
        rules, position = exercise.state.rules, position_key(exercise.state.board)
        if exercise.is_puzzle:
            self._update(lambda old: old.after_puzzle(rules, is_right, top_level(rules)))
        else:
            today = self._today()
            self._update(lambda old: old.after_position(position, exercise.game, is_right, today))

    def count_solved(self, exercise: Exercise) -> None:
        """Add one to the stored count of solved exercises."""
        self._update(lambda old: old.after_solving(exercise.state.rules))

    def _progress(self) -> Progress:
        with self._warnings.on_failure(_PROGRESS_NOT_KEPT):
            return self._unstored or self._folder.practice.read()
        return Progress()

    def _update(self, change: Callable[[Progress], Progress]) -> None:
        """Store a change to the progress. If that fails, keep the progress in memory meanwhile."""
        self._unstored = change(self._progress())
        with self._warnings.on_failure(_PROGRESS_NOT_KEPT):
            self._folder.practice.update(change)
            self._unstored = None

    def _next_mistake(
        self, boards: BoardFilter, avoiding: Collection[Board], first: Board | None
    ) -> Assignment | None:
        avoided = set(map(position_key, avoiding))
        learning = self.learning(boards, first)
        due = [each for each in learning.due if each.blunder.position not in avoided]
        if not due:
            return None
        record, blunder, times = max(due, key=lambda each: each.blunder.position == learning.picked)
        moves = record.to_game().state.positions
        state, goal = replay(record.rules, moves[: blunder.ply]), Label.from_code(blunder.goal)
        exercise = Exercise(state, goal, times, record.id, moves[blunder.ply], blunder.kind)
        return Assignment(exercise, due=len(due))

    def _next_puzzle(self, rules: Rules, rng: Random) -> Assignment:
        """Return a puzzle that was not set lately. Attacks and defences take turns."""
        progress = self._progress()
        level = min(progress.on(rules).level, top_level(rules))
        defend = bool(progress.puzzles) and not progress.puzzles[-1].defence
        stale = {puzzle.position for puzzle in progress.puzzles}
        puzzle = make_puzzle(rules, level, rng, defend, lambda at: position_key(at) not in stale)
        return Assignment(puzzle, level=level)

    def _review(
        self, records: list[GameRecord], wanted: Callable[[GameRecord], bool], seconds: float
    ) -> Iterator[float]:
        """Store the blunders of each wanted game that lacks a review, and yield the share done.

        It stops after `seconds` of processor time, so that a busy machine gets as far as an idle
        one. It always reviews at least one game.
        """
        games = {review_key(record): record for record in records}
        reviews = self._folder.reviews.read()
        waiting = [key for key, record in games.items() if key not in reviews and wanted(record)]
        deadline = time.process_time() + seconds
        try:
            for done, key in enumerate(waiting, start=1):
                reviews[key] = _blunders_in(games[key])
                yield done / len(waiting)
                if time.process_time() >= deadline:
                    break
        finally:
            if waiting:
                self._folder.reviews.write({key: reviews[key] for key in games if key in reviews})

    def _games(self) -> list[GameRecord]:
        """Return the latest games that a person played in, newest first."""
        with self._warnings.on_failure(GAMES_NOT_KEPT):
            return self._folder.history.latest(_GAMES_REMEMBERED, lambda record: record.humans)
        return []


def _blunders_in(record: GameRecord) -> Blunders:
    game = record.to_game().state
    boards = [state.board for state in timeline(game)]
    return [
        StoredBlunder(ply, position_key(boards[ply]), goal.code, kind, is_oversight)
        for ply, goal, kind, is_oversight in find_blunders(game, record.humans)
    ]
