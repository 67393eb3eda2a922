"""The screen that steps through a game, with the coach's verdicts."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, final

from tictactoe.coach.analysis import Analysis, Judgement, analyze_in_steps
from tictactoe.coach.phrases import glossary
from tictactoe.coach.wording import caption
from tictactoe.engine import GameState, Player
from tictactoe.engine.game import timeline
from tictactoe.engine.player import SIDES
from tictactoe.rendering import Overlay
from tictactoe.rendering.panes import Panes, describe_state
from tictactoe.reports import analyze as reports
from tictactoe.reports.history import describe_game
from tictactoe.search import Solution
from tictactoe.session.controls import BOARD, FASTER, LABELS, SLOWER, CellLabels, Pace
from tictactoe.session.dialogs import HELP
from tictactoe.session.keybindings import QUIT_KEYS, Command, CommandRegistry
from tictactoe.session.match import NewGame
from tictactoe.session.messages import Close, Job, Step
from tictactoe.session.screen import Screen
from tictactoe.session.screens.practice import PracticeScreen
from tictactoe.storage.saved_game import HUMAN, SavedGame

# The longest commentary and its legend take this many lines.
_NOTICE_LINES = 5
_SMALL_WINDOW_HEIGHT = 20


@final
@dataclass(frozen=True, kw_only=True)
class ReplayScreen(Screen):
    """A game shown one move at a time. A mistake is shown from the position just before it.

    Attributes:
        game: The game to step through.
        chosen: The number of the move to show, or None to show the game's lesson.
        analysis: The coach's verdicts on the moves, as far as they are known.
        steps: How many moves to show of the line that follows a mistake. None shows a few.
        pace: The timer for auto-play.
        labels: The labels in the empty cells.
        is_review: Whether playing on from here continues `game`, as an undo would.
    """

    game: SavedGame
    chosen: int | None = 0
    analysis: Analysis | None = None
    steps: int | None = None
    pace: Pace = field(default_factory=lambda: Pace(paused=True))
    labels: CellLabels = field(default_factory=CellLabels)
    is_review: bool = False

    @classmethod
    def for_review(cls, game: SavedGame) -> ReplayScreen:
        """Return a finished game's review: a replay that opens at the game's lesson."""
        return cls(game=game, chosen=None, is_review=True)

    @property
    def length(self) -> int:
        """Return how many moves the game has."""
        return len(self.game.state.history)

    @cached_property
    def ply(self) -> int:
        """Return the number of the move on show, which is 0 before the first move."""
        if self.chosen is not None:
            return self.chosen
        opening = self.analysis and (self.analysis.lesson_move or self.analysis.deciding_move)
        return opening.number if opening else self.length

    @cached_property
    def state(self) -> GameState:
        return self._mistake.before if self._mistake else timeline(self.game.state)[self.ply]

    def overlay(self) -> Overlay:
        overlay = reports.follow_up_overlay(self._judgement) if self._judgement else Overlay()
        if self._mistake:
            overlay = reports.mistake_overlay(self._mistake, self.steps)
        overlay = replace(overlay, interactive=not self.settings.line_mode)
        if self.labels.is_on:
            overlay = replace(overlay, ghosts=())
        return self.labels.apply_to(overlay, self.state)

    def panes(self) -> Panes:
        scheme, moves = self.settings.scheme, self.analysis.moves if self.analysis else ()
        notes = {move.number: reports.list_note(move, scheme) for move in moves}
        keys = [("←→", "step"), *COMMANDS.key_bar(*self._useful_commands(), "labels", "help")]
        if self.settings.height < _SMALL_WINDOW_HEIGHT:
            keys[1:1] = COMMANDS.key_bar("explain")
        return Panes(
            title=f"{'Review' if self.is_review else 'Replay'} · {self.state.rules}",
            score=self._players(),
            headline=self._headline(),
            count=f"move {self.ply} of {self.length}",
            elapsed=self.game.state.history[self.ply - 1].timestamp if self.ply else 0.0,
            details=[self._status()],
            moves=self.game.state.history,
            notes=notes,
            selected=self.ply,
            commentary=self._commentary(),
            legend=self.labels.signs(self.state) or self._legend(),
            notice_lines=_NOTICE_LINES,
            keys=[*keys, ("q", "back" if self.is_review else self.quit_label)],
        )

    def describe(self) -> str:
        legend = self._legend() and self.settings.legend(self._legend())
        headline = "" if self._mistake and legend else self._headline()
        lines = [self._commentary(), self.draw_board(), legend, headline]
        return "\n".join(["", *filter(None, lines)])

    @property
    def prompt(self) -> str:
        here = "try, line" if self._mistake else "first, last, auto"
        return f"next (Enter), back, mistake, {here}, play or quit: "

    def exit_text(self) -> str:
        if self.is_review:
            return ""
        return f"{self.settings.draw_for_scrollback(self.state)}\n{self._headline()}"

    def help_rows(self) -> list[tuple[str, str]]:
        # The words come first, because the key bar already shows the useful keys.
        return glossary(self.state.rules) + super().help_rows()

    def job(self) -> Job[Any] | None:
        if self._is_analysed:
            return self.labels.job(self.state, ReplayScreen._take_labels)
        game = self.game
        return Job(
            "analysis",
            (game.state,),
            lambda _: analyze_in_steps(
                game.state, opening_plies=game.opening_plies, humans=game.humans, is_patient=True
            ),
            lambda screen, analysis: replace(screen, analysis=analysis).stay(),
        )

    def wake_in(self) -> float | None:
        return None if self.job() else self.pace.due_in

    @property
    def commands(self) -> CommandRegistry[ReplayScreen]:
        return COMMANDS

    def tick(self, seconds: float) -> Step[ReplayScreen]:
        pace = self.pace.after(seconds)
        if pace.due_in != 0 or self.job():
            return replace(self, pace=pace).stay()
        ply = min(self.ply + 1, self.length)
        pace = replace(pace.restarted(), paused=ply == self.length)
        return replace(self, chosen=ply, steps=None, pace=pace).stay()

    def go_to(self, ply: int) -> Step[ReplayScreen]:
        """Show move number `ply`, and stop any auto-play."""
        screen = replace(self, pace=replace(self.pace, paused=True))
        if not 0 <= ply <= self.length:
            return screen.say(f"This is the {'start' if ply < 0 else 'end'} of the game.")
        return replace(screen, chosen=ply, steps=None).stay()

    def next_mistake(self) -> Step[ReplayScreen]:
        """Go to the next mistake, or from the last mistake to the first."""
        numbers = [move.number for move in self._mistakes]
        if numbers in ([], [self.ply]):
            yet = "" if self._is_analysed else " so far"
            return self.say(f"No {'other ' if numbers else ''}mistake was found{yet}.")
        return self.go_to(next((number for number in numbers if number > self.ply), numbers[0]))

    def step_line(self) -> Step[ReplayScreen]:
        """Show one more move of a mistake's line, or start again after its last move."""
        if not (self._mistake and self._mistake.reason.plan):
            return self.say("There is no line to show here.")
        steps = (self.steps or 0) + 1
        shown = steps if steps <= len(self._mistake.reason.plan) else None
        return replace(self, chosen=self.ply, steps=shown, labels=CellLabels()).stay()

    def explain(self) -> Step[ReplayScreen]:
        """Let the commentary cover the board until the next key."""
        return self.say(self._commentary())

    def auto_play(self) -> Step[ReplayScreen]:
        """Start or stop auto-play. At the end of the game it starts from the beginning."""
        return replace(self, pace=self.pace.toggled(), chosen=self.ply % max(self.length, 1)).stay()

    def try_again(self) -> Step[ReplayScreen]:
        """Start a game from just before the move on show."""
        if not self.ply:
            return self.play_from(0)
        mover = self.game.state.history[self.ply - 1].player
        if self.game.humans and mover not in self.game.humans:
            return self.say("That was not your move. Press p to play on after it.")
        move = self.game.state.positions[self.ply - 1]
        return self.play_from(self.ply - 1, f"{move} was played here. Try something else.")

    def play_from(self, ply: int, notice: str = "") -> Step[ReplayScreen]:
        """Start a game after `ply` moves. If no person was playing, the user moves next."""
        state = timeline(self.game.state)[ply]
        if state.is_over:
            return self.say("The game is over here: step back first.")
        agents = {side: self.game.agent(side) for side in SIDES}
        if not self.game.humans:
            agents[state.next_player] = HUMAN
        reviewed = self.game if self.is_review and self.game.humans else None
        return self.start_game(
            NewGame(state, agents[Player.X], agents[Player.O], reviewed, notice=notice)
        )

    def toggle_labels(self) -> Step[ReplayScreen]:
        """Switch the labels on or off."""
        labels = self.labels.toggled()
        return replace(self, labels=labels, steps=None).say(
            labels.legend(self.state, self.settings)
        )

    def scale_delay(self, factor: float) -> Step[ReplayScreen]:
        """Multiply the time between the moves of auto-play by `factor`."""
        return replace(self, pace=self.pace.scaled(factor)).stay()

    def practise(self) -> Step[ReplayScreen]:
        """Open practice, starting with the position on show if that is a mistake which is due."""
        return self.open(PracticeScreen(rules=self.state.rules, first=self.state.board))

    @property
    def _is_analysed(self) -> bool:
        return self.analysis is not None and self.analysis.is_complete

    @property
    def _judgement(self) -> Judgement | None:
        return self.analysis.judgement(self.ply) if self.analysis else None

    @property
    def _mistake(self) -> Judgement | None:
        return self._judgement if self._judgement and self._judgement.is_mistake else None

    @property
    def _mistakes(self) -> list[Judgement]:
        return [move for move in self.analysis.moves if move.is_mistake] if self.analysis else []

    def _useful_commands(self) -> list[str]:
        """Return the names of the commands that would do something here, for the key bar."""
        mistake, humans = self._mistake, self.game.humans or SIDES
        is_useful = {
            "mistake": any(each is not mistake for each in self._mistakes),
            "try": mistake and mistake.reason.player in humans,
            "line": mistake and mistake.reason.plan,
            "practice": any(each.reason.player in self.game.humans for each in self._mistakes),
            "auto": not mistake,
            "play": not self.state.is_over,
        }
        return [name for name in is_useful if is_useful[name]]

    def _take_labels(self, solution: Solution) -> Step[ReplayScreen]:
        # The analysis works back from the end, so it may have proven more than a search from here.
        if judged := self.analysis and self.analysis.judgement(len(self.state.history) + 1):
            known = judged.solution.labels
            labels = {at: label.combined_with(known[at]) for at, label in solution.labels.items()}
            solution = replace(solution, labels=labels)
        return replace(self, labels=self.labels.with_solution(self.state, solution)).stay()

    def _players(self) -> str:
        return " v ".join(self.settings.seat_name(self.game, side) for side in SIDES)

    def _legend(self) -> str:
        if self._mistake:
            return reports.mistake_legend(self._mistake)
        return reports.follow_up_legend(self._judgement) if self._judgement else ""

    def _headline(self) -> str:
        if self._mistake:
            reason = self._mistake.reason
            when = "Before" if not self.steps else "Instead of" if reason.missed else "After"
            return f"{when} {reason.player}'s {reason.move}"
        return describe_game(self.game) if self.ply == self.length else describe_state(self.state)

    def _status(self) -> str:
        """Return the status. It is always one line, so that the list of moves keeps its place."""
        analysis = self.analysis or Analysis(self.game.state)
        if not analysis.is_complete:
            return f"Reviewing… {len(analysis.moves)} of {self.length}"
        if not self.pace.paused:
            return str(self.pace)
        if status := self.labels.status(self.state):
            return status
        if deciding := analysis.deciding_move:
            return f"Move {deciding.number} decided it"
        was = reports.unchanged_result(analysis) if analysis.moves else ""
        return was and f"Always {was}"

    def _commentary(self) -> str:
        if not self.ply:
            return f"The start: {self._players()}, {self.state.rules}."
        last, judgement = self.game.state.history[self.ply - 1], self._judgement
        move = f"Move {self.ply}, {last.player} {last.position}"
        if not (judgement and self.analysis):
            return f"{move}…"
        if self.steps:
            plan = judgement.reason.plan
            start = "Instead of" if judgement.reason.missed else "After"
            step = f"{start} {last.position}, step {self.steps} of {len(plan)}"
            return f"{step}: {caption(plan[self.steps - 1])}"
        verdict = reports.named_verdict(judgement)
        text = f"{move}{f' ({verdict})' if verdict else ''}: {judgement.explanation}"
        if self._mistake and judgement.reason.is_cut_short:
            key = "Type line" if self.settings.line_mode else "Press w"
            text += f" {key} to step through the rest of the attack."
        if self.ply == self.length and self.analysis.is_complete and not self._mistake:
            return f"{text}\n{reports.summary(self.analysis)}"
        if judgement is self.analysis.lesson_move:
            return f"{text}\n{reports.moral(self.analysis)}"
        return text


COMMANDS = CommandRegistry[ReplayScreen](
    Command("next", ("right", "n", "enter"), "One move forward", lambda s: s.go_to(s.ply + 1)),
    Command("back", ("left", "b", "backspace"), "One move back", lambda s: s.go_to(s.ply - 1)),
    Command("first", ("home", "f", "up"), "To the start", lambda s: s.go_to(0)),
    Command("last", ("end", "l", "down"), "To the end", lambda s: s.go_to(s.length)),
    Command(
        "mistake",
        ("j", "tab"),
        "Jump to the next mistake",
        ReplayScreen.next_mistake,
        label="next mistake",
    ),
    Command(
        "line",
        ("w",),
        "Watch a mistake's line, a step at a time",
        ReplayScreen.step_line,
        label="watch line",
    ),
    Command(
        "try", ("t",), "Try again from before this move", ReplayScreen.try_again, label="try again"
    ),
    Command(
        "play",
        ("p",),
        "Play on from after this move",
        lambda s: s.play_from(s.ply),
        label="play on",
    ),
    Command("auto", (" ", "a"), "Start or stop auto-play", ReplayScreen.auto_play),
    FASTER,
    SLOWER,
    Command(
        "explain",
        ("e",),
        "Show all of a comment that was cut short",
        ReplayScreen.explain,
        label="more",
    ),
    LABELS,
    Command("practice", ("r",), "Practise your mistakes", ReplayScreen.practise),
    BOARD,
    HELP,
    Command("quit", (*QUIT_KEYS, "escape"), "Leave the replay", lambda s: s.stay(Close())),
)
