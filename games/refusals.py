"""Saying no to a person."""

from collections.abc import Sequence

from games.markup import Fix


class Refusal(Exception):
    """The message is shown as it is, so it gives the cause and what to do next."""

    status = 409

    def __init__(self, message: str, fixes: Sequence[Fix] = (), override: str = "") -> None:
        super().__init__(message)
        self.fixes = fixes
        self.override = override  # the field that sends the same form in spite of this


class OverLimit(Refusal):
    status = 429


def as_sentence(error: Exception) -> str:
    """The engine's errors are clauses."""
    text = str(error)
    return f"{text[0].upper()}{text[1:]}."
