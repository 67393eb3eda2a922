"""Saves, history and statistics: the only code that touches the user's data."""

from tictactoe.errors import StorageError
from tictactoe.storage.game import Ending, SavedGame, Score
from tictactoe.storage.repository import (
    GameRepository,
    InMemoryGameRepository,
    JsonGameRepository,
    SaveEntry,
    SaveExistsError,
    SaveNotFoundError,
)

__all__ = [
    "Ending",
    "GameRepository",
    "InMemoryGameRepository",
    "JsonGameRepository",
    "SaveEntry",
    "SaveExistsError",
    "SaveNotFoundError",
    "SavedGame",
    "Score",
    "StorageError",
]
