"""The lines of the history: one for each ending of a game, and one for each score reset."""

from __future__ import annotations

import json
import zlib
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache
from typing import TypeGuard

from tictactoe.engine import Outcome, Player, Rules, abandon
from tictactoe.engine.notation import format_moves, parse_moves
from tictactoe.engine.player import SIDES
from tictactoe.storage.fields import FORMAT_VERSION, FormatError, parse_json
from tictactoe.storage.game import (
    HUMAN,
    Ending,
    SavedGame,
    read_agent,
    read_ending,
    read_id,
    read_rules,
)

_encode = json.JSONEncoder(separators=(",", ":")).encode
_LEFT_OUT_WHEN = {"ended_by": Player.NONE, "assisted": False, "repeat": False}


class Mode(StrEnum):
    """The command that a game was played in."""

    PLAY = "play"
    WATCH = "watch"
    TOURNAMENT = "tournament"


@dataclass(frozen=True)
class GameRecord:
    """One ending of a game. A `repeat` is a later ending of a game that has already counted."""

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
        """The record of a game from `play` or `watch` that has just ended."""
        assert game.ending is not None
        return cls(
            id=game.id,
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
        """The outcome as it is scored: abandoning a game against the computer loses it."""
        if self.outcome is Outcome.ABANDONED and (self.x == HUMAN) != (self.o == HUMAN):
            return Outcome.O_WINS if self.x == HUMAN else Outcome.X_WINS
        return self.outcome

    @property
    def reference(self) -> str:
        """What `history` lists it by: its id, and for a later ending a suffix as well."""
        return f"{self.id}.{zlib.crc32(self.moves.encode()) % 4096:03x}" if self.repeat else self.id

    @property
    def humans(self) -> tuple[Player, ...]:
        """The sides that people played."""
        return tuple(
            side for side, name in zip(SIDES, (self.x, self.o), strict=True) if name == HUMAN
        )

    def to_game(self) -> SavedGame:
        """The game, to replay or analyse."""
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
    """The two-player score starts again from here."""

    at: str


Record = GameRecord | ScoreReset


def is_interactive(record: Record) -> TypeGuard[GameRecord]:
    """Is this an ending in `play` or `watch`?"""
    return isinstance(record, GameRecord) and record.mode is not Mode.TOURNAMENT


def dump_record(record: Record) -> str:
    """One line of the history, with its newline."""
    if isinstance(record, ScoreReset):
        return _encode({"version": FORMAT_VERSION, "type": "reset", "at": record.at}) + "\n"
    document = {"version": FORMAT_VERSION, "type": "game", **vars(record)}
    document["rules"] = vars(record.rules)
    for key, usual in _LEFT_OUT_WHEN.items():
        if document[key] is usual:
            del document[key]
    return _encode(document) + "\n"


def load_record(line: bytes, is_checked: bool = False) -> Record:
    """The inverse of `dump_record`; raises a `GameError` for a line that is not a true record.

    The moves of a line that `is_checked` already are not replayed again.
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
    return parse_moves(moves, rules).outcome
