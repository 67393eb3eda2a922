"""The challenges: a path through the boards and the levels, with one idea to learn at each step."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum

from tictactoe.engine import Outcome, Player, Rules

# The name that games against the level `impossible` are stored under.
_IMPOSSIBLE = "minimax:hard"


class Goal(StrEnum):
    """What the user has to do to the opponent: win, or at least draw."""

    BEAT = "Beat"
    HOLD = "Draw with"


@dataclass(frozen=True)
class Challenge:
    """One game to win or to draw, without help.

    `opponent` is a resolved name, and `side` is the user's. X starts. The `idea` is advice, which
    must fit on two lines of the screen.
    """

    title: str
    rules: Rules
    opponent: str
    side: Player
    goal: Goal
    idea: str

    @property
    def number(self) -> int:
        """Return the challenge's place in `CHALLENGES`, from 1."""
        return CHALLENGES.index(self) + 1

    @property
    def level(self) -> str:
        """Return the opponent's name as a level, as set-up offers it."""
        return "impossible" if self.opponent == _IMPOSSIBLE else self.opponent

    @property
    def goes_first(self) -> bool:
        """Tell whether the user makes the first move."""
        return self.side is self.rules.first

    @property
    def task(self) -> str:
        """Return the goal and the opponent's level, as in "Draw with impossible"."""
        return f"{self.goal} {self.level}"

    @property
    def board(self) -> str:
        """Return the board in plain words, as in "4x4, 3 in a row"."""
        size = self.rules.size
        if self.rules.misere:
            return f"{size}x{size}, a line loses"
        return "3x3" if size == 3 else str(self.rules)

    @property
    def summary(self) -> str:
        """Return the task and the board, and say so if the user goes second."""
        seat = "" if self.goes_first else ", going second"
        return f"{self.task} on {self.board}{seat}"

    def fits(self, opponent: str, rules: Rules, side: Player) -> bool:
        """Tell whether a game in which the user has `side` is an attempt at this challenge.

        The user's mark does not matter, only whether the user starts.
        """
        has_seat = (side is rules.first) == self.goes_first
        return has_seat and opponent == self.opponent and rules.variant == self.rules

    def is_met_by(self, outcome: Outcome, side: Player) -> bool:
        """Tell whether a game's `outcome` reaches the goal for the user, who has `side`."""
        return outcome.winner is side or (outcome is Outcome.DRAW and self.goal is Goal.HOLD)


# tests/coach/test_challenges.py checks the advice against the solver.
# fmt: off
CHALLENGES = (
    Challenge(
        "Three in a row", Rules(3), "beginner", Player.X, Goal.BEAT,
        "Two in a line with the third cell empty is a threat. Make threats, and block any of O's: "
        "beginner takes a win, but blocks only by luck.",
    ),
    Challenge(
        "The fork", Rules(3), "casual", Player.X, Goal.BEAT,
        "One threat gets blocked, so make two with one move: a fork. Start in a corner. "
        "Unless O answers in the centre, you can force a win.",
    ),
    Challenge(
        "Safety first", Rules(3), _IMPOSSIBLE, Player.X, Goal.HOLD,
        "Nobody beats impossible here, so a draw will do. Start in the centre. Before each move, "
        "look for a threat of O's, and then for a fork.",
    ),
    Challenge(
        "Going second", Rules(3), _IMPOSSIBLE, Player.O, Goal.HOLD,
        "Take the centre, or a corner if X has the centre. If X gets two opposite corners with "
        "you between them, play an edge: a corner loses to a fork.",
    ),
    Challenge(
        "The open two", Rules(4, 3), _IMPOSSIBLE, Player.X, Goal.BEAT,
        "Here the starter can force a win. Take a middle cell, and then make two in a row with "
        "both ends empty. O can block only one end.",
    ),
    Challenge(
        "The mirror", Rules(3, misere=True), _IMPOSSIBLE, Player.X, Goal.HOLD,
        "Three in a row loses. Only the centre is a safe start. Then answer each move with the "
        "cell opposite it, across the centre.",
    ),
    Challenge(
        "The open three", Rules(5, 4), "casual", Player.X, Goal.BEAT,
        "Three in a row with both ends empty cannot be stopped. Here that takes the middle three "
        "cells of a line, so start at C3 and stay off the rim.",
    ),
    Challenge(
        "Block early", Rules(5, 4), _IMPOSSIBLE, Player.O, Goal.HOLD,
        "Take C3, or if X has C3, a cell diagonally next to it. When X has two of the middle "
        "three cells of an open line of five, block before the third.",
    ),
    Challenge(
        "Keep the lead", Rules(6, 4), _IMPOSSIBLE, Player.X, Goal.BEAT,
        "A start at C3 can force a win. Keep making open twos and threats that O must answer, "
        "until one move makes two of them and O can stop only one.",
    ),
    Challenge(
        "The open four", Rules(9, 5), "casual", Player.X, Goal.BEAT,
        "Four in a row with both ends empty cannot be stopped. So an open three, one move from "
        "that, needs an answer at once. Make yours, and block O's.",
    ),
    Challenge(
        "Two open threes", Rules(9, 5), "club", Player.X, Goal.BEAT,
        "club answers one open three, so make two with one move. Build two open twos whose lines "
        "cross at an empty cell, and then play that cell.",
    ),
    Challenge(
        "Forcing moves", Rules(9, 5), "expert", Player.X, Goal.BEAT,
        "expert sees two open threes coming. But a four forces its reply, so use fours and open "
        "threes to gain marks for a fork that lies beyond its sight.",
    ),
    Challenge(
        "The last word", Rules(9, 5), _IMPOSSIBLE, Player.X, Goal.HOLD,
        "On this board impossible is strong, but not perfect. Block with moves that also build "
        "your own lines, and take the cells where two of O's lines cross.",
    ),
)
# fmt: on


@dataclass(frozen=True)
class ChallengeProgress:
    """How far the user has come along the challenges, which may be done in any order."""

    done: frozenset[Challenge] = frozenset()

    @classmethod
    def of(cls, has_feat: Callable[[str, Rules, Player, bool], bool]) -> ChallengeProgress:
        """Work out the progress from past games.

        `has_feat(opponent, rules, side, must_win)` tells whether the user has won such a game
        without help, or has at least drawn one if `must_win` is false.
        """
        return cls(
            frozenset(
                each
                for each in CHALLENGES
                if has_feat(each.opponent, each.rules, each.side, each.goal is Goal.BEAT)
            )
        )

    def next(self, after: Challenge | None = None) -> Challenge | None:
        """Return the first challenge still to do, or None if there is none.

        With `after`, the search starts past that challenge, and goes round to those before it.
        """
        order = CHALLENGES[after.number :] + CHALLENGES[: after.number - 1] if after else CHALLENGES
        return next((each for each in order if each not in self.done), None)

    def to_json(self) -> dict[str, int]:
        """Return the progress as `stats --json` prints it."""
        return {"done": len(self.done), "total": len(CHALLENGES)}

    def __str__(self) -> str:
        return f"{len(self.done)} of {len(CHALLENGES)} done"
