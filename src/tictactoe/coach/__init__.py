"""The coach: it judges moves, explains them in words, and sets exercises. It does no I/O.

Read the code in this order:

1. `engine.patterns` finds threats and forks, and `principles` finds rules of thumb that apply.
2. `reasons` joins what they find to the solver's labels, as the facts about one move.
3. `phrases` puts attacks and principles into words, and `wording` builds whole sentences.
4. `analysis` judges games and gives hints, `exercises` marks the answers in practice, and
   `puzzles` makes new exercises. The commands call these three.

`challenges` stands apart: it is a table of games to win or to hold, each with some advice.
"""

from tictactoe.coach.analysis import Analysis, analyze

__all__ = ["Analysis", "analyze"]
