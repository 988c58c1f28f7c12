import re

import pytest
from django.test import Client

from engine.superposition.moves import Modkill
from games.api.errors import Error
from games.models import Game, Move, Secret
from games.reads.records import load_state
from games.urls import _dashboard as dashboard_routes
from tests.callers import Caller
from tests.openings import first_day
from tests.playing import Party, Person, refusal_of
from tests.routes import mod_api_routes
from tests.seat_links import with_links


@pytest.fixture
def party(clock):
    return first_day(size=8, mafia=3, mod=True)


def would_flip(party, side):
    """Someone whose modkill would now flip as this side, going by the seed."""
    state = load_state(party.game, Secret.objects.get(game=party.game))
    for seat in reversed(party.loaded.living):
        role = party.game.variant.apply(state, Modkill(seat.number)).move.flips[seat.number]
        if role.startswith("mafia") == (side == "mafia"):
            return seat.name
    raise AssertionError(f"this seed gives no {side} flip")


def follow_invitation(party, person, name=""):
    link = re.findall(r"/invitation/[\w-]+/", party.mod.page("dashboard/"))[-1]
    response = person.client.post(link, {"name": name}, headers={"Accept": "application/json"})
    return link, response.json().get("problem")


def test_every_dashboard_route_is_a_404_to_anyone_but_this_games_mods(party):
    other_mod = Party(people=1, mod=True).mod
    strict = Client(enforce_csrf_checks=True)
    clients = [party["Ada"].client, party.stranger("Zed").client, other_mod.client, strict]
    assert len(dashboard_routes) > 20
    for route in dashboard_routes:
        url = f"{party.url}dashboard/{route.pattern}"
        for client in clients:
            assert {client.get(url).status_code, client.post(url).status_code} == {404}, url
        assert party.mod.client.post(f"{url}?post=1").status_code in (200, 409), url


@pytest.mark.parametrize("is_public", [pytest.param(False, marks=pytest.mark.slow), True])
@pytest.mark.parametrize("is_mod_run", [pytest.param(False, marks=pytest.mark.slow), True])
def test_the_apis_routes_for_mods_give_nothing_to_anyone_else(clock, is_mod_run, is_public):
    party = with_links() if is_mod_run else first_day(size=8, mafia=3, mod=True)
    Game.objects.filter(code=party.code).update(is_public=is_public)
    party.mod.order("invite-mod")
    former = Person("Zed", party)
    follow_invitation(party, former, "Zed")
    dismissed = Caller(party, former, "mod")
    assert dismissed.get("dashboard").status_code == 200
    party.mod.order("dismiss", mod=party.game.moderators.get(role="co").pk)

    elsewhere = Party(people=1, mod=True)
    shut_out = [
        (Caller(party), 401),
        (dismissed, 404),
        (Caller(party, elsewhere.mod, "mod"), 404),
        (Caller(party, party.mod, "play"), 403),
        (Caller(party, party.mod, "mod", elsewhere.game), 403),
    ]
    for player in party.people[:1]:
        shut_out += [(Caller(party, player), 404), (Caller(party, player, "mod"), 403)]

    # A whole body, so that no answer is merely about its fields.
    fields = dict.fromkeys(["seat", "candidate", "post", "message", "mod", "amount", "unit"], 1)
    fields |= dict.fromkeys(["reason", "text", "name", "reviewed", "key"], "1")
    fields |= {"seen": party.mod.seen(), "phase": party.phase.index}
    mod = Caller(party, party.mod)
    before = mod.get("dashboard").json(), party.game.last_mod_event
    routes = list(mod_api_routes())
    assert len(routes) > 40
    for method, path in routes:
        for caller, status in shut_out:
            answer = caller.post(path, **fields) if method == "post" else caller.get(path)
            assert answer.status_code == status, path
            assert answer.json().keys() <= Error.model_fields.keys()
        if method == "get":
            is_there = is_mod_run or path.startswith("dashboard")
            assert mod.get(path).status_code == (200 if is_there else 404), path
    assert (mod.get("dashboard").json(), party.game.last_mod_event) == before


@pytest.mark.slow
def test_every_control_survives_nonsense(party):
    junk = dict.fromkeys(["candidate", "post", "message", "mod", "waiting", "amount", "unit"], 999)
    for route in dashboard_routes[3:]:
        if str(route.pattern) not in ("step-down", "abandon"):
            for fields in ({}, junk, junk | {"seat": 1, "reason": "x", "text": "\0"}):
                refusal_of(party.mod.order, str(route.pattern), **fields)
    assert party.game.in_play


def test_a_control_needs_its_csrf_token(party):
    strict = Client(enforce_csrf_checks=True)
    strict.cookies = party.mod.client.cookies
    assert strict.post(party.url + "dashboard/pause", {"seen": party.mod.seen()}).status_code == 403


def test_an_override_sets_moves_clears_and_is_explained_and_logged(party, clock):
    assert "Give a reason" in party.mod.refused.order("override", about="Ada", candidate=1)
    for candidate, votes in ((1, {"Ada": "Bo"}), (-1, {"Ada": "Nobody out"}), ("", {})):
        party.mod.order("override", about="Ada", candidate=candidate, reason="Typo")
        assert party.votes == votes
    assert "vote of Ada</strong> from Bo to Nobody out. Why: Typo" in party["Cy"].page()
    assert party["Cy"].get("replay/log/").status_code == 404
    party.play_to_the_end(clock)
    log = party["Cy"].page("replay/log/")
    assert all(words in log for words in ("by Morgan", "From Bo to Nobody out", "Why: Typo"))


def test_an_override_can_hammer_and_undo_the_hammer_but_never_a_flip(party, clock):
    deadline = party.wagon("Hal", short=1).phase.deadline
    party.mod.order("override", about="Gus", candidate=7, reason="Missed vote")
    assert party.phase.in_twilight
    party.mod.order("override", about="Fay", candidate=0, reason="Changes nothing")
    assert party.phase.in_twilight
    party.mod.order("override", about="Gus", reason="False hammer")
    clock.wait(hours=4)
    assert (party.phase.is_open, party.phase.deadline) == (True, deadline)
    party["Eli"].vote("Hal")
    party.mod.order("death-scene", text="Alas, **{player}** was {role}.")
    assert f"Alas, <strong>Hal</strong> was {party['Hal'].seat.fate}." in party["Ada"].page()
    assert "never undone" in party.mod.refused.order("override", about="Ada", reason="Too late")


def test_an_override_after_the_deadline_applies_the_deadline_rule_again(party, clock):
    party.wagon("Hal", short=2)
    clock.wait(hours=48)
    assert party.phase.in_twilight
    party.mod.order("override", about="Ada", reason="It was in a quote")
    assert (party.phase.title, party["Hal"].seat.is_out) == ("Night 1", False)
    assert "open again" not in party["Bo"].page("thread/")


def test_a_stale_control_is_refused_with_what_changed(party):
    seen = party.mod.seen()
    party.mod.order("warn", about="Ada", reason="Rude")
    assert "Morgan was first: Warn (Ada)" in party.mod.refused.order(
        "warn", about="Ada", reason="Rude", seen=seen
    )
    party.mod.order("prod", about="Bo", seen=seen)
    party.wagon("Hal")
    assert "it is Day 1, in twilight" in party.mod.refused.order("prod", about="Cy", seen=seen)


def test_only_another_mods_answer_makes_a_control_stale(party):
    party.mod.order("invite-mod")
    co_mod = Person("Zed", party)
    follow_invitation(party, co_mod, "Zed")
    for text in ("One?", "Two?", "Three?"):
        party["Ada"].do("message", text=text)
    *own, last = party["Ada"].seat.messages.values_list("pk", flat=True)
    answer = {"about": "Ada", "privately": "", "text": "Yes", "seen": party.mod.seen()}
    for question in own:
        party.mod.order("answer", message=question, **answer)
    assert "Morgan was first" in co_mod.refused.order("answer", message=last, **answer)


@pytest.mark.parametrize(("minutes_left", "given"), [(90, 90), (1, 60)])
def test_a_hammer_undone_after_the_deadline_leaves_time_to_vote(party, clock, minutes_left, given):
    clock.wait(hours=48, minutes=-minutes_left)
    party.wagon("Hal")
    clock.wait(hours=2)
    party.mod.order("override", about="Ada", reason="False hammer")
    assert "Its time had run out, so it gets another" in party["Bo"].page()
    clock.wait(minutes=given - 1)
    assert (party.phase.title, party.phase.is_open) == ("Day 1", True)
    clock.wait(minutes=1)
    assert party.phase.in_twilight


def test_a_town_modkill_ends_the_day_with_no_lynch(party):
    party.wagon("Ada", short=1)
    party.mod.order("modkill", about=would_flip(party, "town"), reason="Outside talk")
    assert [m.event["type"] for m in Move.objects.order_by("number")][1:] == ["modkill", "no_lynch"]
    assert party.phase.title == "Night 1"


def test_after_a_mafia_modkill_the_votes_are_recounted(party):
    name = would_flip(party, "mafia")
    first, second, *others = [person for person in party.people if person.name != name]
    party[name].vote(second.name)
    first.vote(name)
    for person in others[:4]:
        person.vote(first.name)
    party.mod.order("modkill", about=name, reason="Outside talk")
    assert party.votes == {person.name: first.name for person in others[:4]}
    assert party.phase.in_twilight
    assert "You are out" in party[name].refused.post("Bah")


def test_a_modkill_in_twilight_waits_and_one_at_night_clears_choices(party, clock):
    party.wagon("Hal")
    party.mod.order("modkill", about="Gus", reason="Outside talk")
    assert not party["Gus"].seat.is_out
    clock.wait(hours=3)
    assert [m.event["type"] for m in Move.objects.order_by("number")][1:] == ["lynch", "modkill"]
    party["Ada"].choose(kill="Fay")
    party.mod.order("modkill", about="Fay", reason="Outside talk")
    assert "that choice was cleared" in party["Ada"].page()
    party.play_to_the_end(clock)
    assert party["Gus"].seat.won is party["Fay"].seat.won is False


def test_a_newcomer_takes_the_whole_seat_and_the_old_player_loses_it(party):
    party["Ada"].vote("Bo")
    party["Cy"].vote("Ada")
    party.mod.order("message", about="Ada", text="For the seat's eyes")
    party.mod.order("open-seat", about="Ada")
    party.mod.order("invite", about="Ada")
    assert "secrets" in follow_invitation(party, party["Bo"], "Robert")[1]
    assert "been a mod" in follow_invitation(party, party.mod, "Morgan")[1]
    newcomer = Person("Zed", party)
    link, _ = follow_invitation(party, newcomer, "Zed")
    assert Client().get(link).status_code == 404
    assert party.votes == {"Zed": "Bo", "Cy": "Zed"}

    notebook = newcomer.page("notebook/")
    assert all(
        words in notebook for words in ("taken over this seat", "Your odds", "seat&#x27;s eyes")
    )
    old = party["Ada"].page("notebook/") + party["Ada"].page("catch-up", seat=0)
    assert "Your odds" not in old and "eyes" not in old
    assert "no seat" in party["Ada"].refused.vote("Cy")
    party["Dee"].post("**vote: Ada**")
    assert party.votes["Dee"] == "Zed"
    assert "Zed replaces Ada" in party["Dee"].page()
    assert "another seat's secrets" in party["Ada"].refused.do("join", wait="", name="Adele")


def test_the_mod_picks_from_the_waiting_list(party):
    waiting = party.stranger()
    waiting.do("join", wait="", name="Zed")
    party.mod.order("open-seat", about="Hal")
    party.mod.order("replace", about="Hal", waiting=party.game.waiting.get().pk)
    assert waiting.seat.number == 7


def test_a_second_warning_forces_a_replacement(party):
    party.mod.order("warn", about="Ada", reason="Insult")
    assert "Insult" in party["Ada"].page()
    party.mod.order("warn", about="Ada", reason="Again")
    assert "no seat" in party["Ada"].refused.post("But")
    assert [seat.name for seat in party.loaded.open_seats] == ["Ada"]


def test_the_inbox_keeps_each_question_open_until_it_is_answered(party):
    party["Ada"].post("**@Mod: is a tie a lynch?**")
    party["Bo"].do("message", text="Am I late?")
    party["Cy"].do("message", text="That is rude", post=3)
    assert "3 open" in party.mod.page("dashboard/")
    call, private, _ = (person.seat.messages.get().pk for person in party.people[:3])
    party.mod.order("answer", about="Ada", message=call, in_thread="", text="The older wagon wins.")
    party.mod.order("answer", about="Bo", message=private, privately="", text="Not at all.")
    party.mod.order("hide", post=3, reason="Off topic")
    assert "0 open" in party.mod.page("dashboard/")
    page = party["Dee"].page()
    assert "The older wagon wins." in page and "Hidden by the mod: Off topic" in page
    assert "is a tie" not in page and "Not at all." not in page
    assert party["Dee"].get("posts/3/quote").status_code == 404
    assert "Not at all." in party["Bo"].page()


def test_pinning_and_abandoning(party):
    party.mod.post("House rules")
    party.mod.order("pin", post=3)
    assert party["Ada"].page().count("House rules") == 2
    party.mod.order("abandon", reason="Compromised")
    assert party["Ada"].refused.vote("Bo") == "The game is over."
    assert "Verified" in party["Ada"].page("replay/")


def test_a_deadline_moves_only_where_the_rules_allow(party, clock):
    move = {"amount": 2, "unit": 60, "reason": "Holiday"}
    before = party.phase.deadline
    assert "firm deadlines" in party.mod.refused.order("deadline", **move)
    party.mod.order("pause")
    party.mod.order("deadline", **move)
    assert (party.phase.deadline - before).seconds == 7200
    loose = Party(mod=True, firm_deadlines="").to_day()
    loose.mod.order("deadline", **move)
    assert "in the past" in loose.mod.refused.order("deadline", **move | {"amount": -99})


def test_the_spoiler_has_tonights_choices(clock):
    party = Party(mod=True).start()
    party["Ada"].choose(investigate="Cy")
    assert "Investigate: Cy</span></td><td>Locked in" in party.mod.page("dashboard/")


def test_co_mods_the_backup_and_handing_over(party, clock):
    party.mod.order("invite-mod", backup="")
    assert "can't be its mod" in follow_invitation(party, party["Ada"])[1]
    backup = Person("Zed", party)
    follow_invitation(party, backup, "Zed")
    assert "Only the game's lead" in backup.refused.order("invite-mod")
    assert "once a question has waited" in backup.refused.order("take-over")
    party["Ada"].do("message", text="Anyone there?")
    clock.wait(hours=25)
    backup.order("take-over")
    backup.order("hand-over", mod=party.game.moderators.get(role="co").pk)
    party.mod.order("step-down")
    assert party.mod.get("dashboard/").status_code == 404
    assert party.game.moderators.get(role="lead").user == backup.user
    assert "been a mod" in party.mod.refused.do("join", wait="", name="Morgan")


def test_a_row_has_its_controls_while_it_is_open_and_also_after_catching_up(party):
    closed = party.mod.page("dashboard/")
    for label in ("Override vote", "Replace player", "Modkill", "Prod", "Pause", "Inbox"):
        assert label in closed
    assert "dashboard/modkill" not in closed
    assert 'dashboard/catch-up?player=0"' in party.mod.page("dashboard/", player=0)
    seats = party.mod.get("dashboard/catch-up", player=0).json()["panels"]["seats"]
    assert seats.count("dashboard/modkill") == 1
    assert set(re.findall(r'name="seat" value="(\d+)"', seats)) == {"0"}


def test_a_post_offers_only_what_can_be_done_to_it(party):
    def offered(number):
        html = party.mod.get("dashboard/post-controls", post=number).json()["html"]
        return re.findall(r'action="[^"]*/(\w+)"', html)

    party["Ada"].post("Rude")
    rude = party.game.last_post
    assert (offered(1), offered(rude)) == (["pin"], ["pin", "hide"])
    party.mod.order("hide", post=rude, reason="Rude")
    assert offered(rude) == ["pin", "unhide"]
    assert party.mod.get("dashboard/post-controls", post=rude + 1).status_code == 404
    assert 'id="pin-form1"' in party.mod.page("dashboard/", post=1)
