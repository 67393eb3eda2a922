"""What an audit found, and what that amounts to."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

from tictactoe.arena.entrants import Entrant
from tictactoe.arena.grading import NO_LEGAL_MOVE, Blunder, Findings
from tictactoe.arena.referee import Conditions
from tictactoe.arena.whole_games import MOST_GAMES_IN_PURSUIT
from tictactoe.engine import GameState, Player
from tictactoe.engine.notation import format_moves
from tictactoe.engine.player import SIDES
from tictactoe.plaintext import one_line

INTERRUPTED = "The audit was interrupted."


class Grade(StrEnum):
    """An audit in a word, best first."""

    PERFECT = "perfect"
    UNBEATEN = "unbeaten"
    BEATEN = "beaten"
    ERROR = "error"

    def meets(self, required: "Grade") -> bool:
        return list(Grade).index(self) <= list(Grade).index(required)


@dataclass(repr=False)
class Audit:
    """What was seen of one agent.

    Attributes:
        exhaustive: Whether every position was asked about, and not a sample.
        sides: The sides that were graded.
        tries: The most times that it was dropped into one position.
        varies: Whether it gave different answers in one position.
        dropped_in: What it did when each position was the first question of a new game.
        in_play: What it did in games from the empty board, or None if it played none.
        beaten_by: A game that it really lost, as each side. If that is not over, it forfeited.
        lost_seat: The side that loses even with perfect play, if either does.
        fails_out_of_context: If it is graded on whole games alone, how many positions it failed
            when dropped in, and out of how many that it had got right in play.
        eluded: Blunders that its own play can reach, but that no whole game drew from it.
        unrepeated: The sides whose game in `beaten_by` a new process did not lose again.
        error: Why the audit stopped early, or "". The findings are then those made before.
    """

    entrant: Entrant
    conditions: Conditions
    exhaustive: bool
    sides: Sequence[Player] = SIDES
    tries: int = 0
    varies: bool = False
    dropped_in: Findings = field(default_factory=Findings)
    in_play: Findings | None = None
    beaten_by: dict[Player, GameState | None] = field(default_factory=lambda: dict.fromkeys(SIDES))
    lost_seat: Player | None = None
    fails_out_of_context: tuple[int, int] | None = None
    eluded: list[Blunder] = field(default_factory=list)
    unrepeated: list[Player] = field(default_factory=list)
    error: str = ""

    @property
    def grade(self) -> Grade:
        """The audit in a word. Unless the audit is `exhaustive`, only `beaten` is a proof."""
        grades = filter(None, map(self.grade_as, SIDES))
        return max(grades, key=list(Grade).index, default=Grade.ERROR)

    def grade_as(self, side: Player) -> Grade | None:
        """Return the grade of one side alone, or None if that side was not graded."""
        if self.error or self.in_play is None or side not in self.sides:
            return None
        alone = () if self.fails_out_of_context else self.dropped_in.blunders
        if self.beaten_by[side] and side is not self.lost_seat:
            return Grade.BEATEN
        if any(each.side is side and each.move is None for each in self.in_play.blunders):
            return Grade.BEATEN
        has_blundered = any(each.side is side for each in self.in_play.blunders + alone)
        return Grade.UNBEATEN if has_blundered else Grade.PERFECT

    @property
    def shown_grade(self) -> str:
        """The grade as reports show it, so that a sample is never taken for a proof."""
        is_unproven = not self.exhaustive and self.grade.meets(Grade.UNBEATEN)
        return f"{self.grade} in a sample" if is_unproven else self.grade

    @property
    def is_interrupted(self) -> bool:
        return self.error == INTERRUPTED

    @property
    def heading(self) -> str:
        return (
            f"Audit of {self.entrant.label} · {self.conditions.rules} · seed {self.conditions.seed}"
        )

    @property
    def main_findings(self) -> Findings:
        """The findings whose blunders are the ones to study."""
        in_play_only = self.fails_out_of_context or not self.dropped_in.blunders
        return self.in_play if in_play_only and self.in_play else self.dropped_in

    @property
    def counts(self) -> list[tuple[str, Findings]]:
        """Each set of findings, paired with a sentence that counts its blunders."""
        counts = []
        if self.dropped_in.positions:
            count = _count(self.dropped_in)
            needs_context = self.fails_out_of_context or (
                self.in_play and bool(self.in_play.blunders) != bool(self.dropped_in.blunders)
            )
            count = f"Dropped into mid-game: {count}" if needs_context else count.capitalize()
            counts.append((f"{count}.", self.dropped_in))
        if self.in_play:
            games = "against every reply" if self.exhaustive else "against the solver"
            counts.append((f"In whole games {games}: {_count(self.in_play)}.", self.in_play))
        return counts

    @property
    def remarks(self) -> list[str]:
        """What else was observed, in whole sentences."""
        remarks = [self.error] if self.error else []
        if self.fails_out_of_context:
            failed, asked = self.fails_out_of_context
            fails = "more often" if self.main_findings.blunders else "only"
            remarks.append(
                f"It fails {fails} when dropped into mid-game: in {failed:,} of {asked:,} "
                "positions that it got right in whole games. So it is graded on whole games alone."
            )
        if self.entrant.called and {*map(self.grade_as, SIDES)} == {Grade.PERFECT, Grade.BEATEN}:
            remarks.append(
                "It is perfect as one side only. If it was written to move second, add --side o."
            )
        remarks += [
            f"A whole game can reach {each.state.board:compact}, where it was seen to blunder, "
            f"but it lost none of {MOST_GAMES_IN_PURSUIT:,} games that aimed for such positions."
            for each in self.eluded
        ]
        remarks += [
            f"A new process did not repeat its defeat as {side}: that game needs the earlier "
            "games of the audit, or chance that the seed does not fix."
            for side in self.unrepeated
        ]
        return remarks

    @property
    def main_fault(self) -> str:
        """The one fault to look at first, or "" if there is none."""
        if self.error:
            return self.error
        if self.fails_out_of_context and not self.main_findings.blunders:
            return "fails only when dropped into mid-game"
        if failures := self.main_findings.examples(NO_LEGAL_MOVE):
            return failures[0].detail
        return next(iter(self.main_findings.kinds), "")

    def to_dict(self) -> dict[str, Any]:
        """Return what `audit --json` prints."""
        dropped_in, in_play = self.dropped_in, self.in_play
        report = {
            "agent": self.entrant.label,
            "resolved": self.entrant.name,
            "called": self.entrant.called,
            "seed": self.conditions.seed,
            "grade": str(self.grade),
            "sides": {
                side.lower(): (grade := self.grade_as(side)) and str(grade) for side in SIDES
            },
            "positions": dropped_in.positions,
            "exhaustive": self.exhaustive,
            "tries": self.tries,
            "varies": self.varies,
            "ungraded": dropped_in.ungraded,
            "blunders": len(dropped_in.blunders) if dropped_in.positions else None,
            "kinds": dropped_in.kinds,
            "examples": _examples(dropped_in),
            "in_play": in_play and {"positions": in_play.graded, "blunders": len(in_play.blunders)},
            "in_play_examples": _examples(in_play or Findings()),
            "beaten_by": {
                f"as_{seat.lower()}": game and [move.name for move in game.positions]
                for seat, game in self.beaten_by.items()
            },
            "remarks": self.remarks,
        }
        return report | {"error": self.error} if self.error else report

    def __repr__(self) -> str:
        lines = [f"{self.heading}: {self.shown_grade}"]
        lines += [f"Called: {self.entrant.called}"] if self.entrant.called else []
        for sentence, findings in self.counts:
            lines.append(sentence)
            if findings is self.main_findings:
                lines += [f"{count:>6,}  {kind}" for kind, count in findings.kinds.items()]
        for seat, game in self.beaten_by.items():
            if game:
                ending = "loses" if game.is_over else "forfeits after"
                played = f'{ending} "{format_moves(game.positions)}"'
                lines.append(f"As {seat} it {played if game.history else 'forfeits at once'}.")
        if failures := self.main_findings.examples(NO_LEGAL_MOVE):
            lines.append(f"On {failures[0].state.board:compact} {failures[0].detail}.")
        return "\n".join(map(one_line, [*lines, *self.remarks]))


def _count(findings: Findings) -> str:
    if not findings.graded:
        return "no position could be graded"
    noun = "graded position" if findings.ungraded else "position"
    graded = f"{findings.graded:,} {noun}{'' if findings.graded == 1 else 's'}"
    if findings.blunders:
        return f"blunders in {len(findings.blunders):,} of {graded}"
    return f"no blunder found in {graded}"


def _examples(findings: Findings) -> list[dict[str, Any]]:
    kinds = dict.fromkeys(blunder.kind for blunder in findings.blunders)
    return [blunder.to_dict() for kind in kinds for blunder in findings.examples(kind)]
