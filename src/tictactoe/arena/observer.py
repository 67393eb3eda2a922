"""What the arena tells its caller while it works."""

from tictactoe.bots.prints import Echo


class Observer:
    """Shows what bots print, and ignores all other news. An agent is named by its `label`."""

    def __init__(self, echo: Echo | None = None) -> None:
        self._echo = echo or Echo()

    def printed(self, label: str, line: str) -> None:
        """Hear that a bot has printed a line. This is called on another thread."""
        self._echo.show(label, line)

    def thinking(self, label: str, seconds: float) -> None:
        """Hear that an agent is slow to answer. This is repeated until it answers."""

    def played(self, games: int) -> None:
        """Hear that a tournament has played this many more games."""

    def audited(self, label: str, share: float) -> None:
        """Hear that roughly this `share` of an agent's audit is done."""
