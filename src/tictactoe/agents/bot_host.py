"""The program that a `Bot` runs in its child process: loads the user's class and asks it."""

import importlib
import importlib.util
import inspect
import json
import os
import random
import sys
import threading
import traceback
from collections.abc import Callable
from pathlib import Path
from queue import SimpleQueue
from typing import IO, Any

from tictactoe.agents.protocol import AgentError
from tictactoe.engine import Position, Rules, replay
from tictactoe.engine.errors import did_you_mean

_PACKAGE_FOLDER = str(Path(__file__).parents[1])


def load_class(name: str) -> Callable[..., Any]:
    """Import the class that `path.py:Class` or `package.module:Class` names."""
    source, _, class_name = name.rpartition(":")
    if source.endswith(".py"):
        path = Path(source).expanduser().resolve()
        spec = importlib.util.spec_from_file_location(f"bot_{path.stem}", path)
        if not path.is_file() or spec is None or spec.loader is None:
            raise AgentError(f"there is no file {source}")
        sys.path.insert(0, str(path.parent))
        module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(module)
    else:
        sys.path.insert(0, str(Path.cwd()))
        module = importlib.import_module(source)
    found: Callable[..., Any] | None = getattr(module, class_name, None)
    if found is None:
        classes = [key for key, value in vars(module).items() if inspect.isclass(value)]
        raise AgentError(f"{source} has no class {class_name}.{did_you_mean(class_name, classes)}")
    if not callable(getattr(found, "choose_move", None)):
        raise AgentError(f"{class_name} has no method choose_move(self, state)")
    return found


class Server:
    """Answers requests with one instance of the user's class for each game."""

    def __init__(self, name: str) -> None:
        self._name = name
        self._class: Callable[..., Any] | None = None
        self._takes_rng = False
        self._agent: Any = None

    def answer(self, request: dict[str, Any]) -> dict[str, Any]:
        """The reply to one request. Nothing that the user's code raises gets past this."""
        try:
            if "new_game" in request:
                self._new_game(request["new_game"])
                return {}
            return {"move": self._move(Rules(*request["rules"]), request["moves"])}
        except AgentError as error:
            return {"fault": str(error)}
        except BaseException as error:
            return {"fault": _describe(error)}

    def _new_game(self, seed: int) -> None:
        if self._class is None:
            random.seed(0)  # For what the module draws as it is imported.
            self._class = load_class(self._name)
            self._takes_rng = "rng" in inspect.signature(self._class).parameters
        random.seed(seed)
        self._agent = self._class(rng=random.Random(seed)) if self._takes_rng else self._class()

    def _move(self, rules: Rules, moves: list[int]) -> tuple[int, int]:
        state = replay(rules, [Position.from_index(move, rules.size) for move in moves])
        move = self._agent.choose_move(state)
        if not isinstance(move, Position):
            raise AgentError(f"it returned {repr(move)[:40]}, which is not a Position(row, col)")
        return move.row, move.col


def _describe(error: BaseException) -> str:
    """The exception in one line, with the place in the user's code."""
    if isinstance(error, SystemExit):
        what = f"it called sys.exit({'' if error.code is None else repr(error.code)})"
    else:
        what = f"it raised {traceback.format_exception_only(error)[-1].strip()}"[:200]
    places = [
        (frame.filename, frame.lineno)
        for frame in traceback.extract_tb(error.__traceback__)
        if not frame.filename.startswith((_PACKAGE_FOLDER, "<", str(Path(random.__file__).parent)))
    ]
    if isinstance(error, SyntaxError) and error.filename:
        places.append((error.filename, error.lineno))
    return f"{what} ({Path(places[-1][0]).name}, line {places[-1][1]})" if places else what


def _listen(stream: IO[str], requests: SimpleQueue[str]) -> None:
    for line in stream:
        requests.put(line)
    os._exit(0)  # The parent is gone, and a bot stuck in a loop must not outlive it.


def main(name: str) -> None:
    """Serve until the parent closes the pipe."""
    # The pipes move to private descriptors, out of reach of the bot's input() and print().
    incoming, outgoing = os.fdopen(os.dup(0)), os.fdopen(os.dup(1), "w")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    requests: SimpleQueue[str] = SimpleQueue()
    threading.Thread(target=_listen, args=(incoming, requests), daemon=True).start()
    server = Server(name)
    while True:
        print(json.dumps(server.answer(json.loads(requests.get()))), file=outgoing, flush=True)


if __name__ == "__main__":
    main(sys.argv[1])
