"""The screen of a game that is played as a challenge, and the list of challenges."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from tictactoe.agents.names import HUMAN
from tictactoe.coach.challenges import CHALLENGES, Challenge, ChallengeProgress, Goal
from tictactoe.engine import new_game
from tictactoe.engine.player import SIDES
from tictactoe.rendering.panes import Banner, Panes
from tictactoe.rendering.text import table
from tictactoe.session.dialogs import Menu, Question
from tictactoe.session.events import Placed
from tictactoe.session.keybindings import Command, CommandRegistry
from tictactoe.session.match import Match, NewGame
from tictactoe.session.picker import PICKER_KEYS
from tictactoe.session.screen import Screen, Session
from tictactoe.session.screens.play import PlayScreen
from tictactoe.terminal.events import Key


def challenge_game(challenge: Challenge, early_draw: bool) -> NewGame:
    """Return a new game for `challenge`. With `early_draw`, it ends once no line is possible."""
    x, o = (HUMAN if side is challenge.side else challenge.opponent for side in SIDES)
    state = new_game(replace(challenge.rules, early_draw=early_draw))
    return NewGame(state, x, o, is_challenge=True)


def offer_challenges(
    screen: Screen, progress: ChallengeProgress, start: Callable[[Challenge], None]
) -> None:
    """Show the list of challenges on `screen`, and call `start` with the one that is chosen."""
    by_title = {each.title: each for each in CHALLENGES}

    def choose(title: str) -> None:
        if title in by_title:
            start(by_title[title])
        else:
            screen.notice, screen.dialog = f"Give a number from 1 to {len(CHALLENGES)}.", menu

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
    screen.dialog = menu = Menu(f"Challenges: {progress}", options, choose, selected)


class ChallengeScreen(PlayScreen):
    """A match that shows a challenge's goal and idea, and says whether each game has done it."""

    def __init__(self, session: Session, match: Match, challenge: Challenge) -> None:
        super().__init__(session, match)
        self.challenge = challenge

    @property
    def commands(self) -> CommandRegistry:
        return CommandRegistry(
            Command("next", ("+", "="), "After a game, go on to the next challenge", self.go_on),
            Command("challenges", ("k",), "List the challenges", self.list_challenges),
            *(command for command in super().commands if command.name != "harder"),
            reserved=PICKER_KEYS,
        )

    def panes(self) -> Panes:
        panes, challenge = super().panes(), self.challenge
        goal = "Had help: will not count" if self.match.game.assisted else self._goal()
        own_keys = self.commands.key_bar("next", "challenges") if self.state.is_over else []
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

    def standing_notice(self) -> str:
        return self._verdict() if self.state.is_over else self.challenge.idea

    def describe(self) -> str:
        game = super().describe()
        return f"{game}\n{self._verdict()}" if self.state.is_over else game

    def on_show(self) -> None:
        super().on_show()
        challenge = self.challenge
        if self.settings.line_mode:
            # Line mode has no panes to keep the goal and the idea in view, so it opens with them.
            heading = f"Challenge {challenge.number} of {len(CHALLENGES)}: {challenge.title}."
            self.notice += f"\n{heading} {self._goal()}.\n{challenge.idea}"
        elif self.notice and not self.match.person_has_moved:
            # An opening notice must not hide the idea, which is often about the first move.
            self.notice += f"\n{challenge.idea}"

    @property
    def prompt(self) -> str:
        return f"{'next, restart' if self._is_done else 'restart, next'}, review or quit: "

    def intercept(self, event: Key | Placed) -> bool:
        if self._is_done and event == Key("enter"):
            self.go_on()
            return True
        return super().intercept(event)

    def announce(self, challenge: Challenge) -> None:
        """Say nothing, since the banner and the verdict already do."""

    def why_no_move(self) -> str:
        return (
            f"The game is over. {self._verdict()}" if self.state.is_over else super().why_no_move()
        )

    def ask_for_hint(self) -> None:
        self._offer_help("Take a hint?", super().ask_for_hint, would_help=self.takes_moves)

    def toggle_labels(self) -> None:
        self._offer_help("Show the labels?", super().toggle_labels, would_help=True)

    def undo(self, between_people: int) -> None:
        has_moves = bool(self.match.moves_to_undo(between_people))
        self._offer_help("Undo?", partial(super().undo, between_people), would_help=has_moves)

    def go_on(self) -> None:
        """Start the next challenge that is still to do, or show the list if there is none."""
        if self.match.person_has_moved and not self.state.is_over:
            self.say("That comes when the game is over. To leave it now, press k.")
        elif following := self._next_challenge():
            self._start(following)
        else:
            self.list_challenges()

    def list_challenges(self) -> None:
        """Show the list of challenges, to start one."""
        offer_challenges(self, self._progress, self._start)

    def _start(self, challenge: Challenge) -> None:
        """Start `challenge`. An unfinished game is kept on disk if the user has moved in it."""
        if not self.match.person_has_moved:
            self.match.leave()
        load = "type load" if self.settings.line_mode else "press l"
        kept = f"Your game of challenge {self.challenge.number} is kept: {load} to get it back."
        game = challenge_game(challenge, self.state.rules.early_draw)
        self.session.start_game(replace(game, notice=kept if self.match.is_kept else ""))

    def _offer_help(self, question: str, give_help: Callable[[], None], would_help: bool) -> None:
        """Call `give_help`, but ask the `question` first if one stray key would spoil the game."""
        if would_help and not (self.match.game.assisted or self.match.endings):
            cost = "With help, this game will not count for the challenge."
            self.dialog = Question(f"{question} {cost}", give_help)
        else:
            give_help()

    @property
    def _progress(self) -> ChallengeProgress:
        # The history may not have been counted yet, or may have failed to take the game.
        done = self.progress.done if self.progress else frozenset()
        return ChallengeProgress(done | {self.challenge} if self._is_done else done)

    @property
    def _meets_goal(self) -> bool:
        return self.challenge.is_met_by(self.state.outcome, self.match.game.humans[0])

    @property
    def _is_done(self) -> bool:
        """Tell whether the ending on show is the one that did the challenge."""
        return self.match.has_scored and self._meets_goal and not self.match.game.assisted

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
