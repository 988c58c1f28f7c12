"""A channel that plays in another language, and as Werewolf."""

import polib
import pytest

from quantum_mafia.discord_bot import words
from tests.discord_bot.people import text_of

pytestmark = pytest.mark.slow

TOO_LONG = "始" * 120
JAPANESE = {
    "django": [
        {"msgctxt": "the key of the usual theme", "msgid": "mafia", "msgstr": "werewolf"},
        {"msgid": words.ABOUT_VOTE, "msgstr": TOO_LONG},
        {"msgid": words.START, "msgstr": TOO_LONG},
        {"msgid": words.NO_GAME, "msgstr": "ゲームがありません。"},
        {"msgid": words.JOIN, "msgstr": "参加"},
        {"msgid": words.SEATED, "msgstr": "{name}として参加しました。"},
    ],
    "werewolf": [{"msgid": words.JOIN, "msgstr": "入村"}],
}


@pytest.fixture(autouse=True)
def _stand_in_catalogues(tmp_path, monkeypatch):
    folder = tmp_path / "ja" / "LC_MESSAGES"
    folder.mkdir(parents=True)
    for domain, entries in JAPANESE.items():
        catalogue = polib.POFile()
        catalogue.metadata = {"Content-Type": "text/plain; charset=UTF-8"}
        catalogue.extend(polib.POEntry(**entry) for entry in entries)
        catalogue.save_as_mofile(str(folder / f"{domain}.mo"))
    monkeypatch.setenv("STAND_IN_CATALOGUES", str(tmp_path))


def test_the_bot_speaks_as_the_asker_does_and_then_as_the_game_does(room):
    vote = next(each for each in room.discord.commands if each["name"] == "vote")
    assert vote["description_localizations"] == {"ja": "始" * 99 + "…"}
    taro, bo = room.people("太郎", "Bo")
    taro.locale = "ja"
    assert text_of(taro.command("vote")) == "ゲームがありません。"
    assert text_of(bo.command("vote")) == words.NO_GAME

    taro.command("mafia new")
    lobby = room.count("入村")
    assert text_of(bo.press(lobby, "入村")) == "Boとして参加しました。"
    headers = {"Outside-Id": bo.id, "Accept-Language": "ja"}
    refusal = room.api.post(f"{room.path}/host/pause", headers=headers).json()
    assert text_of(bo.command("mafia pause")) == refusal["problem"]

    taro.call(f"{room.path}/cancel")
    bo.command("mafia new", theme="mafia")
    room.count("参加")
