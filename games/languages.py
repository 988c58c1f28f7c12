"""Which words are in use: a language, in a theme. docs/languages.md says whose each is."""

import gettext
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from functools import cache
from typing import NamedTuple

from django.conf import settings
from django.db import models
from django.utils.text import capfirst
from django.utils.translation import pgettext, pgettext_lazy, to_locale, trans_real


class Theme(models.TextChoices):
    MAFIA = "mafia", pgettext_lazy("theme", "Mafia")
    WEREWOLF = "werewolf", pgettext_lazy("theme", "Werewolf")


class Wording(NamedTuple):
    """Whatever keeps drawn text must keep it under this."""

    language: str
    theme: str


ENGLISH = Wording("en", Theme.MAFIA.value)
"""For what programs read, and for what is kept whoever asked for it."""


class _Catalogue(trans_real.DjangoTranslation):
    """A language's own, under the sentences that its theme replaces."""

    def __init__(self, wording: Wording) -> None:
        super().__init__(wording.language)
        self.wording = wording
        locales = [to_locale(wording.language)]
        for folder in settings.LOCALE_PATHS:
            # Mafia has no catalogue, as the source is written in it.
            self.merge(gettext.translation(wording.theme, folder, locales, fallback=True))


_catalogue = cache(_Catalogue)


def _activate(catalogue: trans_real.DjangoTranslation) -> None:
    """Django's `activate` takes only a language, whose catalogue it makes itself."""
    trans_real._active.value = catalogue  # type: ignore[attr-defined]


def offered() -> list[str]:
    return [language for language, _ in settings.LANGUAGES]


def still_offered(language: str) -> str:
    """English stands in for a stored language whose catalogue has gone."""
    return language if language in offered() else ENGLISH.language


def name_of(language: str) -> str:
    """In that language itself, so that those who read it can find it."""
    names: dict[str, str] = dict(settings.LANGUAGES)
    return capfirst(names[still_offered(language)])


def wording() -> Wording:
    """That of this thread."""
    active = trans_real.catalog()
    return active.wording if isinstance(active, _Catalogue) else ENGLISH


@contextmanager
def worded(wanted: Wording) -> Iterator[None]:
    """Use it in place of Django's `override`, which forgets the theme."""
    before = trans_real.catalog()
    take(wanted)
    try:
        yield
    finally:
        _activate(before)


def in_theme(theme: str) -> AbstractContextManager[None]:
    return worded(Wording(wording().language, theme))


def take(wanted: Wording) -> None:
    """For the rest of a request, once it is known which game that is about."""
    _activate(_catalogue(wanted))


def take_theme(theme: str) -> None:
    take(Wording(wording().language, theme))


def theme_query() -> dict[str, str]:
    """What a link to a page outside any game must say, to stay in this theme."""
    now = wording()
    return {} if now == usual_wording(now.language) else {"theme": now.theme}


@cache
def usual_wording(language: str) -> Wording:
    """Outside any game, each language has the theme that its players know."""
    with worded(Wording(language, Theme.MAFIA)):
        # Translators: not a word. Write "werewolf" if your players know the game as that.
        return Wording(language, Theme(pgettext("the key of the usual theme", "mafia")).value)
