"""Running the real loop on a fake console, with a clock that moves only when told to."""

import threading
from datetime import date

from tests.support.games import names, play
from tictactoe.agents import AgentRegistry
from tictactoe.cli.interactive import screen_for
from tictactoe.session.jobs import JobRunner
from tictactoe.session.loop import Loop
from tictactoe.session.match import NewGame
from tictactoe.session.screen import Session
from tictactoe.session.services import Services
from tictactoe.session.view import ViewSettings
from tictactoe.storage.data_folder import DataFolder
from tictactoe.terminal.events import Key

PATIENCE_SECONDS = 60


class FakeConsole:
    def __init__(self):
        self.inbox, self.now, self.shown = None, 0.0, None
        self.woken = threading.Semaphore(0)

    def show(self, screen):
        self.shown = screen

    def wait(self, screen, busy):
        """With no inbox it waits to be woken, as a terminal does with no key pressed."""
        if self.inbox is None:
            assert self.woken.acquire(timeout=PATIENCE_SECONDS)
        events, self.inbox = self.inbox or [], None
        return events

    def wake(self):
        self.woken.release()


class StuckRunner(JobRunner):
    def _work(self, run):
        pass


class UnhurriedLoop(Loop):
    """The loop as a user meets it who looks at each new screen before pressing Enter."""

    def _is_too_early(self, event):
        return False


class Driver:
    """One running program. Unless it is `patient`, its jobs never finish."""

    loop_class = UnhurriedLoop

    def __init__(self, patient=True, folder=None, today=date(2026, 1, 1), agents=None, **settings):
        self.folder = DataFolder(folder)
        self.folder.catch_up(print)
        self.services = Services(
            self.folder, agents or AgentRegistry(), seed=1, today=lambda: today
        )
        self.session = Session(self.services, ViewSettings(**settings), screen_for)
        self.console = FakeConsole()
        self.patient = patient
        self.loop = self.loop_class(self.session, self.console, lambda: self.console.now)
        if not patient:
            self.loop.runner = StuckRunner(self.console.wake)

    @classmethod
    def playing(cls, x="human", o="human", start=None, **options):
        driver = cls(**options)
        x, o = driver.services.accept_agent(x), driver.services.accept_agent(o)
        return driver.start(NewGame(start or play(""), x, o))

    @classmethod
    def loading(cls, reference=None, agents=None, **options):
        """As `play --load`, or with no reference `play --resume`."""
        driver = cls(**options)
        reference = reference or driver.services.newest_unfinished().reference
        driver.session.show_match(*driver.services.load_match(reference, agents or {}))
        return driver._show()

    def open(self, screen_class, *arguments, **options):
        """Open a screen, as in `Driver().open(HomeScreen, choices)`."""
        self.session.open(screen_class(self.session, *arguments, **options))
        return self._show()

    def start(self, game):
        self.session.start_game(game)
        return self._show()

    def _show(self):
        self.loop.show()
        return self._finish_jobs()

    def send(self, *events):
        """Events that arrive together."""
        self.console.inbox = list(events)
        self.loop.turn()
        return self._finish_jobs()

    def wait(self, seconds):
        self.console.now += seconds
        return self.send()

    def wait_until(self, condition):
        while not condition():
            self.loop.turn()
        return self

    def press(self, keys):
        """Keys by name, with spaces between."""
        for key in keys.split():
            self.send(Key(" " if key == "space" else key))
        return self

    def _finish_jobs(self):
        def is_held_by_a_pause():
            is_finished = all(run.is_finished for run in runner._runs)
            return self.loop.screen.is_pausing and is_finished and not self.loop._inputs

        runner = self.loop.runner
        return self.wait_until(
            lambda: not (self.patient and runner.is_busy) or is_held_by_a_pause()
        )

    @property
    def warnings(self):
        """What a full screen repeats on stderr at exit."""
        return " ".join(self.services.warnings.all())

    @property
    def screen(self):
        return self.console.shown

    @property
    def status(self):
        """The exit status, or None while the program runs."""
        return self.session.status

    @property
    def jobs(self):
        return [job.key[0] for job in self.screen.jobs()]

    @property
    def game(self):
        return self.screen.match.game

    @property
    def moves(self):
        return names(self.screen.state.positions)

    @property
    def view(self):
        return self.screen.view()

    @property
    def words(self):
        return " ".join(self.view.split())

    @property
    def stats(self):
        return self.folder.history.totals().stats.to_json()

    @property
    def kept(self):
        """The moves of each unfinished game on disk."""
        return [names(entry.game.state.positions) for entry in self.folder.unfinished.list()]
