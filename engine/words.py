"""Translation for code that runs with no Django. Its words are English until a site calls `use`.

Nothing that is drawn, compared or stored may depend on them.
"""

from gettext import NullTranslations
from typing import Protocol


class Translator(Protocol):
    def gettext(self, message: str, /) -> str: ...

    def ngettext(self, singular: str, plural: str, number: int, /) -> str: ...

    def pgettext(self, context: str, message: str, /) -> str: ...


_translator: Translator = NullTranslations()


def use(translator: Translator) -> None:
    global _translator
    _translator = translator


def gettext(message: str) -> str:
    return _translator.gettext(message)


def ngettext(singular: str, plural: str, number: int) -> str:
    return _translator.ngettext(singular, plural, number)


def pgettext(context: str, message: str) -> str:
    return _translator.pgettext(context, message)


def gettext_noop(message: str) -> str:
    """Puts a message in the catalogues. Whoever shows it passes it to `gettext`."""
    return message


def grouped(number: int) -> str:
    """Such as "1,320"."""
    return f"{number:,}".replace(",", pgettext("between thousands", ","))
