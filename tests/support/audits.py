"""Shorter audits of 3x3, for the tests that do not count its 4,520 positions."""

import os
from functools import cache
from pathlib import Path
from unittest.mock import patch

from tictactoe.arena import audit
from tictactoe.arena.sample import audit_positions

_audit_each = audit._audit_each
# The tests plant their rare faults in the first two plies, or on these boards.
PLANTED = ("XO..X...O", "X...O...X", ".O..OX..X")


def shorten_audits(monkeypatch):
    """Drop agents into a tenth of the 3x3 positions. Their whole games are played as usual."""
    # The work is sent to each worker by name, so a worker shortens its audits too.
    monkeypatch.setattr(audit, "_audit_each", _audit_each_briefly)
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parents[2]), prepend=os.pathsep)


def _audit_each_briefly(*arguments):
    with patch.object(audit, "audit_positions", _fewer_positions):
        yield from _audit_each(*arguments)


def _fewer_positions(rules, count, seed):
    if rules.size > 3:
        return audit_positions(rules, count, seed)
    return _a_tenth(rules)


@cache
def _a_tenth(rules):
    return [
        state
        for number, state in enumerate(audit_positions(rules, None, 0))
        if number % 10 == 0 or len(state.history) <= 2 or state.board.text in PLANTED
    ]
