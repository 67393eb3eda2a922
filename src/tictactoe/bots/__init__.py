"""Bots: the agents that users write, and the child processes that they run in.

Finding one:   `names` reads `bot.py:Name`, and `candidates` lists what in a file could be meant.
               `load` imports it, and `namesake` lets it keep a `tictactoe.py` of its own.
Calling one:   `bot` is the `Agent`. `forms` has the ways to call it, `trial` settles on one with
               some `questions`, and `adapter` makes the call. `seeding` makes it repeat, and
               `faults` words its errors.
Containing it: `client` is this side of the pipe, and `host` the other. `child` runs the process,
               `guard` ends it, and `prints` shows what it prints.
"""
