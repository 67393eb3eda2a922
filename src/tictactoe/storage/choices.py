"""`setup.json`: what was last chosen on the set-up form."""

from typing import Any

from tictactoe.storage.fields import Fields
from tictactoe.storage.user_file import UserFile


class ChoicesFile(UserFile[dict[str, str]]):
    """The option chosen in each of the form's fields. The form ignores any that it lacks."""

    def _empty(self) -> dict[str, str]:
        return {}

    def _load(self, fields: Fields) -> dict[str, str]:
        choices = fields.section("choices")
        return {name: choices.text(name) for name in choices.names()}

    def _dump(self, value: dict[str, str]) -> dict[str, Any]:
        return {"choices": value}
