"""Driving screens with no terminal, no threads and no clock."""

from dataclasses import replace

from tests.support.games import play
from tictactoe.agents import AgentRegistry
from tictactoe.session.effects import Quit, Start
from tictactoe.session.keeper import Keeper
from tictactoe.session.screen import update
from tictactoe.session.thinker import Thinker
from tictactoe.storage.data_folder import DataFolder
from tictactoe.terminal.events import Key


class Driver:
    def __init__(self, step=None, patient=True):
        self.folder = DataFolder()
        self.thinker = Thinker(AgentRegistry(), seed=1)
        self.keeper = Keeper(self.folder, self.thinker)
        self.patient = patient
        self.quit = None
        if step:
            self.take(step)

    @classmethod
    def playing(cls, x="human", o="human", start=None, patient=True, **look):
        driver = cls(patient=patient)
        screen = driver.keeper.start(Start(start or play(""), x, o))
        return driver.take(replace(screen, look=replace(screen.look, **look)).stay())

    def take(self, step):
        self.screen, effects = step
        for event in [event for effect in effects for event in self.keeper.perform(effect)]:
            self.send(event)
        self.quit = next((effect for effect in effects if isinstance(effect, Quit)), self.quit)
        if self.patient and not self.screen.dialog and (job := self.screen.job()):
            self.send(self.thinker.run(job))
        return self

    def send(self, event):
        return self.take(update(self.screen, event))

    def press(self, keys):
        """Keys by name, with spaces between."""
        for key in keys.split():
            self.send(Key(" " if key == "space" else key))
        return self

    @property
    def moves(self):
        return " ".join(map(str, self.screen.state.positions))

    @property
    def view(self):
        return self.screen.view()

    @property
    def words(self):
        return " ".join(self.view.split())

    @property
    def stats(self):
        return self.folder.history.digest().stats.to_json()
