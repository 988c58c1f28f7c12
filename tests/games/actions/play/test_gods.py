import pytest

from tests.playing import Party

POSTS = "mafia-1 mafia-2 mafia-3 ghost medic necromancer priest".split()
ADAS_REALM = dict(zip(POSTS, ["Bo", "Cy", "Dee", "Eli", "Fay", "Gus", "Hal"], strict=True))


@pytest.fixture
def party(clock):
    return Party(size=8, variant="gods", mod=True).start()


def test_the_form_says_what_is_wrong_or_missing(party):
    ada = party["Ada"]
    assert "both “Ghost” and “Medic”" in ada.refused.choose(lock=False, ghost="Bo", medic="Bo")
    assert "missing some jobs: Second mafia, Third mafia" in ada.refused.choose(**{"mafia-1": "Bo"})
    assert "doesn't offer" in ada.refused.choose(lock=False, ghost="Ada")


def test_at_the_deadline_realms_are_filled_and_the_cals_announced(party, clock):
    party["Ada"].choose(lock=False, medic="Hal", cal="Bo")
    clock.wait(hours=48)
    assert party.phase.title == "Day 1"
    assert "Ada honours Bo" in party.stranger().page()
    assert '<strong>Hal</strong> <span class="medic">' in party["Ada"].page()
    assert "6 jobs drawn for you" in party["Ada"].page("notebook/")


def test_a_vote_can_pass_at_the_table_and_fail_in_a_realm(party):
    party["Ada"].choose(**ADAS_REALM)
    party.finish_forms()
    for name in ("Ada", "Bo", "Cy", "Dee"):
        party[name].vote("Hal")
    assert "The leading vote is 1 short" in party["Ada"].page()
    assert "Your realm needs 1 more vote. Here, your own vote" in party["Ada"].page()
    party["Eli"].vote("Hal")
    assert party.phase.title == "Night 1"
    assert "failed here, with 3 of 6 voters: 1 of its voters is dead." in party["Ada"].page()
    assert len(party.living) == 8


def test_pointing_is_public_final_and_forecast(party, clock):
    party["Ada"].choose(**ADAS_REALM)
    party.finish_forms().wagon("No lynch")
    party["Bo"].choose(lock=False, point="Hal")
    party["Cy"].choose(point="Hal")
    party["Dee"].choose()
    assert "locked in" in party["Bo"].refused.choose(point="Gus")
    screen = party.stranger().page("screen/")
    assert "[[1, 7], [2, 7], [3, null]]" in screen
    assert "The mafia killed Hal (priest)." in party["Ada"].page()
    party["Fay"].choose(point="Hal")
    assert "the medic saved them" in party["Ada"].page()
    party["Bo"].post("The thread stays open")


def test_the_deadline_does_not_lower_the_majority_and_idleness_is_a_draw(party, clock):
    party.finish_forms().wagon("Hal", short=1)
    for _ in range(18):
        for person in party.people:
            person.post("Still here")
        clock.wait(hours=12)
    assert party.game.ending["result"] == "draw"


def test_a_modkilled_god_cannot_win_and_lowers_the_majority(party, clock):
    party.finish_forms().wagon("Bo", short=1)
    party.mod.order("modkill", about="Hal", reason="Outside talk")
    assert party.phase.title == "Night 1"
    assert "no form" in party["Hal"].refused.choose(point="Bo")
    party.play_to_the_end(clock)
    assert party["Hal"].seat.won is False
    page = party.stranger().page()
    assert "which ended for the" in page and "What each player is in each realm" in page
    assert "Who came closest" in party.stranger().page("replay/", step=2, seat=3)


def test_override_promises_no_undo(party):
    party.finish_forms()
    dashboard = party.mod.page("dashboard/", player=0)
    assert "That ends the day at once, and can't be undone" in dashboard
    assert "reopen the day" not in dashboard


def test_right_to_left_names_keep_who_points_at_whom(clock):
    names = ["דנה", "سمير", *ADAS_REALM.values()][:8]
    party = Party(size=8, variant="gods", names=names).to_day()
    party.wagon("No lynch")
    party["דנה"].choose(point="سمير")
    party.finish_forms()
    assert "<bdi>דנה</bdi> → <bdi>سمير</bdi>" in party["Bo"].page("thread/")
