"""Saves, history and statistics: the only code that touches the user's data."""

from tictactoe.storage.files import StorageError
from tictactoe.storage.json_repository import JsonGameRepository
from tictactoe.storage.repository import (
    GameRepository,
    InMemoryGameRepository,
    SaveEntry,
    SaveExistsError,
    SaveNotFoundError,
)
from tictactoe.storage.saved_game import Ending, SavedGame, Score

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
