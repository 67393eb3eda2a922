"""A save as JSON, and the parts of that format which history lines share."""

import json
import re
from dataclasses import asdict
from datetime import UTC, datetime

from tictactoe.engine import Move, Outcome, Player, Rules, abandon, replay
from tictactoe.engine.notation import parse_cell
from tictactoe.engine.player import SIDES
from tictactoe.storage.fields import FORMAT_VERSION, Fields, FormatError, parse_json
from tictactoe.storage.saved_game import Ending, SavedGame, Score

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
