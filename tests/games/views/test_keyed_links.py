"""A link's key is in no path that a browser asks for."""

import re
from urllib.parse import urlsplit

import pytest
from django.core import mail
from django.test import Client

from games.accounts.resets import reset_link
from games.jobs import sweeps
from games.models import Game, LastingKey, Mail, User
from games.models.lasting_key import lasting_key
from games.notices.delivery.mail import email_for
from tests.playing import SCRIPTED, Party
from tests.seat_links import with_links


def opened(link, client=None):
    """As a browser opens it. Returns the last page, having checked every path on the way."""
    client = client or Client()
    parts = urlsplit(link)
    key = parts.fragment.strip("/").rpartition("/")[2]
    assert key and key not in parts.path + parts.query
    assert "open-link.js" in client.get(parts.path).text
    page = client.post(parts.path, {"link": f"#{parts.fragment}"}, follow=True)
    assert not any(key in url.partition("#")[0] for url, _ in page.redirect_chain)
    assert page.status_code == 200 and key not in page.request["PATH_INFO"]
    return page


def link_in(text, kind):
    return re.search(rf"http://[\w.:]+/link/#/{kind}/[\w./-]+", text)[0]


def test_a_private_link_signs_in(clock):
    ada = Party()["Ada"]
    link = link_in(ada.client.get("/account/").text, "go")
    assert opened(link).context["user"] == ada.user
    pasted = Client().post("/sign-in/link", {"link": link}, follow=True)
    assert pasted.context["user"] == ada.user
    assert ada.user.link_key not in str(pasted.redirect_chain)


def test_a_private_games_link_and_an_invitation_let_in(clock):
    party = Party(mod=True)
    Game.objects.update(is_public=False)
    assert opened(link_in(party["Ada"].page(), "join")).request["PATH_INFO"] == party.url
    party.mod.order("invite-mod")
    page = opened(link_in(party.mod.page("dashboard/"), "invitation"))
    assert party.game.invitations.get().key not in page.text
    page.client.post(page.request["PATH_INFO"], {"name": "Cole"})
    assert party.game.moderators.filter(user__name="Cole").exists()


def test_a_seats_page_asks_by_handle_and_another_browser_must_bring_the_key(clock):
    party = with_links()
    link = link_in(party.mod.page("dashboard/"), "seat")
    page = opened(link)
    place = page.request["PATH_INFO"]
    assert "Lock in" in page.text and link.split("/")[-2] not in page.text
    assert page.client.cookies["qm_key"]["path"] == place
    assert "Lock in" not in Client().get(place).text
    assert Client().get(f"{place}catch-up", headers=SCRIPTED).status_code == 404


def test_the_links_in_mail_work(clock, settings):
    party = Party()
    Client().post(
        "/sign-up/",
        {"username": "bo", "email": "bo@example.com"}
        | dict.fromkeys(["password1", "password2"], "a long password"),
    )
    sweeps.sweep_mail()
    assert "Confirm your address" in opened(link_in(mail.outbox[0].body, "confirm-email")).text
    user = User.objects.get(username="bo")
    assert "Save the password" in opened(reset_link(user)).text
    notice = email_for(Mail(user=user, game=party.game, subject="Dawn"))
    LastingKey.objects.get_or_create(key=lasting_key())  # the tests' database has been emptied
    settings.SECRET_KEY = "another" * 10
    assert "Stop all email" in opened(link_in(notice.body, "unsubscribe")).text


@pytest.mark.parametrize("typed", ["", "#/go/", "https://elsewhere.example/", "//go"])
def test_a_link_that_was_cut_short_says_so(clock, typed):
    assert "lost in copying" in Client().post("/link/", {"link": typed}).text


def test_no_link_to_this_computer_is_sent_away(clock, settings):
    party = with_links()
    welcome = "run/outbox/1/?letter=1-0"
    assert "Keep it secret" in party.mod.client.get(party.url + welcome).text
    page = party.mod.client.get(party.url + welcome, headers={"Host": "localhost"}).text
    assert "Keep it secret" not in page
    desk = party.mod.client.get(f"{party.url}run/", headers={"Host": "localhost"}).text
    assert "have no links" in desk
    settings.EMAIL_HOST = "mail.example"
    notice = email_for(Mail(user=party.mod.user, game=party.game, subject="Dawn"))
    assert "http:" not in notice.message().as_string()


def test_a_qr_code_is_shown_only_if_phones_can_follow_it(clock):
    party = Party()
    for page in ("", "screen/"):
        assert "qr.svg" in party.host.page(page)
        local = party.host.client.get(party.url + page, headers={"Host": "localhost"}).text
        assert "qr.svg" not in local and "LAN=1" in local
