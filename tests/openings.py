"""The opening of a game, as a copy even in a test that patches the site."""

from tests import copies
from tests.playing import Party


def lobby(**settings):
    """`Party(**settings)`, for a test whose patches have no part in the joining."""
    with copies.allowed():
        return Party(**settings)


def first_day(**settings):
    """`Party(**settings).to_day()`, for a test whose patches have no part in the opening."""
    with copies.allowed():
        return Party(**settings).to_day()
