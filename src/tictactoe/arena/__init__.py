"""Tournaments between agents, and audits of an agent against the solver.

A tournament reads in the order `entrants`, `referee`, `schedule`, `tournament`, `results` and
`comparison`; an audit, `grading`, `answer_log`, `examiner`, `whole_games`, `route`, `audit`
and `audit_result`. Both use `workers` and `worker_host` for processes, and tell an `observer` how
they are going.
"""

from tictactoe.arena.api import run_audit, run_tournament

__all__ = ["run_audit", "run_tournament"]
