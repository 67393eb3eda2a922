"""The kinds of mistake that the coach, the audit and the stats report, and how to name one."""

from enum import StrEnum

from tictactoe.search.labels import Label, Result


class Mistake(StrEnum):
    """What a move overlooked. The values are keys in `audit --json`, so they must not change."""

    MISSED_WIN = "missed a win"
    MISSED_BLOCK = "missed a block"
    MISSED_FORK = "missed a fork"
    ALLOWED_FORK = "allowed a fork"
    ALLOWED_FORCED_WIN = "allowed a forced win"
    MISSED_FORCED_WIN = "missed a forced win"
    COMPLETED_LINE = "completed a line"
    RAN_OUT_OF_SAFE_CELLS = "ran out of safe cells"


def name_mistake(label: Label, value: Label, misere: bool) -> Mistake:
    """Return the simplest mistake that explains a move with `label` in a position worth `value`.

    >>> str(name_mistake(Label(Result.LOSS, 4), Label(Result.DRAW), misere=False))
    'allowed a fork'
    """
    loses = label.result is Result.LOSS
    if misere:
        simplest_first = [
            (label.code == "L1", Mistake.COMPLETED_LINE),
            (loses, Mistake.RAN_OUT_OF_SAFE_CELLS),
        ]
    else:
        simplest_first = [
            (value.code == "W1", Mistake.MISSED_WIN),
            (label.code == "L2", Mistake.MISSED_BLOCK),
            (value.code == "W3", Mistake.MISSED_FORK),
            (label.code == "L4", Mistake.ALLOWED_FORK),
            (loses, Mistake.ALLOWED_FORCED_WIN),
        ]
    return next((kind for applies, kind in simplest_first if applies), Mistake.MISSED_FORCED_WIN)
