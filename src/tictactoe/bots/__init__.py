"""Bots: the agents that users write, and the child processes that they run in.

Finding one:   `names` reads `bot.py:Name`, `load` imports it, and `namesake` lets it keep a
               `tictactoe.py` of its own.
Calling one:   `adapter` makes it an `Agent`. `forms` has the boards that it can be given and the
               answers that it can give, and `trial` finds which board it wants. `seeding` makes it
               repeat, `memory` saves it from repeating itself, and `faults` words its errors.
Containing it: `client` is this side of the pipe, and `host` the other. `child` runs the process,
               `guard` ends it, and `prints` shows what it prints.
"""
