"""Joining the coach to the data folder: reviewing past games, and keeping track of practice."""

import time
from collections.abc import Callable, Collection, Iterator
from datetime import date
from random import Random

from tictactoe.coach.exercises import Exercise, find_blunders, make_puzzle, top_level
from tictactoe.engine import Board, Rules, replay
from tictactoe.engine.game import timeline
from tictactoe.search import Label
from tictactoe.session.events import NextUp
from tictactoe.storage import StorageError
from tictactoe.storage.data_folder import DataFolder
from tictactoe.storage.progress import (
    Blunders,
    Learning,
    PlayedGame,
    Progress,
    StoredBlunder,
    position_key,
    review_key,
)
from tictactoe.storage.records import GameRecord
from tictactoe.storage.stats import BoardFilter, Stats

_GAMES_REMEMBERED = 500
# A game on a board up to this size is reviewed in a few milliseconds.
_LARGEST_QUICK_SIZE = 4
_QUICK_SECONDS = 0.15


class Trainer:
    """If a file fails, it notes the first `problem`, and keeps the progress in memory."""

    def __init__(self, folder: DataFolder, today: Callable[[], date] = date.today) -> None:
        self.problem = ""
        self._folder = folder
        self._today = today
        self._unsaved: Progress | None = None

    def review(self, wanted: Callable[[GameRecord], bool], seconds: float) -> Iterator[float]:
        """Find the blunders in games that lack a review, newest first, until the time is up.

        It gives the share done after each, and always does one.
        """
        return self._review(self._games(), wanted, seconds)

    def _review(
        self, records: list[GameRecord], wanted: Callable[[GameRecord], bool], seconds: float
    ) -> Iterator[float]:
        games = {review_key(record): record for record in records}
        reviews = self._folder.reviews.read()
        waiting = [key for key, record in games.items() if key not in reviews and wanted(record)]
        deadline = time.monotonic() + seconds
        try:
            for done, key in enumerate(waiting, start=1):
                reviews[key] = _blunders_in(games[key])
                yield done / len(waiting)
                if time.monotonic() >= deadline:
                    break
        finally:
            if waiting:
                self._folder.reviews.write({key: reviews[key] for key in games if key in reviews})

    def review_latest(self) -> None:
        """Review the newest game that lacks it."""
        list(self.review(lambda _game: True, seconds=0))

    def totals(self) -> Stats:
        """What the history adds up to."""
        try:
            return self._folder.history.totals().stats
        except StorageError:
            return Stats()  # Reading the games notes the problem.

    def learning(self, boards: BoardFilter) -> Learning:
        """How you are getting on. It is instant, so it reviews only what is quick to."""
        records = self._games()
        list(
            self._review(
                records, lambda game: game.rules.size <= _LARGEST_QUICK_SIZE, _QUICK_SECONDS
            )
        )
        reviews = self._folder.reviews.read()
        games = [record for record in records if boards.allows(record.rules)]
        played = [PlayedGame(record, reviews.get(review_key(record))) for record in games]
        return Learning(played, self._progress(), boards, self._today())

    def next_mistake(self, boards: BoardFilter, avoiding: Collection[Board]) -> NextUp | None:
        """The first of your positions that is due, if any is."""
        avoided = set(map(position_key, avoiding))
        due = [each for each in self.learning(boards).due if each.blunder.position not in avoided]
        if not due:
            return None
        record, blunder, times = due[0]
        state = replay(record.rules, record.to_game().state.positions[: blunder.ply])
        return NextUp(
            Exercise(state, Label.from_code(blunder.goal), times, record.id), due=len(due)
        )

    def next_puzzle(self, rules: Rules, rng: Random) -> NextUp:
        """A puzzle at your level."""
        level = min(self._progress().on(rules).level, top_level(rules))
        return NextUp(make_puzzle(rules, level, rng), level=level)

    def record_answer(self, exercise: Exercise, is_right: bool) -> None:
        """Take note of whether an exercise was done without a slip."""
        rules, position = exercise.state.rules, position_key(exercise.state.board)
        if exercise.is_puzzle:
            self._change(lambda old: old.after_puzzle(rules, is_right, top_level(rules)))
        else:
            today = self._today()
            self._change(lambda old: old.after_position(position, exercise.game, is_right, today))

    def count_solved(self, exercise: Exercise) -> None:
        """Take note that an exercise was finished."""
        self._change(lambda old: old.after_solving(exercise.state.rules))

    def _games(self) -> list[GameRecord]:
        try:
            return self._folder.history.latest(_GAMES_REMEMBERED, lambda record: record.humans)
        except StorageError as error:
            self._note(f"{error} Games are not being kept.")
            return []

    def _progress(self) -> Progress:
        if self._unsaved is None:
            try:
                return self._folder.practice.read()
            except StorageError as error:
                self._note(f"{error} No progress is kept until you mend or delete it.")
                self._unsaved = Progress()
        return self._unsaved

    def _change(self, change: Callable[[Progress], Progress]) -> None:
        if self._unsaved is None:
            try:
                self._folder.practice.update(change)
                return
            except StorageError as error:
                self._note(f"{error} Your progress is not being kept.")
        self._unsaved = change(self._progress())

    def _note(self, problem: str) -> None:
        self.problem = self.problem or problem


def _blunders_in(record: GameRecord) -> Blunders:
    game = record.to_game().state
    boards = [state.board for state in timeline(game)]
    return [
        StoredBlunder(ply, position_key(boards[ply]), goal.code, kind)
        for ply, goal, kind in find_blunders(game, record.humans)
    ]
