"""A match is a run of games between two sides. It keeps their score, and stores each game.

A game can end again after an undo, but only its first ending counts. A game with help counts only
if it was lost, and help belongs to the game's id, whichever save or window it was given in.
"""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass, replace

from tictactoe.engine import (
    GameState,
    Outcome,
    Player,
    Position,
    abandon,
    make_move,
    new_game,
    replay,
)
from tictactoe.session.warnings import GAMES_NOT_KEPT, StorageWarnings
from tictactoe.storage import SavedGame, SaveExistsError, Score, StorageError
from tictactoe.storage.data_folder import DataFolder
from tictactoe.storage.kept_games import Moves, starts_with
from tictactoe.storage.records import ScoreReset
from tictactoe.storage.saved_game import timestamp
from tictactoe.storage.stats import Matchup, Stats, Tally

_NOT_COUNTED_YET = "Finished games are kept, and will count once that is mended."


@dataclass(frozen=True)
class NewGame:
    """A game to be started from `state`, between the agents named `x` and `o`.

    Attributes:
        continues: A finished game whose id and score this one takes over, as after an undo.
        takes_turns: Whether a person and the computer take turns to start. Two people always do.
        notice: A message to show with the first position.
        is_challenge: Whether to show the game as the challenge that it fits.
    """

    state: GameState
    x: str
    o: str
    continues: SavedGame | None = None
    takes_turns: bool = False
    notice: str = ""
    is_challenge: bool = False


class Match:
    """The current game of a match. Call `begin` or `resume` first. A failed write is a warning.

    Attributes:
        id: The prefix of each game's id.
        game: The current game, which also carries the match's score.
        round: How many games of this match came before the current one.
        record: The person's record against this opponent, under these rules.
        endings: The moves of each ending that the current game has had.
        has_scored: Whether the ending on show is the one that counted.
        is_kept: Whether the game is on disk, to be resumed.
    """

    endings: list[Moves]
    _saved_moves: Moves  # The position in which this window last saved or loaded the game.

    def __init__(self, match_id: str, folder: DataFolder, warnings: StorageWarnings) -> None:
        self.id = match_id
        self.round = 0
        self.takes_turns = False
        self.record: Tally | None = None
        self._folder = folder
        self._warnings = warnings
        self._is_ahead_of_history = False  # Whether the latest write to the history failed.
        self._set_game(SavedGame(new_game()))

    def begin(self, start: NewGame) -> None:
        """Start with a new game. One from a chosen position has had help."""
        state = replay(start.state.rules, start.state.positions)
        game = SavedGame(state, start.x, start.o, self.id, assisted=bool(state.history))
        self._set_game(game)
        self.takes_turns = start.takes_turns
        if earlier := start.continues:
            self.game = replace(game, id=earlier.id, score=earlier.score, assisted=True)
            self.endings = [earlier.state.positions]

    def resume(self, stored: SavedGame, x: str, o: str) -> None:
        """Start with a stored game. Going back to an earlier position, or a new agent, is help."""
        moves = stored.state.positions
        game = _rewound(stored, len(moves)) if stored.state.outcome is Outcome.ABANDONED else stored
        self._set_game(game := replace(game, x=x, o=o))
        if stored.humans and not game.humans:
            # With a new id, the agents' result cannot count as the person's.
            self.game = replace(game, id=self.id, assisted=True)
            return
        with suppress(StorageError):  # The warning comes when there is something to write.
            records = self._folder.history.endings(game.id)
            self.endings = [record.to_game().state.positions for record in records]
        self.endings += [moves] if stored.state.is_over else []
        kept = self._kept_copies()
        copies = [game, *kept, *self._named_saves()]
        lines = [*self.endings, *(each.state.positions for each in copies)]
        had_help = any(each.assisted for each in copies) or self._folder.unfinished.had_help(game)
        is_helped = any(_goes_further(line, moves) for line in lines) or (x, o) != (
            stored.x,
            stored.o,
        )
        self.game = replace(game, assisted=had_help or is_helped)
        self.person_has_moved = any(move.player in game.humans for move in game.state.history)
        self.is_kept, self._saved_moves = bool(kept), moves

    @property
    def state(self) -> GameState:
        """Return the current game's position."""
        return self.game.state

    @property
    def opponent(self) -> str | None:
        """Return the computer agent's name if a person is playing the computer, else None."""
        humans = self.game.humans
        return self.game.agent(humans[0].opponent) if len(humans) == 1 else None

    @property
    def is_two_player(self) -> bool:
        """Tell whether both sides are people."""
        return len(self.game.humans) == 2

    @property
    def person_to_move(self) -> bool:
        """Tell whether it is a person's turn."""
        return not self.state.is_over and self.state.next_player in self.game.humans

    @property
    def computer_to_move(self) -> bool:
        """Tell whether it is a computer agent's turn."""
        return not self.state.is_over and not self.person_to_move

    def was_played_further(self) -> bool:
        """Tell whether the game is kept with more moves, as after loading an earlier save."""
        lines = (each.state.positions for each in self._kept_copies())
        return any(_goes_further(line, self.state.positions) for line in lines)

    def leaving_loses(self) -> bool:
        """Tell whether leaving this game for good would count as the person's loss."""
        return self.opponent is not None and not self.endings and self._leaving_abandons()

    def moves_to_undo(self, between_people: int) -> int:
        """Return how many moves an undo takes back.

        Against the computer that is the person's last move and any reply. Between two people it
        is `between_people`, or fewer if fewer have been played.
        """
        history = self.state.history
        own = [ply for ply, move in enumerate(history) if move.player in self.game.humans]
        if own and self.opponent:
            return len(history) - own[-1]
        return min(between_people, len(own))

    def tick(self, seconds: float) -> None:
        """Add `seconds` to the clock of an unfinished game."""
        if not self.state.is_over:
            self.game = replace(self.game, elapsed=self.game.elapsed + seconds)

    def play(self, position: Position) -> None:
        """Make a legal move for the side to move."""
        self.person_has_moved |= self.person_to_move
        state = make_move(self.state, position, round(self.game.elapsed, 3))
        self._change(replace(self.game, state=state))

    def forfeit(self) -> None:
        """End the game as a loss for the side to move, whose agent gave no legal move."""
        state, loser = abandon(self.state), self.state.next_player
        self._change(replace(self.game, state=state, forfeited=True, ended_by=loser))

    def undo(self, count: int) -> None:
        """Take back `count` moves, which is help."""
        self._change(replace(_rewound(self.game, len(self.state.history) - count), assisted=True))

    def take_help(self) -> None:
        """Note that a hint or labels were asked for."""
        if not self.state.is_over:
            self._change(replace(self.game, assisted=True))

    def keep(self, before: Moves = ()) -> None:
        """Leave the game on disk, to be resumed, or raise `StorageError`."""
        self.is_kept = False
        if self.game.assisted and not self.endings:
            self._folder.unfinished.note_help(self.game)
        self._folder.unfinished.keep(replace(self.game, saved_at=timestamp()), before)
        self.is_kept = bool(self.state.history)

    def save(self, name: str, overwrite: bool) -> str:
        """Save the game as `name`, or under a made-up name if that is empty, and return the name.

        Unless `overwrite` is true, raise `SaveExistsError` sooner than lose moves that this window
        has not shown.
        """
        saves, moves = self._folder.saves, self.state.positions
        stored: Moves = ()
        with suppress(StorageError):  # If the name is bad, the save below says why.
            stored = saves.load(name).state.positions
        if not (overwrite or starts_with(moves, stored) or starts_with(self._saved_moves, stored)):
            raise SaveExistsError(f"Another game is already saved as '{name}'.")
        game = replace(self.game, saved_at=timestamp())
        name, self._saved_moves = saves.save(game, name or None, overwrite=overwrite), moves
        return name

    def leave(self) -> None:
        """Leave the game for good. Log it as abandoned if a person's moves would be lost."""
        self.is_kept = False
        if self._leaving_abandons():
            quitter = self.game.humans[0] if self.opponent else self.state.next_player
            game = replace(self.game, state=abandon(self.state), ended_by=quitter)
            if self._log(game) and self.opponent:
                self._set_score(game.score.plus(Outcome.win_for(quitter.opponent)))
        elif self.game.humans and not self.state.is_over:
            with self._warnings.on_failure(GAMES_NOT_KEPT):
                self._folder.unfinished.drop(self.game)

    def next_game(self) -> None:
        """Leave this game for good, and start the next one with the same score."""
        self.leave()
        old, rules = self.game, self.state.rules
        if (self.is_two_player or self.takes_turns) and self.state.history:
            rules = replace(rules, first=rules.first.opponent)
        self.round += 1
        self._set_game(
            SavedGame(new_game(rules), old.x, old.o, f"{self.id}-{self.round}", old.score)
        )

    def new_match(self) -> None:
        """Leave this game for good, and start the next one with the score at zero."""
        self.next_game()
        self._set_score(Score())
        if self.is_two_player:
            self._is_ahead_of_history = True
            with self._warnings.on_failure(GAMES_NOT_KEPT):
                self._folder.history.append([ScoreReset(timestamp())])
                self._is_ahead_of_history = False

    def take_totals(self, stats: Stats) -> None:
        """Take the person's record, or two people's lasting score, from the history's totals."""
        if self.opponent:
            self.record = stats.records.get(Matchup.of(self.opponent, self.state.rules))
        elif self.is_two_player and not self._is_ahead_of_history:  # Or the score would go back.
            self._set_score(stats.two_player)

    def _set_game(self, game: SavedGame) -> None:
        self.game = game
        self.endings = []
        self.person_has_moved = self.has_scored = self.is_kept = False
        self._saved_moves = ()

    def _set_score(self, score: Score) -> None:
        self.game = replace(self.game, score=score)

    def _change(self, game: SavedGame) -> None:
        """Make `game` the current one. Log it if it is over, or else keep it if a person plays."""
        before, self.game, self.has_scored = self.state.positions, game, False
        if game.state.is_over:
            self.is_kept, self.has_scored = False, self._log(game)
            self.endings.append(game.state.positions)
            if self.has_scored:
                self._set_score(game.score.plus(game.outcome))
        elif game.humans:
            with self._warnings.on_failure(GAMES_NOT_KEPT):
                self.keep(before)

    def _log(self, game: SavedGame) -> bool:
        """Add an ending of the current game to the history, and tell whether it is the first."""
        unfinished = self._folder.unfinished
        if unfinished.had_help(game):
            self.game = replace(self.game, assisted=True)
        game = replace(game, assisted=self.game.assisted, saved_at=timestamp())
        consequence, is_first, self._is_ahead_of_history = GAMES_NOT_KEPT, True, True
        with suppress(StorageError):  # The history may still take it.
            unfinished.keep(game)
            consequence = _NOT_COUNTED_YET
        with self._warnings.on_failure(consequence):
            for earlier in unfinished.finished():  # The order of endings decides the streaks.
                if earlier != game:
                    unfinished.log(earlier)
            is_first, self._is_ahead_of_history = unfinished.log(game), False
        return is_first and not self.endings

    def _leaving_abandons(self) -> bool:
        """Tell whether a person has moved, and no ending, longer line or save holds the moves."""
        moves = self.state.positions
        return self.person_has_moved and not (
            any(starts_with(ending, moves) for ending in self.endings)
            or self.was_played_further()
            or any(save.state.positions == moves for save in self._named_saves())
        )

    def _kept_copies(self) -> list[SavedGame]:
        with suppress(StorageError):
            return list(self._folder.unfinished.copies(self.game).values())
        return []

    def _named_saves(self) -> list[SavedGame]:
        with suppress(StorageError):
            games = (entry.game for entry in self._folder.saves.list())
            return [game for game in games if game and game.id == self.game.id]
        return []


def _goes_further(line: Moves, moves: Moves) -> bool:
    return len(line) > len(moves) and starts_with(line, moves)


def _rewound(game: SavedGame, plies: int) -> SavedGame:
    """Return `game` as it stood, still in play, after its first `plies` moves."""
    state = replay(game.state.rules, game.state.history[:plies])
    return replace(game, state=state, forfeited=False, ended_by=Player.NONE)
