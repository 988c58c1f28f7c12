"""What the released sites don't happen to hold."""

from datetime import datetime
from importlib import import_module
from types import SimpleNamespace

import pytest

from engine.variants import VARIANTS
from games.models import Message
from games.models.causes import worded_reason

migration = import_module("games.migrations.0038_titles_to_keys")


@pytest.mark.parametrize(
    ("filed", "words", "first", "last"),
    [
        ("2026-03-01", "2 Mar to 9 Mar", "2026-03-02", "2026-03-09"),
        ("2026-12-20", "28 Dec to 3 Jan", "2026-12-28", "2027-01-03"),
        ("2027-01-01", "30 Dec to 31 Dec", "2026-12-30", "2026-12-31"),
        ("2027-12-01", "29 Feb to 29 Feb", "2028-02-29", "2028-02-29"),
    ],
)
def test_an_absence_gets_its_years(filed, words, first, last):
    post = SimpleNamespace(created_at=datetime.fromisoformat(filed), data={"dates": words})
    migration.convert_absence(post)
    assert post.data == {"first": first, "last": last}


@pytest.mark.parametrize(
    ("text", "is_converted"),
    [
        ("V/LA from 2 Mar to 9 Mar.", True),
        ("V/LA from 31 Feb to 9 Mar.", False),
        ("V/LA from Monday, sorry.", False),
    ],
)
def test_a_private_absence_reads_as_it_did(text, is_converted):
    message = Message(text=text, created_at=datetime(2026, 3, 1))
    migration.convert_private_absence(message)
    assert message.wording == text
    assert (message.text == "") == is_converted


def test_every_title_and_reason_reads_as_it_did():
    for title, key in migration.ROLES.items():
        assert VARIANTS["superposition"].with_titles({"role_key": key})["role"] == title
    for words in [*migration.CAUSES, "A mod's own words."]:
        post = SimpleNamespace(data={"reason": words})
        migration.convert_reason(post)
        assert worded_reason(post.data) == words
        assert ("reason" in post.data) == (words not in migration.CAUSES)


def test_news_from_before_the_further_roles_gets_its_cop():
    welcome = SimpleNamespace(kind="welcome", data={"players": 6, "mafia": 2, "cops": 1})
    migration.convert_news(welcome)
    assert welcome.data["roles"] == ["cop"]
    odds = {"text": "16.7%", "permille": 167}
    overview = SimpleNamespace(kind="overview", data={"rows": [{"role": None, "cop": odds}]})
    migration.convert_news(overview)
    assert overview.data["rows"] == [{"role_key": None, "cop": odds, "roles": {"cop": odds}}]
