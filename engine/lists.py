"""Lists in a sentence."""

from collections.abc import Iterable

from engine.words import gettext, pgettext


def with_commas(items: Iterable[str]) -> str:
    """Such as "Ada, Bo, Cy"."""
    return pgettext("between the items of a list", ", ").join(items)


def in_words(items: Iterable[str]) -> str:
    """Such as "Ada, Bo and Cy"."""
    return _ending_in(gettext("{others} and {last}"), items)


def one_of(items: Iterable[str]) -> str:
    """Such as "Ada, Bo or Cy"."""
    return _ending_in(gettext("{others} or {last}"), items)


def in_a_row(sentences: Iterable[str]) -> str:
    # Translators: leave the space out if your language has none after a full stop.
    pair = gettext("{sentence} {next_sentence}")
    return pair.format(sentence="", next_sentence="").join(sentences)


def _ending_in(pattern: str, items: Iterable[str]) -> str:
    *others, last = list(items) or [""]
    return pattern.format(others=with_commas(others), last=last) if others else last
