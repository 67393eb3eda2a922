"""A match is a run of games between two sides. It decides what is scored and what is stored.

It follows three rules:

- A game can end again after an undo, but only its first ending counts in the score.
- Only a person's move can replace an autosave with a shorter or a different line of play.
- Once a person has moved, the autosave is deleted only if a save or the history has all its moves.
"""

from __future__ import annotations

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
from tictactoe.session.messages import (
    Autosave,
    DeleteAutosave,
    Effect,
    Log,
    Moves,
    ResetScore,
    Save,
    Step,
)
from tictactoe.storage import SavedGame, Score
from tictactoe.storage.stats import Matchup, Stats, Tally


def starts_with(moves: Moves, prefix: Moves) -> bool:
    """Tell whether `moves` begins with all of `prefix`."""
    return moves[: len(prefix)] == prefix


@dataclass(frozen=True)
class NewGame:
    """A game to be started.

    Attributes:
        state: The position to start from.
        x: The name of the agent that plays X, which may be `human`.
        o: The name of the agent that plays O.
        continues: A finished game whose id and score this one takes over, as after an undo.
        takes_turns: Whether a person and the computer take turns to start.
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


@dataclass(frozen=True)
class StoredGame:
    """A game that is being loaded, with what else is stored about that game.

    Attributes:
        game: The game as it was loaded.
        autosaved: This game as it was last left in play, if it is unfinished.
        endings: The moves of each ending of this game in the history.
        is_saved_by_name: Whether a named save holds the game at this position.
    """

    game: SavedGame
    autosaved: SavedGame | None = None
    endings: tuple[Moves, ...] = ()
    is_saved_by_name: bool = False

    @property
    def was_played_further(self) -> bool:
        """Tell whether the autosave has moves that the loaded game lacks."""
        kept = self.autosaved or self.game
        return not starts_with(self.game.state.positions, kept.state.positions)


@dataclass(frozen=True)
class Match:
    """The current game of a match, and where its moves are stored.

    Attributes:
        game: The current game, which also carries the match's score.
        id: The prefix of each game's id.
        round: How many games of this match came before the current one.
        person_has_moved: Whether a person has made a move in the current game.
        endings: The moves of each ending that the current game has had.
        saved_moves: The game's moves when it was last saved by name.
        is_kept: Whether the game has an autosave to resume from.
        record: The person's record against this opponent, under these rules.
        takes_turns: Whether a person and the computer take turns to start. Two people always do.
    """

    game: SavedGame
    id: str = "match"
    round: int = 0
    person_has_moved: bool = False
    endings: tuple[Moves, ...] = ()
    saved_moves: Moves | None = None
    is_kept: bool = False
    record: Tally | None = None
    takes_turns: bool = False

    @classmethod
    def begin(cls, start: NewGame, match_id: str) -> Match:
        """Start a match with a new game. One from a chosen position is marked as assisted."""
        state = replay(start.state.rules, start.state.positions)
        game = SavedGame(state, start.x, start.o, match_id, assisted=bool(state.history))
        if earlier := start.continues:
            game = replace(game, id=earlier.id, score=earlier.score, assisted=True)
            return cls(game, match_id, endings=(earlier.state.positions,))
        return cls(game, match_id, takes_turns=start.takes_turns)

    @classmethod
    def resume(cls, stored: StoredGame, x: str, o: str, match_id: str) -> Match:
        """Start a match with a stored game, played by the agents `x` and `o`.

        The game is marked as assisted if it goes back to an earlier position, or an agent changes.
        """
        game, moves = stored.game, stored.game.state.positions
        had_help = game.assisted or (stored.autosaved or game).assisted
        is_helped = stored.was_played_further or (x, o) != (game.x, game.o)
        game = replace(game, x=x, o=o, assisted=had_help or is_helped)
        if game.state.outcome is Outcome.ABANDONED:
            game = _rewound(game, len(moves))
        if stored.game.humans and not game.humans:
            # With a new id, the agents' result cannot count as the person's.
            return cls(replace(game, id=match_id), match_id)
        endings = (*stored.endings, moves) if stored.game.state.is_over else stored.endings
        return cls(
            game,
            match_id,
            person_has_moved=any(move.player in game.humans for move in game.state.history),
            endings=endings,
            saved_moves=moves if stored.is_saved_by_name else None,
            is_kept=stored.autosaved is not None,
        )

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

    @property
    def leaving_loses(self) -> bool:
        """Tell whether leaving this game for good would count as the person's loss."""
        return self._leaving_abandons and self.opponent is not None and not self.endings

    def after(self, seconds: float) -> Match:
        """Return the match with `seconds` added to the clock of an unfinished game."""
        if self.state.is_over:
            return self
        return self._with_game(replace(self.game, elapsed=self.game.elapsed + seconds))

    def play(self, position: Position) -> Step[Match]:
        """Make a legal move for the side to move, and store the game."""
        state = make_move(self.state, position, round(self.game.elapsed, 3))
        match = self._with_game(replace(self.game, state=state))
        if self.person_to_move:
            return replace(match, person_has_moved=True)._store(expected_moves=None)
        return match._store(expected_moves=self.state.positions)

    def forfeit(self) -> Step[Match]:
        """End the game as a loss for the side to move, whose agent gave no legal move."""
        state, loser = abandon(self.state), self.state.next_player
        game = replace(self.game, state=state, forfeited=True, ended_by=loser)
        return self._with_game(game)._store(expected_moves=state.positions)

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

    def undo(self, count: int) -> Step[Match]:
        """Take back `count` moves, and mark the game as assisted."""
        game = _rewound(self.game, len(self.state.history) - count)
        return self._with_game(replace(game, assisted=True))._store(
            expected_moves=self.state.positions
        )

    def take_help(self) -> Step[Match]:
        """Mark the game as assisted, because a hint or labels were asked for."""
        match = self._with_game(replace(self.game, assisted=True))
        if self.state.is_over:
            return match, ()
        return match._store(expected_moves=self.state.positions)

    def save(self, name: str | None) -> Save:
        """Return the effect that saves the game as `name`.

        It replaces an earlier save of this game only if this match has seen all that save's moves.
        """
        return Save(self.game, name, seen_lines=(self.state.positions, self.saved_moves or ()))

    def keep(self) -> Step[Match]:
        """Leave the game on disk, to be resumed."""
        moves = self.state.positions
        if not moves:
            return self._store(expected_moves=moves)
        autosave = Autosave(self.game, moves, or_save_by_name=moves != self.saved_moves)
        return replace(self, is_kept=True), (autosave,)

    def leave(self) -> Step[Match]:
        """Leave the game for good. Log it as abandoned if a person's moves would be lost."""
        match, moves = replace(self, is_kept=False), self.state.positions
        if not self._leaving_abandons:
            delete = DeleteAutosave(self.game, moves, if_saved_by_name=moves == self.saved_moves)
            return match, (delete,) if self.game.humans else ()
        quitter = self.game.humans[0] if self.opponent else self.state.next_player
        game = replace(self.game, state=abandon(self.state), ended_by=quitter)
        scores = Outcome.win_for(quitter.opponent) if self.leaving_loses else None
        return match, (Log(game, moves, scores, unless_played_on=True),)

    def next_game(self) -> Step[Match]:
        """Leave this game for good, and start the next one with the same score."""
        old, rules, number = self.game, self.state.rules, self.round + 1
        if (self.is_two_player or self.takes_turns) and self.state.history:
            rules = replace(rules, first=rules.first.opponent)
        game = SavedGame(new_game(rules), old.x, old.o, f"{self.id}-{number}", old.score)
        following = Match(game, self.id, number, record=self.record, takes_turns=self.takes_turns)
        return following, self.leave()[1]

    def new_match(self) -> Step[Match]:
        """Leave this game for good, and start the next one with the score at zero."""
        match, leaving = self.next_game()
        effects: list[Effect] = [
            replace(effect, scores=None) if isinstance(effect, Log) else effect
            for effect in leaving
        ]
        if self.is_two_player:
            effects.append(ResetScore())
        return match._with_score(Score()), tuple(effects)

    def scored(self, outcome: Outcome) -> Match:
        """Return the match with `outcome` added to its score."""
        return self._with_score(self.game.score.plus(outcome))

    def with_totals(self, stats: Stats) -> Match:
        """Return the match with the person's record, or two people's score, taken from `stats`."""
        if self.opponent:
            record = stats.records.get(Matchup.of(self.opponent, self.state.rules))
            return replace(self, record=record)
        return self._with_score(stats.two_player) if self.is_two_player else self

    @property
    def _leaving_abandons(self) -> bool:
        """Tell whether a person has moved, and neither a save nor an ending holds the moves."""
        moves = self.state.positions
        is_safe = moves == self.saved_moves or any(
            starts_with(each, moves) for each in self.endings
        )
        return self.person_has_moved and not is_safe

    def _store(self, expected_moves: Moves | None) -> Step[Match]:
        """Log the game if it is over. Otherwise autosave it, if a person is playing in it."""
        game, moves = self.game, self.state.positions
        if self.state.is_over:
            log = Log(game, expected_moves, scores=None if self.endings else game.outcome)
            return replace(self, endings=(*self.endings, moves), is_kept=False), (log,)
        if not game.humans:
            return self, ()
        if not moves:
            # An empty board is not worth resuming, and `--resume` would take it before a real game.
            return replace(self, is_kept=False), (DeleteAutosave(game, expected_moves or ()),)
        return replace(self, is_kept=True), (Autosave(game, expected_moves),)

    def _with_game(self, game: SavedGame) -> Match:
        return replace(self, game=game)

    def _with_score(self, score: Score) -> Match:
        return self._with_game(replace(self.game, score=score))


def _rewound(game: SavedGame, plies: int) -> SavedGame:
    """Return `game` as it stood, still in play, after its first `plies` moves."""
    state = replay(game.state.rules, game.state.history[:plies])
    return replace(game, state=state, forfeited=False, ended_by=Player.NONE)
