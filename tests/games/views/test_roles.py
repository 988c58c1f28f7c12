"""The doctor, the hunter and Cupid, in every place where a choice is made."""

import re

import pytest
from django.test import Client

from engine.variants import variant_named
from games.desk.pages.outbox import Outbox
from games.models import Move
from tests.games.actions.play.test_turns import lock_everyone_in, open_turn, send
from tests.games.desk.test_choices import answers, end_night, enter
from tests.playing import Party
from tests.rosters import RosterGame
from tests.seat_links import LinkHolder, end_phase, with_links

EVERY_ROLE = {"doctor": True, "hunter": True, "cupid": True}
pytestmark = pytest.mark.usefixtures("clock")


def lovers(first, second=None):
    return {"lover-1": first} | ({"lover-2": second} if second else {})


def last_move():
    return Move.objects.order_by("number").last().event


def steps(page):
    return re.findall(r"<legend>([^<]*)</legend>", page.partition('class="asked"')[2])[:6]


def radio(page, key, number):
    found = re.search(rf'<input[^>]*name="choice-{key}" value="{number}"([^>]*)>', page)
    return found and found[1].strip()


def to_night(party, clock):
    party.finish_forms().wagon("No lynch")
    clock.wait(hours=3)
    assert party.phase.kind == "night"


@pytest.fixture
def party():
    return Party(size=7, mafia=1, mod=True, **EVERY_ROLE).start()


def test_a_form_that_names_no_further_role_makes_the_game_that_it_always_did():
    assert Party().game.options == {"mafia": 2, "cops": 1}


def test_the_settings_show_the_roles_that_are_on():
    page = Party(people=2, hunter="on").host.page("settings/")
    assert re.findall(r'aria-describedby="about-(\w+)" checked', page) == ["cop", "hunter"]


def test_too_many_players_for_the_roles_is_refused_with_the_reason():
    fields = Party.DEFAULTS | EVERY_ROLE | {"name": "Ada", "size": 25}
    response = Client().post("/new/", fields)
    assert response.status_code == 400
    assert "at most 24 players" in response.content.decode()


def test_the_rules_give_an_example_of_each_role_and_a_games_rules_only_of_its_own():
    page = Client().get("/rules/").content.decode()
    assert page.count("For example.") == len(variant_named("superposition").cast) == 4
    own = Party(people=2, cops="", cupid="on").host.page("rules/")
    assert own.count("For example.") == 1
    assert "art/roles/cupid.svg" in own


def test_a_pair_may_include_its_chooser_and_is_locked_in_only_whole(party):
    ada = party["Ada"]
    assert radio(ada.page(), "lover-1", 0) == ""
    assert radio(ada.page(), "mark", 0) == "disabled"
    ada.choose(lock=False, **lovers("Ada"))
    assert ada.refused.choose(**lovers("Ada")) == (
        "The first lover and second lover go together: name each, or leave them blank."
    )
    assert ada.refused.choose(**lovers("Bo", "Bo")).endswith("must be different players.")
    ada.choose(**lovers("Ada", "Bo"))
    party.finish_forms()
    assert last_move()["lovers"] == {"0": ["0", "1"]}


def test_half_a_pair_counts_for_nothing_at_the_deadline_and_its_owner_is_told(party, clock):
    party["Ada"].choose(lock=False, mark="Cy", **lovers("Bo"))
    clock.wait(hours=24)
    assert not last_move().get("lovers")
    assert last_move()["marks"] == {"0": "2"}
    assert "you chose Bo and nobody to go with them" in party["Ada"].page("notebook/")


def test_a_mark_stands_and_last_nights_protection_is_not_offered(party, clock):
    ada = party["Ada"]
    ada.choose(mark="Cy")
    to_night(party, clock)
    assert steps(ada.page()) == ["Kill", "Investigate", "Protect", "Mark"]
    assert radio(ada.page(), "mark", 2) == "checked"
    assert radio(ada.page(), "mark", "") is None
    ada.choose(protect="Bo")
    to_night(party, clock)
    assert "Mark: still <strong>Cy</strong>" in ada.page("notebook/")
    assert radio(ada.page(), "protect", 1) == "disabled"
    assert "doesn't offer" in ada.refused.choose(protect="Bo")


def test_a_modkill_reopens_only_the_forms_that_named_its_player(party):
    party["Ada"].choose(**lovers("Bo", "Cy"))
    party["Bo"].choose(investigate="Eli", mark="Eli", **lovers("Eli", "Dee"))
    party.mod.order("modkill", about="Cy", reason="Talked outside")
    forms = {form.seat.name: form for form in party.phase.submissions.all()}
    assert (forms["Ada"].locked, forms["Ada"].choices) == (False, {"lover-1": 1})
    assert forms["Bo"].locked


def test_when_a_modkill_flips_cupid_a_pair_goes_and_its_form_stays_locked(party):
    party["Ada"].choose(mark="Bo", **lovers("Bo", "Cy"))
    party.mod.order("modkill", about="Dee", reason="Talked outside")
    assert party["Dee"].seat.flipped_role == "cupid"
    form = party.phase.submissions.get(seat__name="Ada")
    assert (form.locked, form.choices) == (True, {"mark": 1})


def test_a_mod_pastes_a_pair_and_is_warned_of_half_of_one():
    game = RosterGame("mod_run", mafia=1, **EVERY_ROLE)
    left = enter(game, text="Ada: mark Cy, lovers Dee and Eli\nBo: lovers Bo")
    assert not left["flags"]
    assert answers(game) == {"mark": 2, "lover-1": 3, "lover-2": 4}
    assert "Bo: only First lover" in game.mod.page("run/", review=game.phase.index)
    end_night(game)
    assert last_move()["lovers"] == {"0": ["3", "4"]}


def test_a_seat_link_the_grid_and_the_outbox_know_what_stands_and_what_is_barred():
    game = with_links(size=7, mafia=1, **EVERY_ROLE)
    LinkHolder(game, "Ada").choose(mark="Cy", **lovers("Ada", "Bo"))
    end_phase(game)
    end_phase(game)
    assert radio(LinkHolder(game, "Ada").page(), "mark", 2) == "checked"
    assert "Still Cy" in game.mod.page("run/")
    step = Outbox(game.loaded, "").steps[0]["number"]
    letter = game.mod.page(f"run/outbox/{step}/", letter=f"{step}-0")
    assert "If you send no name: still Cy" in letter
    enter(game, text="Ada: protect Bo")
    end_phase(game)
    end_phase(game)
    assert "chose Bo for that last night" in enter(game, text="Ada: protect Bo")["flags"][0][1]


def test_one_device_keeps_half_a_pair_to_mend_and_asks_for_lovers_only_once():
    table = RosterGame("one_device", mafia=1, **EVERY_ROLE)
    refused = send(table.host, "Ada", "choose", lock="", **{"choice-lover-1": 1})
    assert "go together" in refused.content.decode()
    assert refused.context["questions"][2]["chosen"].name == "Bo"
    lock_everyone_in(table)
    end_phase(table)
    assert steps(open_turn(table.host, "Ada")) == ["Kill", "Investigate", "Protect", "Mark"]
