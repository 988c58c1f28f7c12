"""Whoever a change concerns hears of it, once, in words that they can act on."""

import pytest

from games.actions.mod import team
from games.actions.update import updating
from games.desk.pages.outbox import Outbox
from games.models import Notice, User
from tests.openings import first_day
from tests.playing import Party, unindented
from tests.rosters import RosterGame


@pytest.fixture
def party(clock):
    return first_day(size=8, mod=True)


def told(topic, **which):
    notices = Notice.objects.filter(topic=topic, **which)
    return sorted(notices.values_list("user__name", flat=True))


def test_a_mods_mention_is_heard_and_so_is_one_of_the_mod(party):
    party.mod.post("@Ada and @Bo, mind the rules. @Morgan is watching.")
    assert told("mention", data__case="by_mod") == ["Ada", "Bo"]
    party["Cy"].post("＠Morgan, a word")
    party["Cy"].post("**@Mod** @Morgan, two words")
    assert told("mention", data__has_key="seat") == told("call") == ["Morgan"]


def test_mentions_are_heard_after_the_game(party):
    party.mod.order("abandon", reason="Enough")
    party["Ada"].post("Well played, @Bo")
    party.stranger("Zed").post("Unlucky, @Cy and **@Mod**")
    assert told("mention", data__has_key="seat") == ["Bo"]
    assert told("mention", data__case="by_other") == ["Cy", "Morgan"]
    assert "You were mentioned in post" in unindented(party["Cy"].client.get("/notices/").text)


def test_mentions_are_heard_in_the_lobby_the_opening_post_and_a_death_scene(clock):
    party = Party(size=8, mod=True, opening_post="Welcome, @Ada")
    party["Ada"].do("lobby-chat", text="Ready, @Bo?")
    assert told("mention", data__case="in_lobby") == ["Bo"]
    party.to_day().mod.do("edit-opening", text="Welcome, @Ada and @Cy")
    party.wagon("Hal").mod.order("death-scene", text="@Dee cuts the rope")
    assert told("mention", data__case="by_mod") == ["Ada", "Cy", "Dee"]


def test_a_modkill_that_lowers_the_majority_warns_whoever_is_left_one_vote_away(clock):
    party = first_day(size=8, mod=True, variant="gods")
    party.wagon("Hal", short=2)
    assert told("danger") == []
    party.mod.order("modkill", about="Gus", reason="Outside talk")
    assert told("danger") == ["Hal"]


def test_danger_is_told_once_and_lapses_with_its_cause(party):
    party.wagon("Hal", short=1)
    party["Gus"].vote("Ada")
    assert told("danger", is_read=False) == ["Hal"]
    party["Ada"].do("vote", unvote="on", phase=party.phase.index)
    assert told("danger", is_read=False) == []
    party.mod.order("override", about="Ada", candidate=party.number("Hal"), reason="Missed")
    assert told("danger", is_read=False) == ["Hal"]


def test_an_undone_hammer_and_a_new_holder_bring_the_warning_again(party):
    party.wagon("Hal")
    assert told("danger", is_read=False) == []
    party.mod.order("override", about="Ada", reason="In a quote")
    assert told("danger", is_read=False) == ["Hal"]
    party.stranger("Zed").do("join", wait="", name="Zed")
    party.mod.order("open-seat", about="Hal")
    party.mod.order("replace", about="Hal", waiting=party.game.waiting.get().pk)
    assert told("danger", is_read=False) == ["Zed"]


def test_only_the_modkilled_player_is_told_why(party):
    party.mod.order("modkill", about="Gus", reason="Outside <talk>")
    for page in ("", "notebook/"):
        assert "Outside &lt;talk&gt;" in party["Gus"].page(page)
        assert "Outside &lt;talk&gt;" not in party["Ada"].page(page)
    assert "Outside &lt;talk&gt;" in unindented(party["Gus"].client.get("/notices/").text)


def test_a_modkills_reason_is_in_its_players_letter_alone(clock):
    party = RosterGame("mod_run")
    party.mod.order("modkill", about="Bo", reason="Outside talk")
    outbox = Outbox(party.loaded, "")
    messages = outbox.step(outbox.steps[0]["number"])["messages"]
    assert [each["to"] for each in messages if "Outside talk" in str(each["texts"])] == ["Bo"]


def test_the_table_hears_of_a_new_lead_and_the_mods_of_each_other(clock):
    party = first_day(size=6)
    operator = User.objects.create_superuser("operator")
    zed = party.stranger("Zed")
    yan = party.stranger("Yan")
    for person, role in ((zed, "lead"), (yan, "co")):
        with updating(party.game.pk) as update:
            team.appoint(update, operator, person.user, role)
    assert told("new_mod") == sorted(person.name for person in party.people)
    assert party.topics().count("new_mod") == 1
    assert "Zed" in party["Ada"].page("thread/")
    yan.order("step-down")
    assert told("now_lead") == told("mod_joined") == told("mod_left") == ["Zed"]


@pytest.mark.parametrize(
    ("pace", "asked"), [("daily", "Once the thread opens, post"), ("live", "Lock in your form")]
)
def test_a_prod_at_night_asks_for_what_keeps_the_seat(clock, pace, asked):
    party = Party(mod=True, pace=pace).start()
    party.mod.order("prod", about="Ada")
    assert asked in party["Ada"].page()
    assert asked in unindented(party["Ada"].client.get("/notices/").text)
    party.finish_forms()
    assert asked not in party["Ada"].page()
    assert ("Post soon" in party["Ada"].page()) == (pace == "daily")


def test_a_kind_that_is_turned_off_is_listed_but_not_counted(party):
    ada = party["Ada"]
    ada.client.get("/notices/")
    User.objects.filter(name="Ada").update(muted=["page:mention"])
    party["Bo"].post("@Ada, well?")
    assert 'class="unread"' not in ada.client.get("/").content.decode()
    party.mod.order("prod", about="Ada")
    assert 'class="unread">1<' in ada.client.get("/").content.decode()
    assert "Bo mentioned you" in unindented(ada.client.get("/notices/").text)
