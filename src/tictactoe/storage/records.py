"""The records in the history, one a line: the ending of a game, or a reset of the score."""

from __future__ import annotations

import json
import zlib
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache
from typing import TypeGuard

from tictactoe.engine import Outcome, Player, Rules, abandon
from tictactoe.engine.notation import format_moves, parse_moves
from tictactoe.fields import FormatError
from tictactoe.storage.files import FORMAT_VERSION, parse_json
from tictactoe.storage.saved_game import (
    HUMAN,
    Ending,
    SavedGame,
    human_sides,
    plain_id,
    read_agent,
    read_ending,
    read_id,
    read_rules,
)

_encode = json.JSONEncoder(separators=(",", ":")).encode
# To keep lines short, these keys are left out when they have these values.
_DEFAULTS = {"ended_by": Player.NONE, "assisted": False, "repeat": False}


class Mode(StrEnum):
    """The command that a game was played in."""

    PLAY = "play"
    WATCH = "watch"
    TOURNAMENT = "tournament"


@dataclass(frozen=True)
class GameRecord:
    """One ending of a game. After an undo or a reload, a game can end more than once.

    Attributes:
        id: The game's id, which all of its endings share.
        at: When it ended, in ISO 8601 and UTC.
        moves: The cells played, as in "B2 A1 C3".
        outcome: Who won. A forfeit is a win for the other side.
        ended_by: The side that abandoned or forfeited it, or `Player.NONE`.
        assisted: Whether the user had help: an undo, a hint, labels or a chosen starting position.
        repeat: Whether the game had ended before. Only its first ending counts in the totals.
    """

    id: str
    at: str
    mode: Mode
    rules: Rules
    x: str
    o: str
    moves: str
    outcome: Outcome
    ending: Ending = Ending.PLAY
    ended_by: Player = Player.NONE
    assisted: bool = False
    repeat: bool = False

    @classmethod
    def of(cls, game: SavedGame, at: str) -> GameRecord:
        """Return the record of a game from `play` or `watch` that ended at the time `at`."""
        assert game.ending is not None
        return cls(
            id=plain_id(game.id),
            at=at,
            mode=Mode.PLAY if game.humans else Mode.WATCH,
            rules=game.state.rules,
            x=game.x,
            o=game.o,
            moves=format_moves(game.state.positions),
            outcome=game.outcome,
            ending=game.ending,
            ended_by=game.ended_by,
            assisted=game.assisted,
        )

    @property
    def result(self) -> Outcome:
        """Return the outcome as it is scored: abandoning a game against the computer is a loss."""
        if self.outcome is Outcome.ABANDONED and (self.x == HUMAN) != (self.o == HUMAN):
            return Outcome.O_WINS if self.x == HUMAN else Outcome.X_WINS
        return self.outcome

    @property
    def reference(self) -> str:
        """Return what the user types to open this ending: the id, with a suffix for a repeat."""
        return f"{self.id}.{zlib.crc32(self.moves.encode()) % 4096:03x}" if self.repeat else self.id

    @property
    def humans(self) -> tuple[Player, ...]:
        """Return the sides that people played."""
        return human_sides(self.x, self.o)

    def to_game(self) -> SavedGame:
        """Replay the moves, and return the game as a save would hold it."""
        state = parse_moves(self.moves, self.rules)
        return SavedGame(
            state if self.ending is Ending.PLAY else abandon(state),
            self.x,
            self.o,
            self.id,
            assisted=self.assisted,
            saved_at=self.at,
            forfeited=self.ending is Ending.FORFEITED,
            ended_by=self.ended_by,
        )


@dataclass(frozen=True)
class ScoreReset:
    """A record that the two-player score was set back to zero at the time `at`."""

    at: str


Record = GameRecord | ScoreReset


def is_interactive(record: Record) -> TypeGuard[GameRecord]:
    """Tell whether the record is a game from `play` or `watch`."""
    return isinstance(record, GameRecord) and record.mode is not Mode.TOURNAMENT


def dump_record(record: Record) -> str:
    """Return the line of the history for `record`, with its newline."""
    if isinstance(record, ScoreReset):
        return _encode({"version": FORMAT_VERSION, "type": "reset", "at": record.at}) + "\n"
    document = {"version": FORMAT_VERSION, "type": "game", **vars(record)}
    document["rules"] = vars(record.rules)
    for key, default in _DEFAULTS.items():
        if document[key] is default:
            del document[key]
    return _encode(document) + "\n"


def load_record(line: str | bytes, is_checked: bool = False) -> Record:
    """Return the record on a line of the history, or raise a `GameError` if it is damaged.

    `is_checked` says that this line has loaded before, which saves replaying its moves.
    """
    fields = parse_json(line)
    if fields.choice("type", ("game", "reset")) == "reset":
        return ScoreReset(fields.text("at"))
    rules, moves = read_rules(fields), fields.text("moves")
    if is_checked and "ending" in fields and fields.choice("ending", Ending) is Ending.PLAY:
        replayed = fields.choice("outcome", Outcome)
    else:
        replayed = _replayed_outcome(moves, rules)
    outcome, ending, ended_by = read_ending(fields, replayed)
    if ending is None or outcome is Outcome.IN_PROGRESS:
        raise FormatError("the game has not ended.")
    return GameRecord(
        id=read_id(fields),
        at=fields.text("at", longest=40),
        mode=fields.choice("mode", Mode),
        rules=rules,
        x=read_agent(fields, "x"),
        o=read_agent(fields, "o"),
        moves=moves,
        outcome=outcome,
        ending=ending,
        ended_by=ended_by,
        assisted="assisted" in fields and fields.boolean("assisted"),
        repeat="repeat" in fields and fields.boolean("repeat"),
    )


@lru_cache(maxsize=1 << 14)
def _replayed_outcome(moves: str, rules: Rules) -> Outcome:
    """Return the outcome of `moves`. It is cached because tournaments repeat their games."""
    return parse_moves(moves, rules).outcome
