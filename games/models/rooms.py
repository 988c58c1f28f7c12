"""Room codes: a few letters that stand for a game's link, for a while."""

import secrets

from django.db import models

from games.markup.folding import in_form

# With no vowels a code spells no word, and with no L it has nothing that looks like a digit.
LETTERS = "BCDFGHJKMNPQRSTVWXZ"
LENGTH = 6


def new_room_code() -> str:
    return "".join(secrets.choice(LETTERS) for _ in range(LENGTH))


def as_room_code(typed: str) -> str:
    """Case, spaces, dashes and full-width letters make no difference."""
    return "".join(filter(str.isalnum, in_form("NFKC", typed))).upper()


class RoomCode(models.Model):
    game = models.OneToOneField("Game", models.CASCADE, primary_key=True, related_name="+")
    code = models.CharField(max_length=LENGTH, unique=True)
    expires_at = models.DateTimeField()
    # Whether the host asked for it after the start, and so agreed to let people in late.
    admits_late = models.BooleanField(default=False)

    @property
    def spaced(self) -> str:
        half = LENGTH // 2
        return f"{self.code[:half]} {self.code[half:]}"
