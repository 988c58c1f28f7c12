"""What the engine raises. Every message is one line."""

import json


class RuleError(ValueError):
    """A set-up or a move that the rules don't allow. Its text is a clause."""

    @property
    def sentence(self) -> str:
        """For a page."""
        clause = str(self)
        return f"{clause[0].upper()}{clause[1:]}."


class WordedError(RuleError):
    """One that a person can cause on the site. It is given a whole sentence, translated."""

    @property
    def sentence(self) -> str:
        return str(self.args[0])

    def __str__(self) -> str:
        """The command line, which is in English, puts it after a place and a colon."""
        return f"{self.sentence[0].lower()}{self.sentence[1:].removesuffix('.')}"


class RecordError(RuleError):
    """A game record that isn't valid."""


def quoted(value: object) -> str:
    """Show a value from a record on one short line, whatever it holds."""
    if isinstance(value, dict):
        return "an object"
    if isinstance(value, list):
        return "a list"
    text = json.dumps(value, ensure_ascii=False, default=repr)
    text = "".join(c if c.isprintable() else f"\\u{ord(c):04x}" for c in text[:60]) + (
        "…" if len(text) > 60 else ""
    )
    return text
