"""A run of games between two sides: what counts, what is kept on disk, and the score.

Three rules decide it all:

- Only a game's first ending counts.
- Only a person's move replaces a kept game with a shorter or another line of it.
- A game that a person has moved in is dropped only if a save or the history holds all its moves.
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
from tictactoe.session.effects import (
    Autosave,
    DeleteAutosave,
    Effect,
    Log,
    Moves,
    ResetScore,
    Save,
    Start,
    Step,
    starts_with,
)
from tictactoe.storage import SavedGame, Score
from tictactoe.storage.stats import Matchup, PersonalRecord, Stats


@dataclass(frozen=True)
class StoredGame:
    """A game that is being loaded, and what else the data folder holds of it."""

    game: SavedGame
    autosaved: SavedGame | None = None
    endings: tuple[Moves, ...] = ()
    is_saved_by_name: bool = False

    @property
    def was_played_further(self) -> bool:
        """Does the kept game have moves that this one lacks?"""
        kept = self.autosaved or self.game
        return not starts_with(self.game.state.positions, kept.state.positions)


@dataclass(frozen=True)
class Match:
    """The current `game`, which carries the score. `id` and `round` make each new game's id.

    The game's moves may be safe elsewhere: in `endings` that it has had, or where it was `saved`
    by name. `is_kept` says that it has a file to resume from. Two people take turns to start, and
    with `takes_turns` so do a person and the computer.
    """

    game: SavedGame
    id: str = "match"
    round: int = 0
    person_has_moved: bool = False
    endings: tuple[Moves, ...] = ()
    saved: Moves | None = None
    is_kept: bool = False
    record: PersonalRecord | None = None
    takes_turns: bool = False

    @classmethod
    def begin(cls, start: Start, match_id: str) -> Match:
        """A new game. A chosen position counts as help."""
        state = replay(start.state.rules, start.state.positions)
        game = SavedGame(state, start.x, start.o, match_id, assisted=bool(state.history))
        if earlier := start.continues:
            game = replace(game, id=earlier.id, score=earlier.score, assisted=True)
            return cls(game, match_id, endings=(earlier.state.positions,))
        return cls(game, match_id, takes_turns=start.takes_turns)

    @classmethod
    def resume(cls, stored: StoredGame, x: str, o: str, match_id: str) -> Match:
        """A stored game. Going back in it is an undo, and a new opponent is a chosen start."""
        game, moves = stored.game, stored.game.state.positions
        had_help = game.assisted or (stored.autosaved or game).assisted
        is_helped = stored.was_played_further or (x, o) != (game.x, game.o)
        game = replace(game, x=x, o=o, assisted=had_help or is_helped)
        if game.state.outcome is Outcome.ABANDONED:
            game = _rewound(game, len(moves))
        if stored.game.humans and not game.humans:
            # Watching agents finish your game must not be its ending.
            return cls(replace(game, id=match_id), match_id)
        endings = (*stored.endings, moves) if stored.game.state.is_over else stored.endings
        return cls(
            game,
            match_id,
            person_has_moved=any(move.player in game.humans for move in game.state.history),
            endings=endings,
            saved=moves if stored.is_saved_by_name else None,
            is_kept=stored.autosaved is not None,
        )

    @property
    def state(self) -> GameState:
        """The current game's position."""
        return self.game.state

    @property
    def opponent(self) -> str | None:
        """The computer agent's name, if one person is playing one."""
        humans = self.game.humans
        return self.game.agent(humans[0].opponent) if len(humans) == 1 else None

    @property
    def is_two_player(self) -> bool:
        """Are both sides people?"""
        return len(self.game.humans) == 2

    @property
    def person_to_move(self) -> bool:
        """Is it a person's turn?"""
        return not self.state.is_over and self.state.next_player in self.game.humans

    @property
    def computer_to_move(self) -> bool:
        """Is it a computer agent's turn?"""
        return not self.state.is_over and not self.person_to_move

    @property
    def leaving_loses(self) -> bool:
        """Would leaving this game for good count as a loss?"""
        return self._leaving_abandons and self.opponent is not None and not self.endings

    def after(self, seconds: float) -> Match:
        """The game's clock, run on."""
        if self.state.is_over:
            return self
        return self._with(replace(self.game, elapsed=self.game.elapsed + seconds))

    def play(self, position: Position) -> Step[Match]:
        """Make a legal move for whoever's turn it is."""
        state = make_move(self.state, position, round(self.game.elapsed, 3))
        match = self._with(replace(self.game, state=state))
        if self.person_to_move:
            return replace(match, person_has_moved=True)._store(over=None)
        return match._store(over=self.state.positions)

    def forfeit(self) -> Step[Match]:
        """End the game as a loss for the side to move, which gave no legal move."""
        state, loser = abandon(self.state), self.state.next_player
        game = replace(self.game, state=state, forfeited=True, ended_by=loser)
        return self._with(game)._store(over=state.positions)

    def moves_to_undo(self, between_people: int) -> int:
        """Against the computer, your last move and any reply; else as many as were asked for."""
        history = self.state.history
        own = [ply for ply, move in enumerate(history) if move.player in self.game.humans]
        if own and self.opponent:
            return len(history) - own[-1]
        return min(between_people, len(own))

    def undo(self, count: int) -> Step[Match]:
        """Take back so many moves."""
        game = _rewound(self.game, len(self.state.history) - count)
        return self._with(replace(game, assisted=True))._store(over=self.state.positions)

    def take_help(self) -> Step[Match]:
        """Mark the game as assisted, for a hint or labels."""
        match = self._with(replace(self.game, assisted=True))
        return (match, ()) if self.state.is_over else match._store(over=self.state.positions)

    def save(self, name: str | None) -> Save:
        """The effect that saves by name. It replaces, unasked, only moves that we have seen."""
        return Save(self.game, name, over=(self.state.positions, self.saved or ()))

    def keep(self) -> Step[Match]:
        """Leave the game, to be resumed."""
        moves = self.state.positions
        if not moves:
            return self._store(over=moves)
        autosave = Autosave(self.game, over=moves, or_by_name=moves != self.saved)
        return replace(self, is_kept=True), (autosave,)

    def leave(self) -> Step[Match]:
        """Leave the game for good."""
        match, moves = replace(self, is_kept=False), self.state.positions
        if not self._leaving_abandons:
            delete = DeleteAutosave(self.game, moves, if_saved_by_name=moves == self.saved)
            return match, (delete,) if self.game.humans else ()
        quitter = self.game.humans[0] if self.opponent else self.state.next_player
        game = replace(self.game, state=abandon(self.state), ended_by=quitter)
        scores = Outcome.win_for(quitter.opponent) if self.leaving_loses else None
        return match, (Log(game, moves, scores, unless_played_on=True),)

    def next_game(self) -> Step[Match]:
        """Leave this game for the next."""
        old, rules, number = self.game, self.state.rules, self.round + 1
        if (self.is_two_player or self.takes_turns) and self.state.history:
            rules = replace(rules, first=rules.first.opponent)
        game = SavedGame(new_game(rules), old.x, old.o, f"{self.id}-{number}", old.score)
        following = Match(game, self.id, number, record=self.record, takes_turns=self.takes_turns)
        return following, self.leave()[1]

    def new_match(self) -> Step[Match]:
        """The same, from a score of nothing."""
        match, leaving = self.next_game()
        effects: list[Effect] = [
            replace(effect, scores=None) if isinstance(effect, Log) else effect
            for effect in leaving
        ]
        if self.is_two_player:
            effects.append(ResetScore())
        return match._with_score(Score()), tuple(effects)

    def scored(self, outcome: Outcome) -> Match:
        """Add an ending that has counted to the score."""
        return self._with_score(self.game.score.plus(outcome))

    def with_totals(self, stats: Stats) -> Match:
        """Take your record, or two players' lasting score, from the history."""
        if self.opponent:
            record = stats.records.get(Matchup.of(self.opponent, self.state.rules))
            return replace(self, record=record)
        return self._with_score(stats.two_player) if self.is_two_player else self

    @property
    def _leaving_abandons(self) -> bool:
        moves = self.state.positions
        is_safe = moves == self.saved or any(starts_with(each, moves) for each in self.endings)
        return self.person_has_moved and not is_safe

    def _store(self, over: Moves | None) -> Step[Match]:
        """Put the game where it now belongs: in the history, in its file, or nowhere."""
        game, moves = self.game, self.state.positions
        if self.state.is_over:
            log = Log(game, over, scores=None if self.endings else game.outcome)
            return replace(self, endings=(*self.endings, moves), is_kept=False), (log,)
        if not game.humans:
            return self, ()
        # An empty board is not worth resuming, and would hide a game that is.
        effect = Autosave(game, over) if moves else DeleteAutosave(game, over or ())
        return replace(self, is_kept=bool(moves)), (effect,)

    def _with(self, game: SavedGame) -> Match:
        return replace(self, game=game)

    def _with_score(self, score: Score) -> Match:
        return self._with(replace(self.game, score=score))


def _rewound(game: SavedGame, plies: int) -> SavedGame:
    """The game in play after so many moves, however it ended."""
    state = replay(game.state.rules, game.state.history[:plies])
    return replace(game, state=state, forfeited=False, ended_by=Player.NONE)
