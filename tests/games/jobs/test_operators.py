import json
import logging

import pytest
from django.test import Client

from games.models import Secret, User
from quantum_mafia.logs import JsonFormatter
from tests.playing import Party


@pytest.fixture
def admin(clock):
    client = Client()
    client.force_login(
        User.objects.create_superuser("operator", name="Operator"),
        "django.contrib.auth.backends.ModelBackend",
    )
    return client


def act(admin, model, action, row, **fields):
    sent = {"action": action, "_selected_action": row.pk} | fields
    return admin.post(f"/admin/games/{model}/", sent, follow=True).content.decode()


def test_the_admin_finds_things_but_shows_no_secret_and_edits_nothing(admin):
    party = Party(title="Needle").to_day()
    game = party.game
    ada = party["Ada"].user
    urls = ["game/?q=Fay", "user/?q=Ada", f"game/{game.pk}/change/", f"user/{ada.pk}/change/"]
    pages = "".join(admin.get(f"/admin/games/{url}").content.decode() for url in urls)
    assert "Needle" in pages and ada.username in pages
    assert not any(s in pages for s in (Secret.objects.get().seed, ada.link_key, game.invite_key))
    assert admin.post(f"/admin/games/game/{game.pk}/change/", {"title": "x"}).status_code == 403


def test_banning_appointing_and_closing_go_through_the_actions(admin):
    party = Party().to_day()
    act(admin, "user", "ban", party["Bo"].user)
    assert "has banned" in party["Bo"].refused.post("Hello")
    assert [seat.name for seat in party.loaded.open_seats] == ["Bo"]
    player = party["Cy"].user.username
    assert "be its mod" in act(admin, "game", "appoint_mod", party.game, username=player)
    zed = party.stranger("Zed")
    act(admin, "game", "appoint_mod", party.game, username=zed.user.username)
    assert zed.get("dashboard/").status_code == 200
    act(admin, "game", "close", party.game, reason="Spam")
    assert [entry.action for entry in party.game.audit.all()] == ["Appoint mod", "Abandon game"]
    assert party.game.status == "abandoned"


def test_status_and_metrics_are_not_public(admin, clock, settings):
    Party().start()
    clock.move(hours=24, seconds=5)
    assert Client().get("/healthz").status_code == 200
    assert Client().get("/status/").status_code == 404
    assert Client().get("/metrics", headers={"Authorization": "Bearer "}).status_code == 404
    assert "21605 s, in game" in admin.get("/status/").content.decode()
    settings.METRICS_TOKEN = "token"
    assert Client().get("/metrics").status_code == 404
    metrics = Client().get("/metrics", headers={"Authorization": "Bearer token"}).content.decode()
    assert 'quantum_mafia_games{status="playing"} 1.0' in metrics


def test_pages_have_a_strict_policy_and_are_never_cached(clock):
    response = Client().get("/")
    assert "script-src 'self';" in response["Content-Security-Policy"]
    assert "unsafe" not in response["Content-Security-Policy"]
    assert response["Cache-Control"] == "no-store"


def test_logs_are_json_without_links_passwords_or_an_errors_own_words():
    error = KeyError("Ada kills " + "Bo")
    message = f"Error at /go/s3cret/ via redis://u:pa55@host: {error!r}"
    entry = logging.LogRecord("x", logging.ERROR, "", 0, message, (), (KeyError, error, None))
    line = JsonFormatter().format(entry)
    assert json.loads(line)["error"] == "KeyError"
    assert not any(secret in line for secret in ("s3cret", "pa55", "kills"))


def test_the_admin_links_seats_to_users_and_users_to_games(admin):
    party = Party(mod=True).to_day()
    people = [party["Ada"].user, party["Bo"].user, party.mod.user]
    game_page = f"/admin/games/game/{party.game.pk}/change/"
    user_pages = [f"/admin/games/user/{user.pk}/change/" for user in people]
    shown = admin.get(game_page).text
    assert all(f'href="{page}"' in shown for page in user_pages)
    party.mod.order("open-seat", about="Bo")
    party.mod.order("replace", seat=1)
    assert all(f'href="{game_page}"' in admin.get(page).text for page in user_pages)
