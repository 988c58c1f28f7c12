"""What the engine raises. Every message is one line."""

import json


class RuleError(ValueError):
    """A set-up or a move that the rules don't allow."""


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
