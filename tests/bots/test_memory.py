"""A first move is reused only where asking again could not give another game."""

import random
from random import Random

import pytest

from tests.support.games import play
from tictactoe.bots import memory
from tictactoe.bots.adapter import Adapter

PRELUDE = "import functools, random\n"
# Each bot's later answers show all that it has kept from its first move.
REUSABLE = {
    "no memory": "def choose_move(state): return len(state.history)",
    "chance": "def choose_move(state): return random.randrange(9)",
    "its own generator": "def choose_move(state, rng): return rng.randrange(9)",
    "a constant table": "T = [[3], [4]]\ndef choose_move(state): return T[len(state.history)][0]",
    "a counter in the instance": (
        "class choose_move:\n turns = 0\n"
        " def choose_move(self, state): self.turns += 1; return self.turns"
    ),
    "a global counter that it resets": (
        "turns = 0\ndef choose_move(state):\n global turns\n"
        " turns = turns + 1 if state.history else 0; return turns"
    ),
}
ASKED_EVERY_TIME = {
    "a growing global": "n = 0\ndef choose_move(state):\n global n; n += 1; return n % 9",
    "a global list": "seen = []\ndef choose_move(state): seen.append(0); return len(seen) % 9",
    "a list in the instance": (
        "class choose_move:\n def __init__(self): self.seen = []\n"
        " def choose_move(self, state): self.seen.append(0); return len(self.seen)"
    ),
    "a new list in the instance": (
        "class choose_move:\n seen = None\n def choose_move(self, state):\n"
        "  self.seen = self.seen or []; self.seen.append(0); return len(self.seen)"
    ),
    "a slot": (
        "class choose_move:\n __slots__ = ['n']\n"
        " def choose_move(self, state): self.n = getattr(self, 'n', 0) + 1; return self.n"
    ),
    "a class attribute": (
        "class choose_move:\n n = 0\n"
        " def choose_move(self, state): type(self).n += 1; return self.n % 9"
    ),
    "a function attribute": (
        "def choose_move(state): choose_move.n += 1; return choose_move.n % 9\nchoose_move.n = 0"
    ),
    "a default": "def choose_move(state, seen=[]): seen.append(0); return len(seen) % 9",
    "a closure": (
        "def make(n):\n def inner(state):\n  nonlocal n; n += 1; return n % 9\n return inner\n"
        "choose_move = make(0)"
    ),
    "a helper's list": (
        "seen = []\ndef count(): return [seen.append(0) or len(seen) for _ in [0]][0]\n"
        "def choose_move(state): return count() % 9"
    ),
    "a generator": "cells = (n % 9 for n in range(99))\ndef choose_move(state): return next(cells)",
    "a generator of its own making": (
        "own = random.Random(1)\ndef choose_move(state): return own.randrange(9)"
    ),
    "globals()": (
        "def choose_move(state):\n"
        " globals()['n'] = globals().get('n', 0) + 1; return globals()['n'] % 9"
    ),
}


def six_games(source, monkeypatch):
    """Return the bot's answers, and how often it really worked out its first move."""
    exec(PRELUDE + source, scope := {"__name__": "some_bot"})
    thought, think = [], Adapter._think
    monkeypatch.setattr(Adapter, "_think", lambda *call: thought.append(call[1]) or think(*call))
    bot, answers = Adapter(scope["choose_move"], Random(0)), []
    for _ in range(6):
        bot.start_game(7)
        answers += [bot.choose_move(play(moves, 9)) for moves in ("", "I9", "H9")]
    return answers, thought.count(play("", 9))


@pytest.mark.parametrize("kind", [*REUSABLE, *ASKED_EVERY_TIME])
def test_reuse_changes_no_answer(kind, monkeypatch):
    source, before = (REUSABLE | ASKED_EVERY_TIME)[kind], random.getstate()
    with monkeypatch.context() as patch:
        answers, openings = six_games(source, patch)
    monkeypatch.setattr(memory.FirstMoves, "choose", lambda _self, _state, think, *_: think())
    assert six_games(source, monkeypatch) == (answers, 6)
    assert openings == (2 if kind in REUSABLE else 6)
    random.setstate(before)
