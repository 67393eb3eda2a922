"""The flashing of a completed line."""

from __future__ import annotations

from dataclasses import dataclass

_SECONDS = 2.0
# Under three changes a second: faster flashing is a hazard to some people.
_PHASE_SECONDS = 0.4


@dataclass(frozen=True)
class Flash:
    """With no seconds left, the line is steadily lit."""

    seconds_left: float = 0.0

    @classmethod
    def started(cls) -> Flash:
        """A flash from its beginning."""
        return cls(_SECONDS)

    @property
    def is_lit(self) -> bool:
        """Is the line highlighted now?"""
        phase = int((_SECONDS - self.seconds_left) / _PHASE_SECONDS)
        return phase % 2 == 0 or not self.seconds_left

    @property
    def due_in(self) -> float | None:
        """Seconds until it next changes, if it will."""
        if not self.seconds_left:
            return None
        return self.seconds_left % _PHASE_SECONDS or _PHASE_SECONDS

    def after(self, seconds: float) -> Flash:
        """The flash once this much time has passed."""
        return Flash(max(0.0, self.seconds_left - seconds))
