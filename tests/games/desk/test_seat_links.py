"""A seat's private link, and the mod's controls, in a game that the mod runs."""

import json
import logging

import pytest
from django.db.models import F

from games.accounts.leaving import delete_account
from games.jobs.sweeps import clean_up
from games.models import Secret, Usage
from quantum_mafia.logs import JsonFormatter
from tests.form_tokens import without_form_tokens
from tests.playing import SCRIPTED
from tests.rosters import RosterGame
from tests.seat_links import LinkHolder, end_phase, with_links


def test_a_link_takes_a_form_whoever_is_signed_in(clock):
    party = with_links()
    ada = LinkHolder(party, "Ada")
    ada.client = party.stranger("Zed").client
    assert "Lock in" in ada.page()
    ada.choose(lock=False, investigate="Bo")
    ada.choose(investigate="Cy")
    form = party.phase.submissions.get(locked=True)
    assert (form.seat.name, form.choices) == ("Ada", {"investigate": party.number("Cy")})
    assert "locked in" in ada.refused.choose(investigate="Bo")
    end_phase(party)
    assert "where the game is played" in ada.page()
    assert "Too late" in LinkHolder(party, "Bo").refused.do("choose", phase=form.phase.index)


def test_a_god_appoints_by_link_but_points_in_public(clock):
    party = with_links(variant="gods", size=8)
    ada = LinkHolder(party, "Ada")
    ada.do("choose", phase=party.phase.index, fill="")
    assert len(party.phase.submissions.get(seat__name="Ada").choices) == 7
    end_phase(party)
    assert "Your realm" in ada.page()
    end_phase(party)
    assert party.phase.choices_public
    assert "in public" in ada.refused.choose(point="Bo")


@pytest.mark.parametrize(
    ("control", "fields", "others_live"),
    [
        ("replace-link", {"about": "Ada"}, True),
        ("replace-name", {"about": "Ada", "name": "Zed"}, True),
        ("links-off", {}, False),
        ("revoke-links", {}, False),
    ],
)
def test_an_old_link_dies(clock, control, fields, others_live):
    party = with_links()
    ada = LinkHolder(party, "Ada")
    bo = LinkHolder(party, "Bo")
    party.mod.order(control, **fields)
    assert ada.get().status_code == ada.get("catch-up").status_code == 404
    assert "no longer works" in ada.refused.choose(investigate="Bo")
    assert (bo.get().status_code == 200) == others_live


def test_a_link_stays_out_of_referers_previews_caches_and_logs(clock):
    ada = LinkHolder(with_links(), "Ada")
    response = ada.get()
    assert response["Referrer-Policy"] == "strict-origin"
    assert response["Cache-Control"] == "no-store"
    assert "noindex" in response["X-Robots-Tag"]
    assert "next=" not in ada.page()
    preview = ada.client.get(ada.url, headers={"User-Agent": "Discordbot/2.0"}).content.decode()
    assert "Ada" not in without_form_tokens(preview) and ada.url not in preview
    record = logging.makeLogRecord({"msg": f"Internal Server Error: {ada.url}choose"})
    assert json.loads(JsonFormatter().format(record))["message"].endswith(": /seat/…")


def test_saves_are_limited_for_each_seat(clock):
    party = with_links()
    ada = LinkHolder(party, "Ada")
    ada.choose(lock=False)
    Usage.objects.update(count=F("count") + 10_000)
    assert "The limit is" in ada.refused.choose()
    LinkHolder(party, "Bo").choose()


@pytest.mark.slow
def test_a_whole_game_with_a_replacement_a_modkill_and_a_co_mod(clock):
    party = with_links(size=8)
    assert party.game.commitment in party.mod.page()
    party.mod.order("invite-mod")
    co_mod = party.stranger("Cole")
    co_mod.client.post(party.game.invitations.get().get_absolute_url(), headers=SCRIPTED)
    assert "already" in co_mod.refused.order("links-on")
    co_mod.refused.order("replace-name", about="Ada", name="bo")
    co_mod.order("replace-name", about="Ada", name="Zed")
    end_phase(party)
    co_mod.order("modkill", about="Bo", reason="Showed their link")
    clock.wait(seconds=1)
    assert "You are out" in LinkHolder(party, "Bo").page()

    zed = LinkHolder(party, "Zed")
    party.mod.order("dismiss", mod=party.game.moderators.get(user=co_mod.user).pk)
    assert zed.get().status_code == 404
    while party.game.in_play:
        end_phase(party)
    assert "See the whole game" in LinkHolder(party, "Zed").page()
    assert "Zed" in party.mod.page("replay/")
    assert Secret.objects.get(game=party.game).seed in party.mod.page()
    for words in ("Seat links", "Replace player", "Modkill", "Showed their link"):
        assert words in party.mod.page("replay/log/")


def test_what_needs_accounts_is_hidden_and_refused(clock):
    party = RosterGame("mod_run")
    end_phase(party)
    dashboard = party.mod.page("dashboard/", player=0)
    for control in ("override", "open-seat", "prod", "warn", "message"):
        assert f"dashboard/{control}" not in dashboard
        party.mod.refused.order(control, about="Ada", candidate=1, reason="Why", text="Hello")
    zed = party.stranger("Zed").arrive()
    assert "waiting list" not in zed.page()
    assert "no waiting list" in zed.refused.do("join", name="Zed", wait="")


def test_the_only_mod_leaves_no_game_stranded(clock):
    party = with_links()
    assert "Nobody else" in party.mod.refused.order("step-down")
    delete_account(party.mod.user)
    clock.move(days=400)
    clean_up()
    assert party.game.status == "abandoned"
    assert "This game was abandoned" in LinkHolder(party, "Ada").page()
    assert "Its only mod has gone" in party.stranger().arrive().page()


def test_a_later_deadline_opens_the_links_again(clock):
    party = with_links(has_clocks=True)
    ada = LinkHolder(party, "Ada")
    clock.wait(seconds=party.game.night_length.total_seconds() + 60)
    assert "Too late" in ada.refused.choose(investigate="Bo")
    assert "Lock in" not in ada.page()
    party.mod.order("pause")
    party.mod.order("deadline", amount=1, unit=60, reason="More time")
    party.mod.order("resume")
    ada.choose(investigate="Bo")
