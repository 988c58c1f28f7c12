"""What the pages tell of the doctor, the hunter and Cupid."""

import re

from django.test import Client
from django.utils.html import strip_tags

from tests.games.pages.test_replay_pages import upload
from tests.playing import Party
from tests.records import NO_LYNCH, lynch, night, record


def words(html):
    return re.sub(r"\s+", " ", re.sub("[\u2066-\u2069]", "", strip_tags(html)))


def test_the_welcome_the_card_and_the_overview(clock):
    party = Party(6, mod=True, mafia=1, doctor="on", hunter="on", cupid="on").start()
    ada = party["Ada"]
    assert "1 mafia, the cop, the doctor, the hunter and Cupid" in words(ada.page("notebook/"))
    picks = {"choice-mark": 1, "choice-lover-1": 2, "choice-lover-2": 3}
    ada.do("choose", phase=party.phase.index, lock="", **picks)
    party.finish_forms()

    assert "If you go out as hunter, you shoot Bo" in words(ada.page(""))
    assert "the lovers are Cy and Dee" in words(ada.page(""))
    assert "the lovers are Cy and Dee" not in words(party["Cy"].page(""))
    columns = re.findall(r'scope="col">(\w+)<', party.mod.page("dashboard/"))
    assert "Player Cop Doctor Hunter Cupid" in " ".join(columns)


def test_the_replay_and_its_worlds(clock):
    kills = {"Ada": "Eli", "Bo": "Eli", "Cy": "Bo", "Dee": "Eli", "Eli": "Dee"}
    played = record(
        night(marks={"Dee": "Cy"}),
        NO_LYNCH,
        night(kills=kills, protections={"Ada": "Bo"}),
        lynch("Dee", Dee="hunter", Cy="mafia-1"),
        size=5,
        mafia=1,
        cops=0,
        format=2,
        roles=["doctor", "hunter"],
    )
    url = upload(played).redirect_chain[0][0]
    story = words(Client().get(url).text)
    assert "In 33.3% of the worlds left at the end: Bo would have died on Night 1" in story
    assert "Dee, the hunter, shot Cy on Day 2." in story
    assert "Odds of being the doctor" in Client().get(url, {"step": 3}).text

    found = words(Client().get(url + "worlds/", {"step": 0, "who": 0, "is": "hunter"}).text)
    assert "12 of 60 worlds" in found
    assert "is doctor" in found
    assert "is cop" not in found
