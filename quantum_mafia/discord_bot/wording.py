"""The language and theme that a task speaks in. The catalogues are the site's own files."""

from contextvars import ContextVar
from functools import cache
from gettext import NullTranslations, translation
from pathlib import Path
from typing import NamedTuple

_FOLDER = Path(__file__).parents[2] / "games" / "locale"
LOCALES = {
    folder.parent.name.lower().replace("_", "-"): folder.parent.name
    for folder in sorted(_FOLDER.glob("*/LC_MESSAGES"))
}
"""Each language's folder, by its code in the API."""


class Wording(NamedTuple):
    language: str
    theme: str


ENGLISH = Wording("en", "mafia")

# Each tap and each look at a channel is a task of its own, so none sets another's.
in_force = ContextVar("wording", default=ENGLISH)


@cache
def catalogue(wording: Wording) -> NullTranslations:
    """A theme's sentences, over its language's. A newer site may have ones that we lack."""
    locales = [LOCALES.get(wording.language, ENGLISH.language)]
    themed = translation(wording.theme, _FOLDER, locales, fallback=True)
    themed.add_fallback(translation("django", _FOLDER, locales, fallback=True))
    return themed


def gettext_noop(message: str) -> str:
    """Puts a message in the catalogues. Whoever shows it passes it to `say`."""
    return message


def say(message: str, **places: object) -> str:
    return catalogue(in_force.get()).gettext(message).format(**places)


def pgettext(context: str, message: str) -> str:
    return catalogue(in_force.get()).pgettext(context, message)


def language_of(locale: str) -> str:
    """The nearest that we have to one of Discord's, such as "es-419" or "zh-CN"."""
    locale = locale.lower()
    akin = (code for code in LOCALES if code.split("-")[0] == locale.split("-")[0])
    return locale if locale in LOCALES else next(akin, ENGLISH.language)


def usual_wording(language: str) -> Wording:
    """Outside any game, each language has the theme that its players know."""
    own = catalogue(Wording(language, ENGLISH.theme))
    return Wording(language, own.pgettext("the key of the usual theme", "mafia"))


def name_of(language: str) -> str:
    own = catalogue(Wording(language, ENGLISH.theme))
    # Translators: write your own language's name, such as "Español".
    return own.pgettext("this language's name for itself", "English")
