"""The screen of a game that is played as a challenge, and the list of challenges."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import final

from tictactoe.agents.names import HUMAN
from tictactoe.coach.challenges import CHALLENGES, Challenge, ChallengeProgress, Goal
from tictactoe.engine import Player, new_game
from tictactoe.engine.player import SIDES
from tictactoe.rendering.panes import Banner, Panes
from tictactoe.rendering.text import table
from tictactoe.session.dialogs import Menu, Question
from tictactoe.session.keybindings import Command, CommandRegistry
from tictactoe.session.match import NewGame
from tictactoe.session.messages import Event, Placed, Scored, Step
from tictactoe.session.picker import PICKER_KEYS
from tictactoe.session.screen import AnyScreen
from tictactoe.session.screens import play
from tictactoe.terminal.events import Key


def challenge_game(challenge: Challenge, early_draw: bool) -> NewGame:
    """Return a new game for `challenge`. With `early_draw`, it ends once no line is possible."""
    x, o = (HUMAN if side is challenge.side else challenge.opponent for side in SIDES)
    state = new_game(replace(challenge.rules, early_draw=early_draw))
    return NewGame(state, x, o, is_challenge=True)


def challenge_menu(
    progress: ChallengeProgress, start: Callable[[AnyScreen, Challenge], Step[AnyScreen]]
) -> Menu[AnyScreen]:
    """Return the list of challenges. `start` takes the screen and the challenge that is chosen."""
    by_title = {each.title: each for each in CHALLENGES}

    def choose(screen: AnyScreen, title: str) -> Step[AnyScreen]:
        if title in by_title:
            return start(screen, by_title[title])
        return replace(screen, notice=f"Give a number from 1 to {len(CHALLENGES)}.").ask(menu)

    rows = [
        [
            "✓" if each in progress.done else " ",
            each.task,
            each.board,
            "go 1st" if each.goes_first else "go 2nd",
        ]
        for each in CHALLENGES
    ]
    options = list(zip(by_title, table(rows, "<<<<"), strict=True))
    selected = (progress.next() or CHALLENGES[0]).number - 1
    menu = Menu(f"Challenges: {progress}", options, choose, selected)
    return menu


@final
@dataclass(frozen=True, kw_only=True)
class ChallengeScreen(play.PlayScreen):
    """A match that shows a challenge's goal and idea, and says whether each game has done it.

    Attributes:
        challenge: The challenge that every game of the match is an attempt at.
        passed_round: The round of the match in which the challenge was last done, if any.
    """

    challenge: Challenge
    passed_round: int | None = None

    def panes(self) -> Panes:
        panes, challenge = super().panes(), self.challenge
        will_not_count = self.match.game.assisted and not self._is_done
        goal = "Had help: will not count" if will_not_count else self._goal()
        own_keys = COMMANDS.key_bar("next", "challenges") if self.state.is_over else []
        return replace(
            panes,
            title=f"Challenge {challenge.number} · {self.state.rules}",
            details=[goal, *panes.details],
            keys=[*own_keys, *panes.keys],
        )

    def banner(self, next_game: str) -> Banner | None:
        if not self._is_done:
            return super().banner("play it again")
        enter = "next challenge" if self._next_challenge() else "the list"
        return Banner("Challenge done!", self.settings.scheme.good, [("Enter", enter)])

    def seat_name(self, side: Player) -> str:
        # Even line mode says "impossible", and not "minimax:hard", since the advice does.
        is_user = side in self.match.game.humans
        return super().seat_name(side) if is_user else f"{self.challenge.level} ({side})"

    def standing_notice(self) -> str:
        return self._verdict() if self.state.is_over else self.challenge.idea

    def describe(self) -> str:
        game = super().describe()
        return f"{game}\n{self._verdict()}" if self.state.is_over else game

    def on_show(self) -> Step[ChallengeScreen]:
        challenge = self.challenge
        if not self.settings.line_mode:
            # An opening notice must not hide the idea, which is often about the first move.
            hides_idea = self.notice and not self.match.person_has_moved
            return self.say(f"{self.notice}\n{challenge.idea}") if hides_idea else self.stay()
        # Line mode has no panes to keep the goal and the idea in view, so it opens with them.
        heading = f"Challenge {challenge.number} of {len(CHALLENGES)}: {challenge.title}."
        return self.say(f"{self.notice}\n{heading} {self._goal()}.\n{challenge.idea}")

    @property
    def prompt(self) -> str:
        return f"{'next, restart' if self._is_done else 'restart, next'}, review or quit: "

    @property
    def commands(self) -> CommandRegistry[ChallengeScreen]:
        return COMMANDS

    def intercept(self, event: Key | Placed) -> Step[ChallengeScreen] | None:
        if self._is_done and event == Key("enter"):
            return self.go_on()
        step = super().intercept(event)
        if step is None or (picker := step[0].picker).hint_due_in is None:
            return step
        # A lone `h` must not time out into a hint: being slow in column H would spoil the game.
        screen = replace(step[0], picker=replace(picker, hint_due_in=None))
        return screen.say("Column H: now the row. Or h again for a hint.")

    def react(self, event: Event) -> Step[ChallengeScreen]:
        screen, effects = super().react(event)
        # `Scored` comes only for a game's first ending, which is the one that counts.
        if isinstance(event, Scored) and self._meets_goal and not self.match.game.assisted:
            progress = ChallengeProgress(self._progress.done | {self.challenge})
            screen = replace(screen, passed_round=self.match.round, progress=progress)
        return screen, effects

    def why_no_move(self) -> str:
        return (
            f"The game is over. {self._verdict()}" if self.state.is_over else super().why_no_move()
        )

    def ask_for_hint(self) -> Step[ChallengeScreen]:
        if not self.takes_moves:
            return super().ask_for_hint()
        return self._offer_help("Take a hint?", play.PlayScreen.ask_for_hint)

    def toggle_labels(self) -> Step[ChallengeScreen]:
        return self._offer_help("Show the labels?", play.PlayScreen.toggle_labels)

    def undo(self, between_people: int) -> Step[ChallengeScreen]:
        if not self.match.moves_to_undo(between_people):
            return super().undo(between_people)
        return self._offer_help(
            "Undo?", lambda screen: play.PlayScreen.undo(screen, between_people)
        )

    def go_on(self) -> Step[ChallengeScreen]:
        """Start the next challenge that is still to do, or show the list if there is none."""
        if self.match.person_has_moved and not self.state.is_over:
            return self.say("That comes when the game is over. To leave it now, press k.")
        following = self._next_challenge()
        return self._start(following) if following else self.list_challenges()

    def list_challenges(self) -> Step[ChallengeScreen]:
        """Show the list of challenges, to start one."""
        return self.ask(challenge_menu(self._progress, ChallengeScreen._start))

    def _start(self, challenge: Challenge) -> Step[ChallengeScreen]:
        """Start `challenge`. An unfinished game is kept on disk if the user has moved in it."""
        game = challenge_game(challenge, self.state.rules.early_draw)
        if not self.match.person_has_moved:
            return self.start_game(game, *self.match.leave()[1])
        load = "type load" if self.settings.line_mode else "press l"
        kept = f"Your game of challenge {self.challenge.number} is kept: {load} to get it back."
        return self.start_game(replace(game, notice=kept if self.match.is_kept else ""))

    def _offer_help(
        self, question: str, give_help: Callable[[ChallengeScreen], Step[ChallengeScreen]]
    ) -> Step[ChallengeScreen]:
        """Run `give_help`, but ask the `question` first if one stray key would spoil the game."""
        if self.match.game.assisted or self.match.endings:
            return give_help(self)
        cost = "With help, this game will not count for the challenge."
        return self.ask(Question(f"{question} {cost}", give_help))

    @property
    def _progress(self) -> ChallengeProgress:
        return self.progress or ChallengeProgress()

    @property
    def _meets_goal(self) -> bool:
        return self.challenge.is_met_by(self.state.outcome, self.match.game.humans[0])

    @property
    def _is_done(self) -> bool:
        """Tell whether the ending on show is the one that did the challenge."""
        is_first_ending = self.match.endings[:1] == (self.state.positions,)
        return is_first_ending and self.passed_round == self.match.round

    def _next_challenge(self) -> Challenge | None:
        return self._progress.next(after=self.challenge)

    def _goal(self) -> str:
        return f"Goal: {'win' if self.challenge.goal is Goal.BEAT else 'draw or win'}, no help"

    def _verdict(self) -> str:
        """Say whether the finished game did the challenge, and then what is next, or why not."""
        if self._is_done:
            done = f"Challenge {self.challenge.number} is done"
            if following := self._next_challenge():
                return f"{done}. Next: {following.summary}."
            return f"{done}, and with it all {len(CHALLENGES)}. Well played!"
        if not self._meets_goal:
            needed = "a win" if self.challenge.goal is Goal.BEAT else "at least a draw"
            return f"You need {needed} to pass this challenge."
        if self.match.game.assisted:
            return "That does not count, since you had help: an undo, a hint or labels."
        return "That does not count, since this game had already ended once."


COMMANDS = CommandRegistry[ChallengeScreen](
    Command("next", ("+", "="), "After a game, go on to the next challenge", ChallengeScreen.go_on),
    Command("challenges", ("k",), "List the challenges", ChallengeScreen.list_challenges),
    *(command for command in play.COMMANDS if command.name != "harder"),
    reserved=PICKER_KEYS,
)
