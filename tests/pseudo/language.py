"""A language that only the tests speak: English, with accents on its vowels, and longer.

A word of plain ASCII on a page in this language was never translated.
"""

import re
from math import ceil

import polib
import pytest
from django.test import Client

from games.markup import typed
from scripts import catalogues
from tests.servers import ROOT

# Django's own words and the browser's dates are then Cyrillic, and its plurals are English's.
CODE = "bg"
_SOURCE = "ja"
_GROWTH = 0.35
_GROWTH_WHEN_SHORT = 0.5
_SHORT = 10  # letters
# The site's own fonts have all of these.
_ACCENTS = str.maketrans("aeiouyAEIOUY", "áéíóúýÁÉÍÓÚÝ")
_NO_WORDS = re.compile(r"(<code.*?</code>|<[^<>]*>|%\(\w+\)[sd]|\{[^{}]*\}|&\w+;)")
_WORD = re.compile("[A-Za-z]+")
_NOT_PROSE = ("date format", "the key of the usual theme")
# These are read back, so they stay the source's, whose typed words it borrows.
_TYPED = ("typed vote", "after an @")


def disguised(message):
    pieces = _NO_WORDS.split(message)
    letters = sum(map(len, _WORD.findall(" ".join(pieces[::2]))))
    length = sum(map(len, pieces[::2]))
    owed = ceil(length * (_GROWTH_WHEN_SHORT if letters < _SHORT else _GROWTH))

    def lengthened(found):
        nonlocal letters, owed
        word = found[0].translate(_ACCENTS)
        share = max(round(owed * len(word) / letters), word.isascii())
        letters -= len(word)
        owed -= share
        return word + ("ñéíš" * share)[:share]

    pieces[::2] = [_WORD.sub(lengthened, piece) for piece in pieces[::2]]
    return "".join(pieces)


def _write_catalogue(domain, folder):
    catalogue = polib.pofile(ROOT / catalogues.path_of(_SOURCE, domain))
    catalogue.metadata |= {"Language": CODE, "Plural-Forms": "nplurals=2; plural=(n != 1);"}
    for entry in catalogue:
        entry.flags = []
        if entry.msgid_plural:
            entry.msgstr_plural = {0: disguised(entry.msgid), 1: disguised(entry.msgid_plural)}
        elif entry.msgctxt in _NOT_PROSE:
            entry.msgstr = entry.msgid
        elif entry.msgctxt not in _TYPED:
            entry.msgstr = disguised(entry.msgid)
    catalogue.save_as_mofile(str(folder / f"{domain}.mo"))


@pytest.fixture(scope="session")
def pseudo_locale(tmp_path_factory):
    locale = tmp_path_factory.mktemp("locale")
    folder = locale / CODE / "LC_MESSAGES"
    folder.mkdir(parents=True)
    for domain in ("django", "djangojs"):
        _write_catalogue(domain, folder)
    return locale


@pytest.fixture
def answers(pseudo_locale, settings, monkeypatch, clock):
    """Every test client asks for this language. Here is all that the site has answered them."""
    settings.LOCALE_PATHS = [*settings.LOCALE_PATHS, pseudo_locale]
    settings.LANGUAGES = [*settings.LANGUAGES, (CODE, "Псевдо")]
    settings.EMAIL_HOST = "localhost"  # pytest-django keeps the mail in memory
    settings.LIMIT_SCALE = 100
    monkeypatch.setitem(typed.FILES, CODE, typed.FILES[_SOURCE])
    heard = []
    ask = Client.request

    def ask_in_it(client, **request):
        heard.append(ask(client, HTTP_ACCEPT_LANGUAGE=CODE, **request))
        return heard[-1]

    monkeypatch.setattr(Client, "request", ask_in_it)
    return heard
