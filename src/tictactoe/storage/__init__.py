"""Saves, history and statistics: the only code that changes the user's data.

Start with `saved_game` and `repository`, which keep games by name. `kept_games` holds each game
while it is played. `history` then logs it as one of its `records`, and `totals` counts those into
`stats`. `data_folder` gathers all of a user's files.
"""

from tictactoe.errors import StorageError
from tictactoe.storage.repository import (
    GameRepository,
    InMemoryGameRepository,
    JsonGameRepository,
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
