import pytest
from django.test import Client
from django.urls import reverse

from games.models import Game
from tests.playing import Party
from tests.records import NAMES

pytestmark = pytest.mark.django_db


def create(client=None, names=NAMES[:8], **fields):
    sent = {"mode": "mod_run", "roster": "\n".join(names), "cops": "on"} | fields
    return (client or Client()).post("/new/", sent)


def seated(game):
    return list(game.seats.order_by("number").values_list("name", flat=True))


def test_a_mod_needs_only_the_names():
    answer = create(size="3", pace="custom", day="0")
    game = Game.objects.get()
    assert answer.url == f"{game.get_absolute_url()}run/"
    assert seated(game) == list(NAMES[:8])
    assert (game.size, game.options) == (8, {"mafia": 2, "cops": 1})
    assert game.title == "Superposition for 8"
    assert game.in_play
    assert not game.has_clocks


def test_a_mod_can_choose_the_mafia_and_clocks():
    create(mafia="3", has_clocks="on", pace="daily")
    game = Game.objects.get()
    assert (game.options["mafia"], game.has_clocks, game.pace) == (3, True, "daily")


def test_one_device_lands_on_the_game_and_ignores_what_its_form_hides():
    answer = create(mode="one_device", as_mod="on", accounts_only="on", access="public", name="Mod")
    game = Game.objects.get()
    assert answer.url == game.get_absolute_url()
    assert not game.is_public
    assert not game.moderators.exists()


def test_a_form_with_no_mode_opens_a_lobby_with_clocks():
    Client().post("/new/", Party.DEFAULTS | {"name": "Ada", "size": 6, "roster": "Bo, Bo"})
    game = Game.objects.get()
    assert (game.in_lobby, game.has_clocks, seated(game)) == (True, True, ["Ada"])


@pytest.mark.parametrize("path", ["/new/", "/new/roster"])
@pytest.mark.parametrize(
    ("roster", "problem"),
    [
        ("Ada, Bo, Cy, ADA", "“ADA” is too like “Ada”"),
        ("Ada, Bo, Cy, Bo", "“Bo” is on the list more than once"),
        ("Ada, Bo, Cy, Nobody", "“Nobody” could be taken for the mod or for a vote"),
        ("Ada, Bo, Cy, 🦊", "“🦊”: A name needs at least one letter"),
        ("Ada, Bo, Cy, <@1234>", "“&lt;@1234&gt;” is Discord"),
        ("Ada\nBo\nCy\nDi\nZed/Eve", "clear who plays in “Zed/Eve”"),
        ("Ada Bo Cy Di", "this list has 1. Put each name on its own line"),
        ("a," * 5000, "this list has 5000"),
        ("a" * 20001, "Paste only the list of names"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_roster_is_named(path, roster, problem):
    page = Client().post(path, {"mode": "mod_run", "roster": roster}).content.decode()
    assert problem in page
    assert not Game.objects.exists()


def test_a_refusal_keeps_the_form():
    answer = create(mafia="4", title="Friday")
    page = answer.content.decode()
    assert answer.status_code == 400
    assert "at most 3 of 8" in page
    assert "\n".join(NAMES[:8]) in page
    assert 'value="Friday"' in page


@pytest.mark.parametrize("mode", ["mod_run", "one_device"])
def test_playing_again_keeps_the_mode_and_the_roster(mode):
    client = Client()
    create(client, mode=mode)
    old = Game.objects.get()
    Game.objects.update(status=Game.Status.CANCELLED, ended_at=old.created_at)
    answers = [client.post(reverse("play-again", args=[old.code])) for _ in range(2)]
    new = Game.objects.exclude(pk=old.pk).get()
    assert [answer.url for answer in answers] == [new.first_page] * 2
    assert (new.mode, new.has_clocks, seated(new)) == (mode, False, seated(old))
    assert new.moderators.count() == (1 if mode == "mod_run" else 0)


@pytest.mark.parametrize("variant", ["superposition", "gods"])
def test_every_field_is_on_the_page(variant):
    answer = Client().get("/new/", {"variant": variant})
    assert [
        key for key in answer.context["form"].fields if f'name="{key}"' not in answer.text
    ] == []
