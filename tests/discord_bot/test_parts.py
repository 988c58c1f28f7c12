"""What needs neither a site nor a stand-in."""

from argparse import Namespace

import pytest

from quantum_mafia.cli import Failure
from quantum_mafia.commands import discord as command
from quantum_mafia.discord_bot import words
from quantum_mafia.discord_bot.drafts import Answer, Draft
from quantum_mafia.discord_bot.screens import escaped, in_parts, length, shortened
from tests.discord_bot import limits
from tests.discord_bot.people import plain


@pytest.mark.parametrize(
    ("has_library", "discord_token", "site_token", "expected"),
    [
        (False, "a", "b", words.NO_LIBRARY),
        (True, "", "b", words.NO_DISCORD_TOKEN),
        (True, "a", "qm_…", words.NO_SITE_TOKEN),
        (True, ' "Bot a"\r\n', "Bearer b", words.BAD_ADDRESS),
    ],
)
def test_what_is_missing_is_named(monkeypatch, has_library, discord_token, site_token, expected):
    monkeypatch.setattr(command, "find_spec", lambda name: has_library or None)
    monkeypatch.setenv("DISCORD_TOKEN", discord_token)
    monkeypatch.setenv("QUANTUM_MAFIA_TOKEN", site_token)
    with pytest.raises(Failure) as failure:
        command.run(Namespace(site="no address"))  # so it can never get as far as connecting
    assert str(failure.value) == expected


def test_a_draft_comes_back_whole():
    changes = {0: Answer(), 3: Answer((0,), "mafia"), 400: Answer((99, 7))}
    draft = Draft(base=1234, odds=100, question=400, changes=changes)
    assert Draft.unpacked(":".join(draft.packed()).split(":")) == draft


def test_text_is_cut_as_discord_counts_it():
    lines = ["🎲" * 300] * 10
    parts = in_parts(lines)
    assert "\n".join(parts).split("\n") == lines
    assert [length(part) for part in parts] == [1802, 1802, 1802, 600]
    assert shortened("🎲" * 60) == "🎲" * 49 + "…"


@pytest.mark.parametrize("text", ["@everyone", "<@1> <@&2>", "\\**a** `b`", "[a](https://b.c)"])
def test_escaped_text_reads_the_same_and_pings_nobody(text):
    assert plain(escaped(text)) == text != escaped(text)
    assert limits.pinged_by({"content": escaped(text)}) == []


def menu(options):
    listed = [{"label": "a", "value": str(n), "default": False} for n in range(options)]
    return {"components": [{"custom_id": str(options), "options": listed}]}


@pytest.mark.parametrize(
    "message",
    [
        {"content": "a" * 2001},
        {"content": "a", "components": [menu(26)]},
        {"content": "a", "components": [menu(n) for n in range(1, 7)]},
        {"content": "a", "components": [menu(2), menu(2)]},
    ],
)
def test_the_stand_in_refuses_what_discord_would(message):
    limits.check_message({"content": "a" * 2000, "components": [menu(n) for n in range(21, 26)]})
    with pytest.raises(limits.Rejected):
        limits.check_message(message)
