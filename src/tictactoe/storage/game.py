"""A game with its players, score and clock: all that a save holds."""

from __future__ import annotations

import json
import os
import re
from dataclasses import asdict, dataclass, field, replace
from datetime import UTC, datetime
from enum import StrEnum

from tictactoe.engine import GameState, Move, Outcome, Player, Rules, abandon, replay
from tictactoe.engine.notation import parse_cell
from tictactoe.engine.player import SIDES
from tictactoe.storage.fields import FORMAT_VERSION, Fields, FormatError, parse_json

HUMAN = "human"


def new_game_id() -> str:
    """An id short enough to type. It is not from the seed: the same seed twice is two games."""
    return os.urandom(5).hex()


class Ending(StrEnum):
    """How a game came to its end."""

    PLAY = "play"
    ABANDONED = "abandoned"
    FORFEITED = "forfeited"


@dataclass(frozen=True)
class Score:
    """Games won by each side, and drawn."""

    x_wins: int = 0
    o_wins: int = 0
    draws: int = 0

    def plus(self, outcome: Outcome) -> Score:
        """The score after one more game."""
        match outcome:
            case Outcome.X_WINS:
                return replace(self, x_wins=self.x_wins + 1)
            case Outcome.O_WINS:
                return replace(self, o_wins=self.o_wins + 1)
            case Outcome.DRAW:
                return replace(self, draws=self.draws + 1)
        return self


@dataclass(frozen=True)
class SavedGame:
    """A game, its players by resolved name, and the match that it belongs to.

    A game that was abandoned or forfeited has an abandoned `state`, and `ended_by` says by whom.
    `assisted` means undo, hints, labels or a chosen start. `saved_at` is ISO 8601, in UTC.
    """

    state: GameState
    x: str = HUMAN
    o: str = HUMAN
    id: str = field(default_factory=new_game_id)
    score: Score = field(default_factory=Score)
    assisted: bool = False
    elapsed: float = 0.0
    saved_at: str = ""
    forfeited: bool = False
    ended_by: Player = Player.NONE

    @classmethod
    def of(cls, game: SavedGame | GameState) -> SavedGame:
        """The game itself, or a bare state as a game between two people."""
        return game if isinstance(game, SavedGame) else cls(game)

    def agent(self, player: Player) -> str:
        """The name of who plays this side."""
        return self.x if player is Player.X else self.o

    @property
    def humans(self) -> tuple[Player, ...]:
        """The sides that people play."""
        return tuple(side for side in SIDES if self.agent(side) == HUMAN)

    @property
    def ending(self) -> Ending | None:
        """How the game ended, if it has."""
        if self.state.outcome is Outcome.ABANDONED:
            return Ending.FORFEITED if self.forfeited else Ending.ABANDONED
        return Ending.PLAY if self.state.is_over else None

    @property
    def outcome(self) -> Outcome:
        """The state's outcome, except that a forfeit is the other side's win."""
        return Outcome.win_for(self.ended_by.opponent) if self.forfeited else self.state.outcome


# Letter case matters only in the name of a user's own bot.
_BUILT_IN_NAME = re.compile(r"\w+(:(easy|medium|hard|[\w, ]*=[\w, =]*))?", re.IGNORECASE)


def timestamp() -> str:
    """Now, as stored files give it. Such strings sort in time order."""
    return datetime.now(UTC).isoformat(timespec="microseconds")


def dump_game(game: SavedGame) -> str:
    """The text of a save file."""
    document = {
        "version": FORMAT_VERSION,
        "id": game.id,
        "saved_at": game.saved_at,
        "rules": asdict(game.state.rules),
        "x": game.x,
        "o": game.o,
        "moves": [
            {"player": move.player, "cell": str(move.position), "time": move.timestamp}
            for move in game.state.history
        ],
        "outcome": game.outcome,
        "ending": game.ending,
        "ended_by": game.ended_by if game.ended_by in SIDES else None,
        "elapsed": game.elapsed,
        "assisted": game.assisted,
        "score": asdict(game.score),
    }
    return json.dumps(document, indent=2) + "\n"


def load_game(text: str) -> SavedGame:
    """The inverse of `dump_game`. The moves go through the engine, so the game is a legal one."""
    fields = parse_json(text)
    rules = read_rules(fields)
    moves = [
        Move(
            move.choice("player", SIDES),
            parse_cell(move.text("cell"), rules.size),
            move.seconds("time"),
        )
        for move in fields.sections("moves")
    ]
    state = replay(rules, moves)
    _, ending, ended_by = read_ending(fields, state.outcome)
    score = fields.section("score")
    return SavedGame(
        state=abandon(state) if ending in (Ending.ABANDONED, Ending.FORFEITED) else state,
        x=read_agent(fields, "x"),
        o=read_agent(fields, "o"),
        id=read_id(fields),
        score=Score(score.integer("x_wins"), score.integer("o_wins"), score.integer("draws")),
        assisted=fields.boolean("assisted"),
        elapsed=fields.seconds("elapsed"),
        saved_at=fields.text("saved_at", longest=40),
        forfeited=ending is Ending.FORFEITED,
        ended_by=ended_by,
    )


def read_rules(fields: Fields) -> Rules:
    """The `rules` of a stored game."""
    rules = fields.section("rules")
    return Rules(
        rules.integer("size"),
        rules.integer("k"),
        rules.boolean("misere"),
        rules.boolean("early_draw"),
        rules.choice("first", SIDES),
    )


def read_id(fields: Fields) -> str:
    """The `id` of a stored game. It becomes part of a file's name, so it is kept plain."""
    game_id = fields.text("id").lower()
    if not re.fullmatch("[a-z0-9_-]{1,64}", game_id):
        raise FormatError("id must be up to 64 letters, digits, '-' and '_'.")
    return game_id


def read_agent(fields: Fields, key: str) -> str:
    """The name of one side's agent."""
    name = fields.text_or_path(key)
    return name.lower() if _BUILT_IN_NAME.fullmatch(name) else name


def read_ending(fields: Fields, replayed: Outcome) -> tuple[Outcome, Ending | None, Player]:
    """The outcome, how it came about and by whom, checked against what the moves lead to."""
    outcome = fields.choice("outcome", Outcome)
    ending = fields.choice("ending", Ending) if "ending" in fields else None
    ended_by, expected = Player.NONE, replayed
    if ending in (Ending.ABANDONED, Ending.FORFEITED) and replayed is Outcome.IN_PROGRESS:
        if ending is Ending.FORFEITED or "ended_by" in fields:
            ended_by = fields.choice("ended_by", SIDES)
        forfeit = Outcome.win_for(ended_by.opponent)
        expected = forfeit if ending is Ending.FORFEITED else Outcome.ABANDONED
    elif replayed is not Outcome.IN_PROGRESS:
        ending = Ending.PLAY
    if outcome is not expected:
        raise FormatError(f"its outcome is {outcome}, but its moves lead to {expected}.")
    return outcome, ending, ended_by
