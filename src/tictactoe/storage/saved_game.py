"""A saved game, with its players, score and clock, and the JSON that a save file holds."""

from __future__ import annotations

import json
import os
import re
import zlib
from contextlib import suppress
from dataclasses import asdict, dataclass, field, replace
from datetime import UTC, datetime, timedelta
from enum import StrEnum

from tictactoe.engine import GameState, Move, Outcome, Player, Rules, abandon, replay
from tictactoe.engine.notation import parse_cell
from tictactoe.engine.player import SIDES
from tictactoe.fields import Fields, FormatError
from tictactoe.storage.files import FORMAT_VERSION, parse_json

HUMAN = "human"
_PLAIN_ID = re.compile("[a-z0-9_-]{1,64}")
# A name of this form is read in any letter case. Any other is a bot's, and its case matters.
_BUILT_IN_NAME = re.compile(r"\w+(:(easy|medium|hard|[\w, ]*=[\w, =]*))?", re.IGNORECASE)
_latest_time = datetime.min.replace(tzinfo=UTC)


def new_game_id() -> str:
    """Return a random id that is short enough to type.

    It does not come from the seed, because two runs with one seed are two different games.
    """
    return os.urandom(5).hex()


def plain_id(game_id: str) -> str:
    """Return the id under which the history and the autosave keep a game.

    A game saved from Python may have any text as its id. Text that would be unsafe in a file's
    name is replaced with its checksum.
    """
    if _PLAIN_ID.fullmatch(game_id):
        return game_id
    return f"{zlib.crc32(game_id.encode(errors='replace')):08x}"


def timestamp() -> str:
    """Return the current time in ISO 8601, in UTC. Such strings sort in time order."""
    # Windows's clock may tick only every 16 ms, and two saves within a tick still need an order.
    global _latest_time
    _latest_time = max(datetime.now(UTC), _latest_time + timedelta(microseconds=1))
    return _latest_time.isoformat(timespec="microseconds")


def human_sides(x: str, o: str) -> tuple[Player, ...]:
    """Return the sides that people play, given the names of X's agent and O's."""
    return tuple(side for side, name in ((Player.X, x), (Player.O, o)) if name == HUMAN)


class Ending(StrEnum):
    """How a game ended: on the board, by a player leaving it, or by an agent failing to move."""

    PLAY = "play"
    ABANDONED = "abandoned"
    FORFEITED = "forfeited"


@dataclass(frozen=True)
class Score:
    """The score of a match: how many games each side has won, and how many were drawn."""

    x_wins: int = 0
    o_wins: int = 0
    draws: int = 0

    def plus(self, outcome: Outcome) -> Score:
        """Return the score after one more game with this `outcome`."""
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
    """Everything that a save holds: a game, who plays it, and the score of their match.

    Attributes:
        state: The position and its moves. After a forfeit, too, its outcome is `ABANDONED`.
        x: The name of X's agent with its settings spelt out, such as `minimax:hard`.
        id: Identifies the game in all of its saves, and in the history.
        assisted: Whether the user had help: an undo, a hint, labels or a chosen starting position.
        elapsed: The seconds since the game began.
        saved_at: When it was saved, in ISO 8601 and UTC. If it is empty, saving fills it in.
            Equality ignores it.
        forfeited: Whether `ended_by` lost the game by failing to give a legal move.
        ended_by: The side that abandoned or forfeited the game, or `Player.NONE`.
        opening_plies: How many of the first moves a tournament made at random. Only a game from
            `--games-out` has any: a save does not keep this, and equality ignores it.
    """

    state: GameState
    x: str = HUMAN
    o: str = HUMAN
    id: str = field(default_factory=new_game_id)
    score: Score = field(default_factory=Score)
    assisted: bool = False
    elapsed: float = 0.0
    saved_at: str = field(default="", compare=False)
    forfeited: bool = False
    ended_by: Player = Player.NONE
    opening_plies: int = field(default=0, compare=False)

    @classmethod
    def of(cls, game: SavedGame | GameState) -> SavedGame:
        """Return `game` as a `SavedGame`. A bare state becomes a game between two people."""
        return game if isinstance(game, SavedGame) else cls(game)

    def agent(self, player: Player) -> str:
        """Return the name of the agent on the side `player`."""
        return self.x if player is Player.X else self.o

    @property
    def humans(self) -> tuple[Player, ...]:
        """Return the sides that people play."""
        return human_sides(self.x, self.o)

    @property
    def ending(self) -> Ending | None:
        """Return how the game ended, or None if it is in progress."""
        if self.state.outcome is Outcome.ABANDONED:
            return Ending.FORFEITED if self.forfeited else Ending.ABANDONED
        return Ending.PLAY if self.state.is_over else None

    @property
    def outcome(self) -> Outcome:
        """Return the game's outcome, counting a forfeit as a win for the other side."""
        return Outcome.win_for(self.ended_by.opponent) if self.forfeited else self.state.outcome


def dump_game(game: SavedGame) -> str:
    """Return the text of the save file for `game`."""
    document: dict[str, object] = {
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
    if not _has_plain_names(game):
        document["verbatim"] = True
    return json.dumps(document, indent=2) + "\n"


def _has_plain_names(game: SavedGame) -> bool:
    """Tell whether `read_id` and `read_agent` would return the game's id and agents unchanged."""
    names = Fields({"id": game.id, "x": game.x, "o": game.o})
    with suppress(FormatError):
        read_back = read_id(names), read_agent(names, "x"), read_agent(names, "o")
        return read_back == (game.id, game.x, game.o)
    return False


def load_game(text: str) -> SavedGame:
    """Return the game in the text of a save file, or raise a `GameError` that says what is wrong.

    The moves are replayed through the engine, so only a legal game loads.
    """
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
    if "verbatim" in fields and fields.boolean("verbatim"):
        game_id, x, o = fields.text("id"), fields.text_or_path("x"), fields.text_or_path("o")
    else:
        game_id, x, o = read_id(fields), read_agent(fields, "x"), read_agent(fields, "o")
    return SavedGame(
        state=abandon(state) if ending in (Ending.ABANDONED, Ending.FORFEITED) else state,
        x=x,
        o=o,
        id=game_id,
        score=Score(score.integer("x_wins"), score.integer("o_wins"), score.integer("draws")),
        assisted=fields.boolean("assisted"),
        elapsed=fields.seconds("elapsed"),
        saved_at=fields.text("saved_at", longest=40),
        forfeited=ending is Ending.FORFEITED,
        ended_by=ended_by,
    )


def read_rules(fields: Fields) -> Rules:
    """Return the rules of a save or a history line."""
    rules = fields.section("rules")
    return Rules(
        rules.integer("size"),
        rules.integer("k"),
        rules.boolean("misere"),
        rules.boolean("early_draw"),
        rules.choice("first", SIDES),
    )


def read_id(fields: Fields) -> str:
    """Return the id of a save or a history line. It must be safe to use in a file's name."""
    game_id = fields.text("id").lower()
    if not _PLAIN_ID.fullmatch(game_id):
        raise FormatError("id must be up to 64 letters, digits, '-' and '_'.")
    return game_id


def read_agent(fields: Fields, key: str) -> str:
    """Return the agent's name under `key`, in lower case unless it names a user's bot."""
    name = fields.text_or_path(key)
    return name.strip().lower() if _BUILT_IN_NAME.fullmatch(name.strip()) else name


def read_ending(fields: Fields, replayed: Outcome) -> tuple[Outcome, Ending | None, Player]:
    """Return a stored game's outcome, its ending, and the side that abandoned or forfeited it.

    `replayed` is the outcome that its moves lead to. A stored outcome that disagrees is refused.
    """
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
