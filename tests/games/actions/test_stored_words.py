"""What is worded once and kept, or compared with what someone read in another language."""

from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.conf import settings
from django.db import connection

from games import languages
from games.actions.lobby.aliases import draw_aliases
from games.actions.lobby.create import give_title
from games.delivery import words
from games.languages import Theme, Wording, worded
from games.models import AuditEntry, Game, Message, User
from games.models.users import UNNAMED
from games.names import clean_name, look_alike
from games.templatetags import remembering
from tests.openings import first_day

JAPANESE = Wording("ja", "mafia")
QUOTED = "what the mod told you privately"


@pytest.fixture
def party(clock):
    return first_day(mod=True)


@pytest.fixture
def in_japanese(monkeypatch):
    """Takes a function that stands in for the catalogue."""

    def use(translate):
        monkeypatch.setattr(languages._catalogue(JAPANESE), "gettext", translate)
        forget()

    def forget():
        words._welcome_words.cache_clear()
        remembering._translated.cache_clear()

    yield use
    forget()


def test_a_default_title_is_in_the_games_words_whoever_asks(in_japanese):
    in_japanese({"{name}'s game": "{name}の村", "Visitor": "訪問者"}.get)
    game = Game(language="ja", theme="mafia")
    give_title(game, "", User(name=UNNAMED))
    assert game.title == "訪問者の村"

    game.language = "en"
    with worded(JAPANESE):
        give_title(game, "", User(name="{Ada}"))
    assert game.title == "{Ada}'s game"


def test_a_warning_is_in_its_readers_words(party, in_japanese):
    in_japanese(lambda message: "警告。" if message == "Warning." else message)
    User.objects.filter(pk=party["Ada"].user.pk).update(language="ja")
    party.mod.order("warn", about="Ada", reason="Rude")
    assert Message.objects.get(is_warning=True).text.startswith("**警告。** Rude")


def test_a_quote_of_the_welcome_is_caught_in_another_language(party, in_japanese):
    sentence = "これは司会者から君だけに届いた秘密の知らせなので他言は無用です"
    in_japanese(lambda message: message + sentence)
    assert QUOTED in party["Ada"].refused.post(f"見て{sentence}だって")


@pytest.mark.parametrize(
    ("told", "quote", "own_words"),
    [
        (
            "昨夜の占いの結果、太郎さんは人狼ではありませんでした。今夜も選んでください。",
            "ほら「昨夜の占いの結果 太郎さんは人狼ではありませんでした」と",
            "私は太郎さんは人狼ではないと思います。占いの結果です。",
        ),
        (
            "你昨晚查验的玩家小明不是狼人，今晚请继续选择。",
            "他说你昨晚查验的玩家小明不是狼人呀",
            "我觉得小明不是狼人，大家别投他。",
        ),
    ],
)
def test_a_quote_is_caught_in_a_script_with_no_spaces(party, told, quote, own_words):
    party.mod.order("message", about="Ada", text=told)
    assert QUOTED in party["Ada"].refused.post(quote)
    party["Ada"].post(own_words)


@pytest.mark.parametrize("theme", Theme.values)
@pytest.mark.parametrize("language", dict(settings.LANGUAGES))
@pytest.mark.parametrize("size", [22, 100])
def test_aliases_are_names_that_can_be_told_apart(language, theme, size):
    with worded(Wording(language, theme)):
        aliases = draw_aliases(b"seed", [f"P{number}" for number in range(size)])
    names = [clean_name(alias.name) for alias in aliases]
    assert [name for at, name in enumerate(names) if look_alike(name, names[:at])] == []


def test_the_sites_own_stored_reasons_become_keys_and_read_as_they_did(party):
    migration = import_module("games.migrations.0056_more_causes")
    reasons = [*migration.CAUSES, "Rude"]
    for name, reason in zip(("Ada", "Bo", "Cy"), reasons, strict=True):
        party.mod.order("warn", about=name, reason=reason)
    migration.convert(apps, SimpleNamespace(connection=connection))
    entries = AuditEntry.objects.filter(act="warn")
    assert [entry.why for entry in entries] == reasons
    assert [entry.reason for entry in entries] == ["", "", "Rude"]
