"""Agents that users write.

`Adapter` makes any class, object or function into a well-behaved `Agent`, with `answers` to read
what it returns, `faults` to word what it raises and `seeding` to make it repeat.

`Bot` keeps one in a child process. On this side are `client`, `process`, `prints` and `guard`; on
the other, `host`, with `loader` and `namesake` to import the user's file, and `windows_job`.
Both read through `pipes`.
"""

from tictactoe.bots.adapter import Adapter
from tictactoe.bots.client import Bot

__all__ = ["Adapter", "Bot"]
