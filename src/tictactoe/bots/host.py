"""The program that a `Bot` runs in its child process.

| Request                                         | Reply, in JSON                           |
|-------------------------------------------------|------------------------------------------|
| The bot's name, which comes first               | Nothing, once its file has been imported |
| A seed and a form                               | Its `Parameters`, once it has been built |
| A seed or None, and a game: `3,3,0,0,X B2 A1`   | Its `Answer`                             |

A failure is `!` and its cause.
"""

import json
import sys
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import Any

from tictactoe.bots.adapter import Adapter
from tictactoe.bots.child import Reply
from tictactoe.bots.faults import describe
from tictactoe.bots.forms import Form
from tictactoe.bots.load import find_agent, import_source
from tictactoe.bots.names import BotName
from tictactoe.bots.seeding import NumpySeeder, seed_generators
from tictactoe.engine import GameState, Player, Position, Rules, make_move, new_game


def main(requests: Iterator[Any], reply: Reply) -> None:
    """Answer requests until the parent closes the pipe. Nothing that a bot raises gets by."""
    sys.meta_path.insert(0, numpy_seeder := NumpySeeder())
    adapter = None
    for request in requests:
        try:
            result: object = []
            match request:
                case BotName() as name:
                    seed_generators(0)  # The module may draw random numbers as it is imported.
                    module = import_source(name)
                case seed, tuple(form):
                    numpy_seeder.seed = seed
                    adapter = adapter or Adapter(find_agent(module, name), name.arguments)
                    result = adapter.start_game(seed, Form(*form))
                case seed, game if adapter:
                    result = adapter.answer(_read_game(game), seed)
            reply(json.dumps(result).encode())
        except BaseException as error:
            reply(f"!{describe(error)}".encode())


@lru_cache(maxsize=1 << 15)
def _read_game(text: str) -> GameState:
    """Return the state that `text` gives: the rules, and then the moves."""
    before, _, last = text.rpartition(" ")
    if before:
        return make_move(_read_game(before), _read_cell(last))
    *numbers, first = last.split(",")
    size, k, misere, early_draw = map(int, numbers)
    return new_game(Rules(size, k, bool(misere), bool(early_draw), Player(first)))


_read_cell = cache(Position.parse)
