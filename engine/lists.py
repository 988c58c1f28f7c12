"""Lists in a sentence."""

from collections.abc import Iterable


def in_words(items: Iterable[str], last_word: str = "and") -> str:
    """Such as "Ada, Bo and Cy"."""
    *others, last = list(items) or [""]
    return f"{', '.join(others)} {last_word} {last}" if others else last
