"""A bridge acts for the people whom it has seated, and for nobody else."""

import json

import pytest
from django.db.models import F
from django.test import Client
from django.utils import timezone

from games import limits
from games.accounts import guests, leaving, tokens
from games.api.access import Bearer
from games.api.events import _Reader
from games.delivery import publish
from games.delivery.listening import groups_of
from games.groups.actions import bridges, founding, members
from games.groups.actions.locking import locked
from games.jobs import cleaning
from games.languages import ENGLISH
from games.models import ApiToken, Event, Game, Group, OutsidePlayer, Usage, User
from games.reads.events import Cursor
from games.reads.visibility import Listener
from tests.bridges import Channel
from tests.callers import Caller, api_description
from tests.games.api.test_access import refusal
from tests.playing import SCRIPTED, Party, Person

pytestmark = pytest.mark.usefixtures("clock")


def words(answer):
    return "\n".join(answer.json()["texts"]["plain"])


def organiser_of(channel):
    return channel.group.members.get(is_organiser=True)


def joins_on_the_site(channel, name):
    person = Person(name)
    person.client.get(f"/join/{channel.game.invite_key}/")
    assert person.client.post(f"/games/{channel.code}/join", {"name": name}).status_code == 302
    return person


def opened(channel, name, **fields):
    """A browser on that player's private link, and the page's path."""
    url = channel[name].post("seat-link", **fields).json()["url"]
    browser = Client()
    return browser, browser.post("/link/", {"link": url}).url.partition("#")[0]


def every_route(**values):
    values = {"key": "a", "number": 1, "room": "0"} | values
    for path, methods in api_description()["paths"].items():
        if not path.endswith("/stream"):
            path = path.removeprefix("/api/v1")
            yield from ((method, path, path.format(**values)) for method in methods)


@pytest.mark.parametrize("variant", ["superposition", "gods"])
@pytest.mark.slow
def test_a_whole_game_is_told_once_and_counts_in_the_standings(clock, variant):
    channel = Channel().open(6, variant=variant).start()
    told = []
    while not channel.game.is_over:
        assert "For Ada only" in words(channel["Ada"].get("texts/seat"))
        assert channel.game.phases.last().title in words(channel.bridge.get("texts/count"))
        channel.take_turns()
        clock.wait(seconds=30)
        after = told[-1]["number"] if told else 0
        told += channel.bridge.get("texts/announcements", after=after).json()["items"]
    whole = channel.bridge.get("texts/announcements", limit=200).json()["items"]
    assert [each["number"] for each in told] == [each["number"] for each in whole]
    assert (told[0]["topic"], told[-1]["topic"]) == ("opening", "closing")
    assert "on the site" not in str(told)
    standings = channel.bridge.get(f"{channel.path}/standings").json()["items"]
    assert [row["games"] for row in standings] == [0] + [1] * 6
    (listed,) = channel.bridge.get(f"{channel.path}/games").json()["items"]
    assert listed["winners"] == [seat.name for seat in channel.game.seats.all() if seat.won]
    assert listed["ended_at"]
    first = channel.code
    assert channel.open(5).code != first


def test_a_channel_is_found_again_with_its_memo_and_its_news():
    channel = Channel().open(4)
    assert Channel(token=channel.token).path == channel.path
    other = Channel("channel-2", channel.token)
    assert Channel().path not in (channel.path, other.path)
    channel.bridge.post(f"{channel.path}/memo", memo={"after": 3, "odd": "\x00"})
    first, second = channel.bridge.get("/groups").json()["items"]
    assert (first["memo"], first["game"]["code"]) == ({"after": 3, "odd": "\x00"}, channel.code)
    assert (second["outside_id"], second["game"]) == ("channel-2", None)
    channel["Bo"].post("leave")
    (now,) = channel.bridge.get("/groups", outside_id="channel-1").json()["items"]
    assert now["game"]["last_event"] > first["game"]["last_event"]
    too_long = channel.bridge.post(f"{channel.path}/memo", memo={"a": "x" * 4000})
    assert refusal(too_long) == (409, "too_long")
    for depth, status in ((150, 200), (400, 409)):
        nested = json.loads('{"a":' * depth + "1" + "}" * depth)
        assert channel.bridge.post(f"{channel.path}/memo", memo=nested).status_code == status
        assert channel.bridge.get("/groups").status_code == 200
    assert not channel.runner.notices.exists()


def test_the_count_is_worded_and_the_night_names_nobody():
    channel = Channel().open()
    assert "Olga runs this game's bridge" in words(channel.bridge.get("texts/count"))
    channel.start().take_turns()
    channel["Bo"].post("form", phase=1, choice={}, fill=True, lock=True)
    night = words(channel["Bo"].get("texts/count"))
    assert "Done: 1 of 5." in night and "Bo" not in night and "Ada" not in night
    channel.take_turns()
    for name in ("Ada", "Bo"):
        channel[name].post("vote", phase=2, candidate=2)
    day = words(channel.bridge.get("texts/count"))
    assert "Cy (2): Ada, Bo" in day and "Not voting: Cy, Dee, Eli." in day and "it takes 3" in day


def test_a_name_from_a_chat_is_never_refused():
    channel = Channel().open(1, size=8)
    joins_on_the_site(channel, "Bo")
    for number, name in enumerate(["ADA", "Bo", "🎉", "Mod", "x" * 32]):
        assert channel[number].post("join", name=name).status_code == 200
    names = [seat.name for seat in channel.game.seats.all()]
    assert names == ["Ada", "Bo", "ADA 2", "Bo 2", "Player", "Player 2", "x" * 30]


@pytest.mark.slow
def test_a_token_opens_no_other_group_or_game(settings):
    settings.LIMIT_SCALE = 10  # three times every route is more refusals than a minute allows
    ours = Channel().open()
    same_runner = Channel("channel-2", ours.token).open(is_public=True)
    theirs = Channel().open(is_public=True)
    Group.objects.update(is_listed=True)
    ours.token = bridges.new_token(ours.group, organiser_of(ours))
    ungrouped = Party(access="public")
    places = [(each.code, each.group.code) for each in (same_runner, theirs)]
    before = list(Game.objects.values())
    for code, group in [*places, (ungrouped.code, "none")]:
        for method, path, filled in every_route(code=code, group=group):
            if path not in ("/me", "/variants", "/groups"):
                answer = getattr(ours["Ada"], method)(filled)
                assert answer.status_code in (403, 404), (method, path)
    assert list(Game.objects.values()) == before
    assert [group["code"] for group in ours.bridge.get("/groups").json()["items"]] == [
        ours.group.code
    ]
    assert refusal(ours.bridge.post("/groups", outside_id="channel-2")) == (403, "wrong_token")


def test_a_token_never_has_the_seat_of_its_owner_or_of_anyone_on_the_site():
    channel = Channel().open(4, size=6)
    olga = Caller(channel)
    olga.client = Client(
        headers={"Authorization": f"Bearer {tokens.issue_token(channel.runner, 'Own', 'play')}"}
    )
    assert olga.post("join").status_code == 200
    zed = joins_on_the_site(channel, "Zed")
    channel.start()
    assert olga.get().json()["you"]["card"]
    assert {seat["outside_id"] for seat in olga.get().json()["seats"]} == {None}
    assert refusal(olga.post("confirm", headers={"Outside-Id": "id-Ada"})) == (403, "wrong_token")
    assert refusal(olga.get("texts/announcements")) == (403, "wrong_token")
    seats = channel.bridge.get().json()["seats"]
    assert [seat["outside_id"] for seat in seats][3:] == ["id-Dee", None, None]

    events = Event.objects.count()
    guesses = ["", "Zed", "id-Zed", str(zed.user.pk), zed.user.code, channel.runner.username]
    for guess in guesses:
        caller = channel.caller({"Outside-Id": guess})
        assert caller.get().json()["you"] is None
        assert {event["audience"] for event in caller.get("events").json()["items"]} == {"everyone"}
        for path in ("card", "form", "news", "texts/seat", "messages", "claim-form", "board"):
            assert caller.get(path).status_code == 409, path
        for path in ("confirm", "seat-link", "replace-me", "host/pause"):
            assert refusal(caller.post(path)) == (409, "not_seated")
    assert Event.objects.count() == events
    assert channel.bridge.get("/me").json()["unread_notices"] == 0


def test_each_player_is_told_only_their_own_news():
    channel = Channel().open().to_day()
    for number, name in enumerate(channel.names):
        assert channel[name].get().json()["you"]["seat"] == number
        news = channel[name].get("news").json()["items"]
        assert len(news) == Event.objects.filter(seat__number=number, is_news=True).count()
        assert "Your odds" in words(channel[name].get("texts/seat"))
    for path in ("texts/count", "texts/announcements"):
        assert channel["Ada"].get(path).json() == channel.bridge.get(path).json()


def test_an_id_means_nothing_in_another_group_or_to_another_bridge():
    first = Channel().open()
    second = Channel("channel-2", first.token).open(1, size=5)
    assert second["Bo"].get().json()["you"] is None
    assert OutsidePlayer.objects.filter(outside_id="id-Ada").values("user").distinct().count() == 2

    first.start()
    heir = members.add_member(first.group, Party(people=1).host.user, "Heir")
    members.hand_over(first.group, heir)
    assert first["Ada"].get("card").status_code == 200
    token = bridges.new_token(first.group, heir)
    assert first["Ada"].get("card").status_code == 404
    first.token = token
    assert refusal(first["Ada"].get("card")) == (409, "not_seated")


def test_a_game_from_before_the_group_stays_shut():
    channel = Channel().open()
    Game.objects.update(predates_group=True)
    assert channel.bridge.get().status_code == 404
    assert channel.bridge.get(channel.path).json()["game"] is None
    assert channel.bridge.get(f"{channel.path}/games").json()["items"] == []
    Game.objects.update(status=Game.Status.PLAYING)
    assert refusal(channel["Zed"].post(f"{channel.path}/next-game")) == (409, "not_allowed")
    own = {"Authorization": f"Bearer {tokens.issue_token(channel.runner, 'Own', 'play')}"}
    assert channel.caller(own).post(f"{channel.path}/next-game").status_code == 404


def test_a_bridged_game_is_never_anonymous_and_its_lobby_names_the_runner():
    channel = Channel()
    anonymous = {"is_anonymous": True}
    for caller, route in ((channel["Ada"], "next-game"), (channel.bridge, "settings")):
        answer = caller.post(f"{channel.path}/{route}", settings=anonymous)
        assert "can't be anonymous" in answer.json()["problem"]
    channel.open(4, size=6)
    assert channel["Ada"].post("settings", **anonymous).status_code == 409
    lobby = joins_on_the_site(channel, "Zed").client.get(f"/games/{channel.code}/")
    assert "runs this game's bridge" in lobby.text
    assert channel.bridge.get().json()["bridge"] == "Olga"


def test_one_key_counts_once_for_each_player_and_each_has_their_own_limits():
    channel = Channel().open().to_day()
    once = {"headers": {"Idempotency-Key": "k"}, "phase": 2, "candidate": 4}
    answers = [channel[name].post("vote", **once) for name in ("Ada", "Bo", "Ada")]
    assert ["Idempotent-Replayed" in answer for answer in answers] == [False, False, True]
    assert len(channel.bridge.get("count").json()["wagons"][0]["votes"]) == 2
    assert channel["Ada"].post("vote", phase=0, candidate=1).status_code == 409
    Usage.objects.update(count=F("count") + limits.REFUSALS.most)
    assert channel["Ada"].post("vote", phase=2, candidate=3).status_code == 429
    assert channel["Cy"].post("vote", phase=0, candidate=3).status_code == 409
    assert channel["Cy"].post("vote", phase=2, candidate=3).status_code == 200


def test_a_standing_vote_avoids_a_prod(clock):
    pace = {"day": 9000, "night": 9000, "twilight": 20, "prod_after": 3600, "open_after": 9000}
    channel = Channel().open(pace=pace).to_day()
    channel["Ada"].post("vote", phase=2, candidate=4)
    clock.wait(seconds=8000)
    assert [seat.name for seat in channel.game.seats.filter(prodded=False)] == ["Ada"]
    clock.wait(seconds=1100)
    phase = channel["Bo"].get("form").json()["phase"]
    channel["Bo"].post("form", phase=phase, choice={}, fill=True, lock=True)
    assert not channel.game.seats.get(name="Bo").prodded


def test_a_link_plays_one_seat_and_signs_nobody_in():
    channel = Channel().open()
    assert refusal(channel["Bo"].post("seat-link")) == (409, "not_in_play")
    channel.start()
    browser, page = opened(channel, "Bo")
    assert opened(channel, "Bo")[1] == page
    assert f"{page}confirm" in browser.get(page).text
    assert browser.post(f"{page}confirm").status_code == 302
    assert channel.game.seats.get(confirmed=True).name == "Bo"
    channel.take_turns().take_turns()
    assert f"{page}vote" in browser.get(page).text
    assert "ballot" in browser.get(f"{page}catch-up").json()["panels"]
    browser.post(f"{page}vote", {"phase": 2, "candidate": 3}, headers=SCRIPTED)
    assert "Dee (1): Bo" in words(channel.bridge.get("texts/count"))
    assert browser.get(f"/games/{channel.code}/").status_code == 404
    assert browser.get(f"/groups/{channel.group.code}/").status_code == 404
    assert browser.get("/account/").status_code == 302


@pytest.mark.parametrize(
    "end_it",
    [
        lambda channel: channel["Bo"].post("seat-link", replace=True),
        lambda channel: tokens.revoke(ApiToken.objects.all()),
        lambda channel: bridges.remove_bridge(channel.group),
        lambda channel: members.leave(channel.group, channel.runner),
        lambda channel: leaving.ban(User.objects.get(name="Bo")),
        lambda channel: channel["Bo"].post(f"{channel.path}/forget-me"),
        lambda channel: (channel["Zed"].post("wait", name="Zed"), channel["Bo"].post("replace-me")),
    ],
)
def test_a_link_ends_with_whatever_it_came_from(end_it, monkeypatch):
    rechecked = set()

    async def send(frames, recheck):
        rechecked.update(group for group, _ in frames if recheck)

    channel = Channel().open().start()
    browser, page = opened(channel, "Bo")
    assert browser.get(page).status_code == 200
    seat = channel.game.seats.get(name="Bo")
    socket = Listener(seat.game_id, user_id=None, is_mod=False, linked_seat_id=seat.pk)
    monkeypatch.setattr(publish, "_send", send)
    end_it(channel)
    assert rechecked.intersection(groups_of(socket, ["en"]))  # so a page that is open hears no more
    assert browser.get(page).status_code == 404
    assert browser.post(f"{page}confirm", headers=SCRIPTED).json()["code"] == "link_gone"


def test_a_replacement_from_the_chat_gets_the_seat_and_the_old_player_loses_it():
    channel = Channel().open().to_day()
    channel["Zed"].post("wait", name="Zed")
    channel["Bo"].post("replace-me")
    assert channel["Zed"].get().json()["you"]["seat"] == 1
    assert refusal(channel["Bo"].get("texts/seat")) == (409, "not_seated")
    assert channel.bridge.get().json()["seats"][1]["outside_id"] == "id-Zed"


def test_a_new_token_ends_the_old_one_and_keeps_the_players():
    channel = Channel().open().start()
    channel.token = bridges.new_token(channel.group, organiser_of(channel))
    bridges.remove_bridge(channel.group)
    assert refusal(channel["Ada"].get("card")) == (401, "no_token")
    channel.token = bridges.new_token(channel.group, organiser_of(channel))
    assert channel["Ada"].get("card").status_code == 200
    assert Channel("channel-9", channel.token).path == channel.path


def test_a_removed_player_stays_out_even_after_the_cleaning(clock):
    channel = Channel().open(1, size=5)
    channel["Bo"].post(f"{channel.path}/members", name="Bo")
    olga, _, bo = channel.bridge.get(f"{channel.path}/members").json()["items"]
    remove = f"{channel.path}/members/remove"
    assert refusal(channel["Ada"].post(remove, member=bo["id"])) == (409, "not_the_organiser")
    assert refusal(channel.bridge.post(remove, member=olga["id"])) == (403, "wrong_token")
    assert channel.bridge.post(remove, member=bo["id"]).status_code == 200
    assert refusal(channel["Bo"].post("join", name="Bo")) == (409, "barred")
    clock.move(days=40)
    assert not cleaning._stale_guests(timezone.now()).exists()


def test_an_outside_player_is_exported_and_deleted():
    channel = Channel().open().to_day()
    data = channel["Bo"].get(f"{channel.path}/my-data").json()
    assert data["groups"]["outside_ids"][0]["outside_id"] == "id-Bo"
    assert data["games"][0]["seat"] == 1
    assert refusal(channel.bridge.get(f"{channel.path}/my-data")) == (409, "not_seated")
    assert channel["Bo"].post(f"{channel.path}/forget-me").status_code == 200
    assert not User.objects.filter(name="Bo").exists()
    assert not OutsidePlayer.objects.filter(outside_id="id-Bo").exists()
    assert channel.game.seats.get(number=1).name == "Deleted player 1"


def test_a_group_that_only_a_chat_could_reach_goes_with_its_runner():
    channel = Channel().open()
    channel["Ada"].post("cancel")
    leaving.delete_account(channel.runner)
    assert not channel.group.members.filter(is_organiser=True).exists()
    assert cleaning._empty_groups().count() == 1


def test_only_the_organiser_makes_and_revokes_a_token_on_the_groups_page():
    party = Party(people=2)
    group = founding.create_group(party["Ada"].user, "Friday")
    members.add_member(group, party["Bo"].user)
    page = group.get_absolute_url()
    ada = party["Ada"].client
    assert party["Bo"].client.post(f"{page}bridge-token").status_code == 409
    shown = ada.post(f"{page}bridge-token", follow=True)
    channel = Channel(token=shown.context["tokens"]["secret"])
    assert channel.group == group
    assert "runs this group's bridge" in ada.get(f"{page}manage/").text
    assert party["Bo"].client.post(f"{page}remove-bridge").status_code == 409
    ada.post(f"{page}remove-bridge")
    assert refusal(channel.bridge.get("/groups")) == (401, "no_token")


def test_a_stream_ends_when_its_bridge_is_sent_away(rf):
    channel = Channel().open().start()
    request = rf.get(channel["Ada"].url("events/stream"), headers=channel["Ada"].headers)
    request.auth = Bearer()(request)
    reader = _Reader(request, channel.code, Cursor(), has_a_place=True, wording=ENGLISH)
    assert not reader.read().is_last
    bridges.remove_bridge(channel.group)
    assert reader.read().is_last


def test_whoever_comes_to_a_group_of_outside_players_alone_organises_it():
    channel = Channel().open(2, size=5)
    zed = joins_on_the_site(channel, "Zed")
    channel["Ada"].post("cancel")
    members.leave(channel.group, channel.runner)
    zed.client.post(f"/games/{channel.code}/play-again")
    assert organiser_of(channel).name == "Zed"


def test_a_runner_who_moves_their_place_to_an_account_keeps_their_players():
    channel = Channel().open().start()
    with locked(channel.group.pk) as group:
        members.take_over(group, channel.runner, guests.create_guest("Olga"))
    channel.token = bridges.new_token(channel.group, organiser_of(channel))
    assert channel["Ada"].get("card").status_code == 200
