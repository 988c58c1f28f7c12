"""What goes with a seat, what stays with its person, and which seats never change hands."""

from importlib import import_module

import pytest
from django.apps import apps

from games.accounts.personal_data import personal_data
from games.models import Invitation, Message, Seat, SeatLink
from tests.callers import Caller
from tests.games.actions.mod.test_dashboard import follow_invitation
from tests.openings import first_day
from tests.seat_links import LinkHolder, end_phase, with_links


@pytest.fixture
def party(clock):
    return first_day(size=8, mafia=3, mod=True)


def seat_from_the_list(party, old, newcomer, name):
    newcomer.do("join", wait="", name=name)
    party.mod.order("replace", about=old, waiting=party.game.waiting.get().pk)
    return newcomer


def remove(party, name):
    for reason in ("First insult", "Second insult"):
        party.mod.order("warn", about=name, reason=reason)


def answer(party, question, text):
    asked = Message.objects.get(text=question)
    party.mod.order("answer", seat=asked.seat.number, message=asked.pk, privately="", text=text)


def texts(party, person):
    return [each["text"] for each in Caller(party, person).get("messages").json()["items"]]


def test_each_field_of_a_seat_either_stays_or_starts_afresh():
    afresh = """
        user is_bot api_use is_name_only device_owner last_turn real_name confirmed
        may_bah bot_due_at
        last_post last_post_at overdue_at idle_phases prodded prods warnings away_from away_until
        away_zone away_in_public wants_resume opened open_until
    """.split()
    fields = Seat._meta.concrete_fields
    assert sorted(field.name for field in fields) == sorted([*afresh, *Seat.STAYS_WITH_THE_SEAT])
    seat = Seat(**{field.attname: 7 for field in fields})
    seat.begin_next_tenure()
    changed = {field.name for field in fields if getattr(seat, field.attname) != 7}
    assert changed == {*afresh, "tenure"}


def test_each_row_that_points_at_a_seat_names_its_holder_or_has_a_known_fate():
    stay = {"Submission", "Vote", "Event", "Note"}
    end_with_the_holder = {"Invitation", "SeatLink"}
    links = [field for field in Seat._meta.get_fields(include_hidden=True) if field.auto_created]
    tables = {link.related_model for link in links if link.is_relation}
    with_no_tenure = {table.__name__ for table in tables if not hasattr(table, "tenure")}
    assert with_no_tenure == stay | end_with_the_holder


def test_no_way_into_a_seat_outlasts_its_holder(party):
    party.mod.order("open-seat", about="Ada")
    party.mod.order("invite", about="Ada")
    invitations = Invitation.objects.filter(seat=party["Ada"].seat)
    link = SeatLink.objects.create(seat=party["Ada"].seat)
    assert invitations.exists()
    seat_from_the_list(party, "Ada", party.stranger(), "Zed")
    assert not invitations.exists()
    assert not SeatLink.objects.filter(key=link.key).exists()


def test_what_was_meant_for_a_person_reaches_them_and_not_the_newcomer(party):
    ada = party["Ada"]
    ada.do("message", text="Rules question")
    ada.do("message", text="Bo is rude", post=1)
    party.mod.order("message", about="Ada", text="For the seat")
    party.mod.order("message", about="Ada", text="Are you well", personal="on")
    answer(party, "Bo is rude", "I will have a word")
    remove(party, "Ada")
    party.mod.order("message", about="Ada", text="Why you were removed")
    zed = seat_from_the_list(party, "Ada", party.stranger(), "Zed")
    answer(party, "Rules question", "Late answer")

    personal = ["Bo is rude", "Are you well", "I will have a word", "Second insult"]
    personal += ["Why you were removed", "Late answer"]
    for person, may_read in ((ada, True), (zed, False)):
        for shown in (person.page(), texts(party, person), personal_data(person.user)):
            assert {text in str(shown) for text in personal} == {may_read}
    assert texts(party, zed) == ["Rules question", "For the seat"]
    assert "For the seat" not in ada.page()
    assert not zed.user.notices.filter(topic="message").exists()
    assert ada.user.notices.first().topic == "message"
    assert party.game.audit.last().tenure == 0
    zed.post("Why you were removed")  # a refusal for quoting the mod would give it away


def test_messages_that_were_stored_for_the_seat_go_back_to_the_person(party):
    party["Ada"].do("message", text="Rules question")
    party["Ada"].do("message", text="Bo is rude", post=1)
    party.mod.order("message", about="Ada", text="For the seat")
    remove(party, "Ada")
    party.mod.order("message", about="Ada", text="Why you were removed")
    zed = seat_from_the_list(party, "Ada", party.stranger(), "Zed")
    answer(party, "Rules question", "Late answer")
    Message.objects.update(is_personal=False)
    Message.objects.filter(text="Late answer").update(tenure=1)

    import_module("games.migrations.0036_personal_messages").keep_with_the_person(apps, None)
    assert texts(party, zed) == ["Rules question", "For the seat"]
    assert texts(party, party["Ada"])[-2:] == ["Why you were removed", "Late answer"]


def test_a_warning_follows_its_person_back_into_the_seat(party):
    party.mod.order("warn", about="Ada", reason="Insult")
    party.mod.order("open-seat", about="Ada")
    zed = seat_from_the_list(party, "Ada", party.stranger(), "Zed")
    assert zed.seat.warnings == 0
    party.mod.order("open-seat", about="Zed")
    party.mod.order("invite", about="Zed")
    follow_invitation(party, party["Ada"], "Ada")
    assert party["Ada"].seat.warnings == 1


def test_nobody_replaces_a_player_who_is_out(party, clock):
    party.wagon("Hal")
    party.mod.order("open-seat", about="Hal")
    party.mod.order("death-scene", text="Alas")
    party.stranger().do("join", wait="", name="Zed")
    assert "nobody replaces" in party.mod.refused.order("open-seat", about="Hal")
    remove(party, "Hal")
    for control in ("invite", "replace"):
        party.mod.refused.order(control, about="Hal")
    clock.wait(hours=25)
    assert party.game.seats.get(name="Hal").is_vacant
    assert party.game.waiting.get().name == "Zed"


def test_at_the_desk_a_wrong_replacement_is_put_right(clock):
    party = with_links()
    party.mod.order("replace-name", about="Ada", name="Zed")
    assert "in this game" in party.mod.refused.order("replace-name", about="Bo", name="Ada")
    assert "rename" in party.mod.refused.order("replace-name", about="Zed", name="zed")
    party.mod.order("replace-name", about="Zed", name="Ada")
    party.mod.order("replace-name", about="Bo", name="zed")
    by_name = {name: seat.number for name, seat in party.loaded.seats_by_name.items()}
    assert [by_name[name] for name in ("Ada", "Bo", "Zed", "zed")] == [0, 1, 1, 1]


def test_at_the_desk_a_seat_is_renamed_even_when_it_is_out(clock):
    party = with_links(size=8)
    link = LinkHolder(party, "Ada")
    end_phase(party)
    party.mod.order("modkill", about="Ada", reason="Showed their link")
    assert "nobody replaces" in party.mod.refused.order("replace-name", about="Ada", name="Zed")
    assert "in this game" in party.mod.refused.order("rename", about="Ada", name="bo")
    party.mod.order("rename", about="Ada", name="ADA")
    party.mod.order("rename", about="ADA", name="Adele")
    assert "Adele" in link.page() and "replacement" not in party.topics()
    assert "From ADA to Adele" in party.mod.page("dashboard/")
