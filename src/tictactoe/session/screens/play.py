"""The screen of a game with a person in it."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import Any

from tictactoe.agents.levels import LEVELS, ladder
from tictactoe.agents.names import HUMAN
from tictactoe.coach.analysis import Analysis, Judgement, analyze, hint
from tictactoe.coach.challenges import Challenge, ChallengeProgress
from tictactoe.coach.phrases import glossary
from tictactoe.engine import Outcome, Position, new_game
from tictactoe.engine.notation import list_cells
from tictactoe.engine.player import SIDES
from tictactoe.rendering import Overlay
from tictactoe.rendering.panes import Panes, list_candidates
from tictactoe.reports.history import summarise
from tictactoe.reports.shell import quoted
from tictactoe.session.controls import labels_command
from tictactoe.session.dialogs import Menu, Question
from tictactoe.session.events import Event, Placed
from tictactoe.session.jobs import Job
from tictactoe.session.keybindings import QUIT_KEYS, Command, CommandRegistry
from tictactoe.session.match import Match, NewGame
from tictactoe.session.picker import PICKER_KEYS, CellPicker
from tictactoe.session.screen import Session
from tictactoe.session.screens.match_screen import MatchScreen
from tictactoe.session.services import ComputerMove, Forfeit
from tictactoe.storage import Score, StorageError
from tictactoe.storage.history import SMALL_BACKLOG_BYTES
from tictactoe.storage.stats import Stats
from tictactoe.terminal.events import Closed, Key
from tictactoe.terminal.streams import FAILED

_UNBEATEN_RUN_TO_MOVE_UP = 3
_LOOKING_FOR = {"hint": "Looking for a hint…", "retry": "Looking for your last blunder…"}


class PlayScreen(MatchScreen):
    """A match between two people, or between a person and the computer.

    Attributes:
        hint: The last hint that was given. It shows only in the position that it is about.
        pause_left: Seconds for which the computer's reply is still held back, so that the person
            sees their own mark first.
        progress: The challenges that are done, or None until the history has been counted.
        counted_share: How much of a long history has been counted, or None if no count is running.
    """

    def __init__(self, session: Session, match: Match) -> None:
        super().__init__(session, match)
        self.picker = CellPicker(self, self.play, self.why_no_move)
        self.hint: Judgement | None = None
        self.pause_left = 0.0
        self.progress: ChallengeProgress | None = None
        self.counted_share: float | None = None
        self._has_unreviewed_game = self._could_not_keep = False
        self._quit_question: Question | None = None

    @property
    def commands(self) -> CommandRegistry:
        undo = "Take back your last move (two players: one each)"
        back = "Take back one move, and any reply from the computer"
        retry = "Try again from before your last blunder"
        new = "Start a new match, and reset the score"
        leave = "Quit; in mid-game it asks whether to save"
        return CommandRegistry(
            Command("undo", ("u",), undo, lambda: self.undo(2)),
            Command("back", ("backspace",), back, lambda: self.undo(1)),
            Command("hint", ("h",), "Show a best move, and why", self.ask_for_hint),
            labels_command(self.toggle_labels),
            self.review_command,
            Command("try", ("t",), retry, self.try_again, label="try again"),
            Command("restart", ("r",), "Start the next game, and keep the score", self.restart),
            Command("new", ("n",), new, self.new_match, label="new match"),
            Command("harder", ("+", "="), "After a game, play the next level", self.move_up),
            self.save_command,
            Command("load", ("l",), "Load a saved game", self.load, self.load),
            self.picker.mode_command,
            self.board_command,
            self.help_command,
            Command("quit", QUIT_KEYS, leave, lambda: self.leave(ends_program=self.is_alone)),
            reserved=PICKER_KEYS,
        )

    # What the screen shows.

    def panes(self) -> Panes:
        panes, bar = super().panes(), self.commands.key_bar
        if self.state.is_over:
            keys = bar("review", "try", "undo", "new", "save", "help")
        else:
            keys = [self.picker.keys, *bar("undo"), self.picker.hint_keys]
            keys += bar("labels", "save", "restart", "help")
        if self.counted_share is not None:
            counting = f"Counting past games… {self.counted_share:.0%}"
            panes = replace(panes, details=[counting, *panes.details])
        if self._hint:
            panes = replace(panes, candidates=self._hint.solution.candidates)
        looking = self.request and _LOOKING_FOR.get(str(self.request.key[0]))
        return replace(
            panes,
            keys=[*keys, ("q", self.quit_label)],
            banner=self.banner("rematch"),
            notice=looking or self.standing_notice(),
        )

    def standing_notice(self) -> str:
        """Return the notice that shows whenever there is no other."""
        if self.state.outcome is Outcome.DRAW and self.state.board.empty_count:
            why = "Taking turns, neither side has the moves left to complete a line."
            return f"{why} {self._suggest_next_level()}".rstrip()
        return self._suggest_next_level()

    def score_line(self) -> str:
        is_unknown = self.match.is_two_player and self.counted_share is not None
        return "Score not counted yet" if is_unknown else super().score_line()

    def overlay(self) -> Overlay:
        overlay = self.picker.apply_to(super().overlay())
        return replace(overlay, marked=self._hint.reason.recommended) if self._hint else overlay

    def help_rows(self) -> list[tuple[str, str]]:
        return self.picker.help_rows() + super().help_rows() + glossary(self.state.rules)

    def exit_text(self) -> str:
        if not self.match.is_kept:
            return super().exit_text()
        # Loading a save must never run code, so the user has to name its bot on the command line.
        agents = {side: self.match.game.agent(side) for side in SIDES}
        bots = [
            f" --{side.lower()} {quoted(name)}"
            for side, name in agents.items()
            if self.services.registry.is_bot(name)
        ]
        return f"{super().exit_text()}\nTo carry on: tictactoe play --resume{''.join(bots)}"

    def why_no_move(self) -> str:
        """Explain why the person cannot move at the moment."""
        if self.state.is_over:
            return "The game is over. Press Enter for a rematch."
        return f"Not your turn: {self.settings.name(self.match.opponent or '')} is thinking."

    # What the screen waits for.

    @property
    def takes_moves(self) -> bool:
        return self.match.person_to_move

    @property
    def is_pausing(self) -> bool:
        return bool(self.pause_left) and self.match.computer_to_move and not self.dialog

    def jobs(self) -> list[Job[Any]]:
        jobs, trainer = super().jobs(), self.services.trainer
        if self._has_unreviewed_game and not jobs:
            jobs = [Job(("blunders",), lambda: [trainer.review_latest()], self._reviewed, "prompt")]
        if self.counted_share is not None:
            jobs.append(Job(("count",), trainer.count_history, self._take_count, delays="nothing"))
        return jobs

    def wake_in(self) -> float | None:
        waits = super().wake_in(), self.pause_left
        return min(filter(None, waits), default=None)

    # How the screen changes.

    def handle(self, event: Event) -> None:
        if event == Closed() and self._could_not_keep and self.match.person_to_move:
            event = Closed(0 if self.match.is_kept else FAILED)  # A script asked to save, in vain.
        super().handle(event)

    def on_show(self) -> None:
        self._read_totals()

    def before_input(self) -> None:
        super().before_input()
        self.picker.before_input()

    def intercept(self, event: Key | Placed) -> bool:
        return super().intercept(event) or self.picker.handle(event)

    def tick(self, seconds: float) -> None:
        super().tick(seconds)
        self.pause_left = max(0.0, self.pause_left - seconds)

    def interrupt(self) -> None:
        was_asked = self.dialog is not None and self.dialog is self._quit_question
        if was_asked or self.state.is_over or not self.state.history:
            super().interrupt()
        else:
            self.leave(ends_program=True)

    def play(self, position: Position) -> None:
        is_persons_move = self.match.person_to_move
        super().play(position)
        awaits_reply = is_persons_move and self.match.computer_to_move
        self.pause_left = self.settings.reply_delay if awaits_reply else 0.0
        if self.state.is_over:
            self._has_unreviewed_game = True
            self._read_totals()

    def take_answer(self, answer: ComputerMove | Forfeit) -> None:
        if self.notice == self.why_no_move():  # "Not your turn" has stopped being true.
            self.notice = ""
        super().take_answer(answer)
        if isinstance(answer, Forfeit):
            self._read_totals()

    def undo(self, between_people: int) -> None:
        """Take back the person's last move, or `between_people` moves in a two-player game."""
        if count := self.match.moves_to_undo(between_people):
            self._take_back(count, f"Took back {list_cells(self.state.positions[-count:])}.")
        else:
            self.say("There is no move to undo.")

    def ask_for_hint(self) -> None:
        """Start looking for a best move, which is help."""
        if self.takes_moves:
            self.match.take_help()
            self.search("hint", hint, self._show_hint)
        else:
            self.say(self.why_no_move())

    def toggle_labels(self) -> None:
        super().toggle_labels()
        self.match.take_help()

    def try_again(self) -> None:
        """Start analysing the finished game, to go back to where the person went wrong."""
        if self.state.is_over:
            self.search("retry", analyze, self._go_to_blunder)
        else:
            self.say("That comes when the game is over. Until then there is undo.")

    def restart(self) -> None:
        self._start_over(self.match.next_game, "Restart?", "New game.")

    def new_match(self) -> None:
        """Start the first game of a new match. Line mode resets the score without asking."""
        asks = self.match.is_two_player and self.match.game.score != Score()
        cost = "The score goes back to 0." if asks and not self.settings.line_mode else ""
        self._start_over(self.match.new_match, "New match?", "New match.", cost)

    def move_up(self) -> None:
        """Start a match against the next level, and remember that level for set-up."""
        if level := self._next_level():
            x, o = (HUMAN if side in self.match.game.humans else level for side in SIDES)
            state, takes_turns = new_game(self.state.rules), self.match.takes_turns
            self.session.start_game(NewGame(state, x, o, takes_turns=takes_turns))
            self.services.remember({"level": level})
        else:
            *others, last, _ = ladder(self.state.rules)
            lower = f"{', '.join(others)} or {last}"
            self.say(f"Once a game against {lower} is over, this moves up a level.")

    def load(self, name: str = "") -> None:
        """Load the game called `name`, or list the saves. The current game stays on disk."""
        if name:
            self.session.load_game(name)
            return
        games = [
            (each.reference, each.game) for each in self.services.folder.entries() if each.game
        ]
        if not games:
            self.say("There are no saved games yet.")
            return
        # Loading the game on screen does nothing, so the cursor starts past it.
        selected = 1 if len(games) > 1 and games[0][1].state == self.state else 0
        options = [(reference, summarise(game, self.settings.name)) for reference, game in games]
        self.dialog = Menu("Load a game", options, self.load, selected)

    def leave(self, ends_program: bool) -> None:
        """Leave the screen or the program, and ask whether to keep an unfinished game."""
        way_out = self.session.quit if ends_program else self.session.close

        def keep() -> None:
            try:
                self.match.keep()
            except StorageError as error:
                self._could_not_keep = True
                self.say(f"{error} The game is not saved, so it stays open.")
            else:
                way_out()

        def give_up() -> None:
            self.match.leave()
            way_out()

        if self.state.is_over or not self.state.history:
            way_out()
            return
        text = f"Save before {'quitting' if ends_program else 'leaving'}?"
        cost = " If not, the game counts as your loss." if self.match.leaving_loses() else ""
        self.dialog = self._quit_question = Question(text + cost, keep, give_up)

    def announce(self, challenge: Challenge) -> None:
        """Say that the game which has just ended did a challenge, as any game can."""
        self.say_also(f"Challenge {challenge.number} is done: {challenge.summary}.")

    def _read_totals(self) -> None:
        """Bring the record and the score up to date: at once, or by a job if that would be slow."""
        history = self.services.folder.history
        with suppress(StorageError):  # The warning comes when there is something to write.
            if history.backlog() <= SMALL_BACKLOG_BYTES:
                self._take_totals(history.totals().stats)
            elif self.counted_share is None:
                self.counted_share = 0.0
                self.say_also("Counting your past games; play on meanwhile.")

    def _take_count(self, count: float | Stats) -> None:
        if not isinstance(count, Stats):
            self.counted_share = count
            return
        self._take_totals(count)
        self._read_totals()  # A game may have ended since the count read its last line.
        self.counted_share = None

    def _take_totals(self, stats: Stats) -> None:
        self.match.take_totals(stats)
        before, self.progress = self.progress, ChallengeProgress.of(stats.has_feat)
        if before and self.state.is_over:
            for challenge in self.progress.done - before.done:
                self.announce(challenge)

    def _reviewed(self, _found_a_game: bool) -> None:
        self._has_unreviewed_game = False

    def _show_hint(self, hint: Judgement) -> None:
        self.hint = hint
        # The full screen has a pane for the candidates.
        candidates = hint.solution.candidates if self.settings.line_mode else ()
        self.say("\n".join([f"Hint: {hint.explanation}", *list_candidates(candidates)]))

    @property
    def _hint(self) -> Judgement | None:
        """Return the hint to show on the full screen, if there is one for this position."""
        is_shown = self.hint and self.hint.before == self.state and not self.settings.line_mode
        return self.hint if is_shown else None

    def _next_level(self) -> str | None:
        """Return this board's level above the opponent's, if there is one and the game is over."""
        if not self.state.is_over or self.match.opponent not in LEVELS:
            return None
        stronger = LEVELS[LEVELS.index(self.match.opponent) + 1 :]
        return next((level for level in ladder(self.state.rules) if level in stronger), None)

    def _suggest_next_level(self) -> str:
        run = self.match.record.unbeaten_run if self.match.record else 0
        if (level := self._next_level()) is None or run < _UNBEATEN_RUN_TO_MOVE_UP:
            return ""
        return f"Unbeaten in {run} against {self.match.opponent}. Press + to play {level}."

    def _go_to_blunder(self, analysis: Analysis) -> None:
        """Go back to just before the person's last blunder, or else their last lesser mistake."""
        humans = self.match.game.humans
        blunders = analysis.blunders(*humans)
        slips = [
            move for move in analysis.moves if move.is_mistake and move.reason.player in humans
        ]
        if not (blunders or slips):
            self.say("No blunder of yours was found in this game.")
            return
        last, what = (blunders[-1], "blunder") if blunders else (slips[-1], "mistake")
        count = len(self.state.history) - len(last.before.history)
        self._take_back(count, f"Here {last.reason.move} was a {what}. Try something else.")

    def _take_back(self, count: int, notice: str) -> None:
        self.request = self.computer_move = None
        self.match.undo(count)
        self.say(notice)

    def _start_over(
        self, begin: Callable[[], None], question: str, notice: str, cost: str = ""
    ) -> None:
        """Call `begin` to start another game. If that has a cost, ask the `question` first."""

        def start() -> None:
            self.clear()
            self.hint, self.pause_left, self.notice = None, 0.0, notice
            begin()
            self._read_totals()

        if self.match.leaving_loses():
            cost = "This game will count as your loss."
        if cost:
            self.dialog = Question(f"{question} {cost}", start)
        else:
            start()
