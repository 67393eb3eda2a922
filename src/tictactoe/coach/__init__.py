"""Judging moves, saying why, and setting exercises. Everything here returns values.

`patterns` and `principles` read the board, `reasons` joins that to the solver's labels, and
`wording` puts it into sentences. `analysis` and `exercises` are what the commands call.
"""

from tictactoe.coach.analysis import Analysis, analyze

__all__ = ["Analysis", "analyze"]
