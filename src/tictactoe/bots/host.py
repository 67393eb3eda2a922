"""The program that a `Bot` runs in its child process. Each request and each reply is one line.

| Request                  | Reply                                                       |
|--------------------------|-------------------------------------------------------------|
| `game SEED`              | `ok`, once the agent is loaded, seeded and built            |
| `move 3,3,0,0,X B2 A1`   | The index of its move, under these rules, after these moves |
| `recall 3,3,0,0,X B2 A1` | The same, with ` again` if `Adapter.recall_move` reused it  |

A failure is `!` and its cause.
"""

import os
import sys
from functools import lru_cache
from random import Random

from tictactoe.bots import pipes, windows_job
from tictactoe.bots.adapter import Adapter
from tictactoe.bots.faults import describe
from tictactoe.bots.guard import kill_tree
from tictactoe.bots.load import load_agent
from tictactoe.bots.names import BotName
from tictactoe.bots.seeding import NumpySeeder, seed_generators
from tictactoe.engine import GameState, Player, Position, Rules, make_move, new_game


class Server:
    """Answers the requests for one agent."""

    def __init__(self, name: BotName) -> None:
        self.numpy_seeder = NumpySeeder()
        self._name = name
        self._adapter: Adapter | None = None

    def answer(self, request: str) -> str:
        """The reply to one request. Nothing that the user's code raises gets past this."""
        verb, _, rest = request.partition(" ")
        try:
            adapter = self._adapter or self._load()
            if verb == "game":
                self.numpy_seeder.seed = seed = int(rest)
                adapter.start_game(seed)
                return "ok"
            state = _read_state(rest)
            size = state.board.rules.size
            if verb == "move":
                return str(adapter.choose_move(state).to_index(size))
            move, is_reused = adapter.recall_move(state)
            return f"{move.to_index(size)}{' again' if is_reused else ''}"
        except BaseException as error:
            return f"!{describe(error)}"

    def _load(self) -> Adapter:
        seed_generators(0)  # For what the module draws as it is imported.
        self._adapter = Adapter(load_agent(self._name), Random(0), self._name.arguments)
        return self._adapter


@lru_cache(maxsize=1 << 15)
def _read_state(text: str) -> GameState:
    before, _, last = text.rpartition(" ")
    if before:
        return make_move(_read_state(before), _read_cell(last))
    *numbers, first = last.split(",")
    size, k, misere, early_draw = map(int, numbers)
    return new_game(Rules(size, k, bool(misere), bool(early_draw), Player(first)))


_read_cell = lru_cache(maxsize=None)(Position.parse)


def main() -> None:
    """Serve until the parent closes the pipe."""
    if sys.platform == "win32":
        windows_job.end_descendants_with_this_process()
    server = Server(BotName(*sys.argv[1:]))
    del sys.argv[1:]  # The bot may read its own.
    sys.meta_path.insert(0, server.numpy_seeder)
    # The pipes move to private descriptors, out of reach of the bot's input() and print().
    read, replies = pipes.reader(os.dup(0)), os.fdopen(os.dup(1), "wb", buffering=0)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    try:
        unfinished = ""
        while data := read(None):
            *requests, unfinished = (unfinished + data.decode()).split("\n")
            for request in requests:
                replies.write(f"{server.answer(request.rstrip())}\n".encode())
    finally:
        kill_tree(os.getpid())


if __name__ == "__main__":
    main()
