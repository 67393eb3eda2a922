"""Writing a user's bot to the test's folder."""

from pathlib import Path

TEMPLATE = """\
import os, random, sys
from tictactoe import *
from tictactoe.agents import MinimaxAgent

class Bot:
    def choose_move(self, state):
        {body}
"""
FIRST_CELL = "return available_moves(state.board)[0]"


def write_bot(body=FIRST_CELL, name="bot"):
    Path(f"{name}.py").write_text(TEMPLATE.format(body=body))
    return f"{name}.py:Bot"
