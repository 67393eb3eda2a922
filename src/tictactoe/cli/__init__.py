"""The command line: arguments, configuration and wiring."""

from tictactoe.cli.entry import main

__all__ = ["main"]
