import json
import re

import pytest

from games.accounts.leaving import delete_account
from games.accounts.personal_data import personal_data
from games.models import Game, Invitation, Mail, Notice, User
from tests.form_tokens import without_form_tokens
from tests.games.views.test_sockets import heard
from tests.openings import first_day
from tests.playing import SCRIPTED
from tests.routes import game_paths


@pytest.fixture
def party(clock):
    """Bo is out, by a modkill."""
    party = first_day(mod=True, size=9, mafia=3, access="invitation")
    Game.objects.update(has_graveyard=True)
    party.mod.order("modkill", "Bo", reason="Outside talk")
    clock.wait(seconds=1)
    assert party["Bo"].seat.is_out
    return party


def say(person, text, **fields):
    return person.do("graveyard/post", text=text, **fields)


def new_link(party):
    party.mod.do("graveyard/invite")
    return Invitation.objects.latest("pk").get_absolute_url()


def follow(person, link, name="Zed"):
    return person.client.post(link, {"name": name}, headers=SCRIPTED)


def guest(party):
    zed = party.stranger()
    assert follow(zed, new_link(party)).json()["go"] == party.url + "graveyard/"
    return zed


def lynch_one(party, clock):
    party.finish_forms()
    lynched = party.living[-2]
    party.wagon(lynched.name)
    clock.wait(seconds=party.game.twilight_length.total_seconds())
    assert lynched.seat.may_bah, party.topics()
    return lynched


def test_those_who_are_out_talk_with_mods_and_guests(party):
    zed = guest(party)
    say(party["Bo"], "It was **Ada** <script>", once="1")
    say(party["Bo"], "It was **Ada** <script>", once="1")
    say(party.mod, "No comment")
    say(zed, zed.get("graveyard/posts/1/quote").json()["text"] + "Surely")
    assert [post.number for post in party.game.grave_posts.all()] == [1, 2, 3]
    for reader in (party["Bo"], party.mod, zed):
        page = reader.page("graveyard/")
        assert "<strong>Ada</strong> &lt;script&gt;" in page
        assert f'Bo</span> wrote <a href="{party.url}graveyard/posts/1/">' in page
    missed = zed.get("graveyard/catch-up", graveyard=1).json()
    assert [post["number"] for post in missed["posts"]] == [2, 3]
    assert missed["cursors"] == {"graveyard": 3}
    assert "those who are out" in party["Ada"].refused.do("graveyard/post", text="Hello")
    assert "Write something" in zed.refused.do("graveyard/post", text=" ")


@pytest.mark.slow
def test_two_games_that_differ_only_in_the_graveyard_look_the_same_to_the_living(party):
    watcher = party.stranger("Wes").arrive()
    User.objects.update(email="someone@example.org", is_guest=False)

    def all_that_they_see():
        seen = {}
        for person in (party["Ada"], watcher):
            paths = [party.url + path for path in game_paths(post=1)]
            paths += [party.url + "thread/?q=whisper", party.url + "catch-up?everyone=0&seat=0"]
            for path in (*paths, "/", "/notices/"):
                response = person.client.get(path)
                page = response.content.decode().replace('\\"', '"')  # panels come as JSON
                text = re.sub(r'name="(csrf\w+|once)" value="[^"]*"', "", page)
                seen[person.name, path] = response.status_code, text
            seen[person.name] = (
                personal_data(person.user),
                Mail.objects.filter(user=person.user).count(),
            )
        return seen

    all_that_they_see()  # which marks their notices as read
    with_none = all_that_they_see()
    zed = guest(party)
    say(party["Bo"], "A whisper for @Ada, @Wes and @Zed. **vote: Ada**")
    say(zed, "Another whisper")
    party.mod.do("graveyard/hide", post=2, reason="Too loud")
    assert all_that_they_see() == with_none
    told = Notice.objects.filter(topic="grave_mention").values_list("user", flat=True)
    assert list(told) == [zed.user.pk]


def test_only_its_readers_get_frames_and_cursors(party):
    people = [party["Ada"], party.stranger().arrive(), party["Bo"], party.mod, guest(party)]
    quiet = heard(people[:2])
    frames = heard(people, lambda: say(party["Bo"], "Boo"))
    assert frames[:2] == quiet
    assert "graveyard" not in json.dumps(quiet)
    for got in frames[2:]:
        assert {"cursors": {"graveyard": 1}} in got
        assert [frame["cursors"]["graveyard"] for frame in got] == [1, 1]


def test_the_last_word_comes_before_the_graveyard_or_never(party, clock):
    say(party["Bo"], "A secret")
    lynched = lynch_one(party, clock)
    assert "A secret" not in lynched.page("graveyard/")
    assert lynched.get("graveyard/catch-up", graveyard=0).status_code == 404
    assert "last word" in lynched.refused.do("graveyard/post", text="Hello")
    lynched.do("graveyard/enter")
    assert "A secret" in lynched.page("graveyard/")
    assert "You are out" in lynched.refused.post("bah")


def test_a_shared_phone_waits_for_its_last_player(party):
    say(party.mod, "A secret")
    party.game.seats.filter(name="Cy").update(
        user=None, is_name_only=True, device_owner=party["Bo"].user
    )
    page = party["Bo"].page("graveyard/")
    assert "Not yet" in page
    assert "A secret" not in page
    assert "your phone" in party["Bo"].refused.do("graveyard/enter")
    party.game.seats.filter(name="Cy").update(out_since_post=1)
    assert "A secret" in party["Bo"].page("graveyard/")


def test_whoever_has_read_it_takes_no_seat(party):
    zed = party.stranger().arrive()
    zed.do("join", wait="", name="Zed")
    follow(zed, new_link(party))
    assert not party.game.waiting.exists()
    party.mod.do("graveyard/show-out", guest=party.game.grave_readers.get(name="Zed").pk)
    assert zed.get("graveyard/").status_code == 404
    assert "graveyard" in zed.refused.do("join", wait="", name="Zed")
    party.mod.order("open-seat", "Cy")
    party.mod.order("invite", "Cy")
    assert "graveyard" in follow(zed, Invitation.objects.get().get_absolute_url()).json()["problem"]


def test_a_replaced_player_is_not_out(party):
    party.mod.order("open-seat", "Cy")
    party.mod.order("replace", "Cy")
    assert party["Cy"].get("graveyard/").status_code == 404


def test_a_link_admits_one_guest_and_can_be_withdrawn(party):
    link = new_link(party)
    assert "have a seat" in follow(party["Ada"], link).json()["problem"]
    assert "too like" in follow(party.stranger(), link, name="ada").json()["problem"]
    zed = party.stranger()
    follow(zed, link)
    assert zed.get().status_code == 200
    assert follow(party.stranger(), link, name="Yul").status_code == 404
    link = new_link(party)
    assert link in party.mod.page("graveyard/")
    assert link not in zed.page("graveyard/")
    party.mod.do("graveyard/withdraw", link=Invitation.objects.get().pk)
    assert follow(party.stranger(), link, name="Yul").status_code == 404
    party.mod.do("graveyard/show-out", guest=party.game.grave_readers.get(name="Zed").pk)
    assert zed.get().status_code == 404


def test_unread_marks_and_hiding(party):
    bo = party["Bo"]
    bo.page("graveyard/")
    say(party.mod, "Rude")
    assert '1<span class="unseen"> unread' in bo.get("catch-up").json()["panels"]["tab"]
    bo.do("graveyard/mark-read", post=99)
    assert "unread" not in bo.get("catch-up").json()["panels"]["tab"]
    assert party.game.grave_readers.get(user=bo.user).read_up_to == 1
    assert "Hide it" in party.mod.get("graveyard/post-controls", post=1).json()["html"]
    assert bo.get("graveyard/post-controls", post=1).status_code == 404
    party.mod.do("graveyard/hide", post=1, reason="Manners")
    (post,) = bo.get("graveyard/catch-up", graveyard=1).json()["posts"]
    assert "Manners" in post["html"]
    assert "Rude" not in post["html"]
    assert bo.get("graveyard/posts/1/quote").status_code == 404
    party.mod.do("graveyard/unhide", post=1)
    assert "Rude" in bo.page("graveyard/")


def test_it_opens_to_all_at_the_end_and_follows_an_account(party):
    zed = guest(party)
    say(zed, "I knew it")
    say(party["Bo"], party["Bo"].get("graveyard/posts/1/quote").json()["text"] + "Did you?")
    (game,) = personal_data(zed.user)["games"]
    assert [post["text"] for post in game["graveyard_posts"]] == ["I knew it"]
    party.mod.order("abandon", reason="Enough")
    assert "at the table" in zed.refused.do("graveyard/post", text="More")
    delete_account(zed.user)
    for path in ("graveyard/", "replay/thread.html"):
        page = party.stranger().arrive().page(path)
        assert "Did you?" in page
        assert "A deleted account" in page
        assert "Zed" not in without_form_tokens(page)
