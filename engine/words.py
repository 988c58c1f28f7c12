"""Translation for code that runs with no Django. Its words are English until a site calls `use`.

Nothing that is drawn, compared or stored may depend on them.
"""

from collections.abc import Callable
from functools import partial
from gettext import NullTranslations
from typing import TYPE_CHECKING, Protocol, TypeVar, cast

T = TypeVar("T")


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


class _Lazy:
    def __init__(self, read: Callable[[], object]) -> None:
        self.read = read

    def __get__(self, instance: object, owner: type) -> object:
        return self if instance is None else self.read()


def lazy(read: Callable[[], T]) -> T:
    """For a class's attribute, or a field of a `Worded`: each read of it calls `read`."""
    return cast(T, _Lazy(read))


def gettext_lazy(message: str) -> str:
    return lazy(partial(gettext, message))


def pgettext_lazy(context: str, message: str) -> str:
    return lazy(partial(pgettext, context, message))


class Worded:
    """A dataclass whose fields may be given `lazy` values."""

    if not TYPE_CHECKING:  # or any name would pass for an attribute

        def __getattribute__(self, name):
            value = object.__getattribute__(self, name)
            return value.read() if type(value) is _Lazy else value


def grouped(number: int) -> str:
    """Such as "1,320"."""
    return f"{number:,}".replace(",", pgettext("between thousands", ","))
