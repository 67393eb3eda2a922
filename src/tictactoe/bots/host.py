"""The program that a `Bot` runs in its child process.

The first request is the bot's name and form. Each later request is one of these:

| Request                        | Reply                                                    |
|--------------------------------|----------------------------------------------------------|
| A seed, and a shape or None    | The shapes that the bot may want, once it has been built |
| A game, as `3,3,0,0,X B2 A1`   | The bot's move, as `ROW COL`                             |

A failure is `!` and its cause.
"""

import sys
from collections.abc import Iterator
from functools import cache, lru_cache
from random import Random
from typing import Any

from tictactoe.bots.adapter import Adapter
from tictactoe.bots.child import Reply
from tictactoe.bots.faults import describe
from tictactoe.bots.forms import BotForm, Shape
from tictactoe.bots.load import load_agent
from tictactoe.bots.names import BotName
from tictactoe.bots.seeding import NumpySeeder, seed_generators
from tictactoe.engine import GameState, Player, Position, Rules, make_move, new_game


class Host:
    """Loads one bot, and answers the requests for it."""

    def __init__(self, name: BotName, form: BotForm) -> None:
        self.numpy_seeder = NumpySeeder()
        self._name = name
        self._form = form
        self._adapter: Adapter | None = None

    def answer(self, request: tuple[int, str | None] | str) -> str:
        """Return the reply to one request. Nothing that the user's code raises gets past this."""
        try:
            adapter = self._adapter or self._load()
            if isinstance(request, str):
                move = adapter.choose_move(_read_game(request))
                return f"{move.row} {move.col}"
            seed, shape = request
            self.numpy_seeder.seed = seed
            adapter.start_game(seed)
            if shape:
                adapter.shapes = [Shape(shape)]
            return " ".join(adapter.shapes)
        except BaseException as error:
            return f"!{describe(error)}"

    def _load(self) -> Adapter:
        seed_generators(0)  # The module may draw random numbers as it is imported.
        agent = load_agent(self._name)
        self._adapter = Adapter(agent, Random(0), self._form, self._name.arguments)
        return self._adapter


def main(requests: Iterator[Any], reply: Reply) -> None:
    """Answer requests until the parent closes the pipe."""
    host = Host(*next(requests))
    sys.meta_path.insert(0, host.numpy_seeder)
    for request in requests:
        reply(host.answer(request).encode())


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
