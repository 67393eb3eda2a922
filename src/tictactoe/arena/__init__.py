"""Tournaments between agents, and audits of an agent against the solver.

Both:         `entrants` names who takes part, and `referee` asks for moves and plays a game.
              `pool` shares work among processes, and an `observer` hears how it is going.
A tournament: `tournament` plays it, `results` counts it, and `statistics` says what it shows.
An audit:     `audit` runs it. The `examiner` asks about the positions in a `sample`, and `grading`
              judges each answer. `whole_games` plays from the empty board, and `pursuit` steers
              towards a known blunder. `audit_result` gives the grade.
"""

from tictactoe.arena.api import run_audit, run_tournament

__all__ = ["run_audit", "run_tournament"]
