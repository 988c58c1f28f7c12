"""A site behind a TLS proxy, and one with no mail server."""

import re

import httpx
import pytest

from tests.servers import Server
from tests.visitors import Visitor


@pytest.fixture
def behind_tls(settings):
    settings.SECURE_SSL_REDIRECT = True


def test_a_proxy_that_is_not_trusted_is_told_so(behind_tls, client):
    answer = client.get("/", headers={"X-Forwarded-Proto": "https"}, REMOTE_ADDR="172.18.0.1")
    assert answer.status_code == 400
    assert "FORWARDED_ALLOW_IPS" in answer.text and "172.18.0.1" in answer.text


def test_a_proxy_that_says_nothing_is_redirected_once(behind_tls, client):
    first = client.get("/")
    assert first.status_code == 301
    assert [cookie["secure"] for cookie in first.cookies.values()] == [True]
    assert "X-Forwarded-Proto" in client.get("/").text


def test_hsts_binds_this_host_alone(settings, client):
    settings.SECURE_HSTS_SECONDS = 60
    assert client.get("/static/icon.svg", secure=True)["Strict-Transport-Security"] == "max-age=60"


@pytest.mark.slow
def test_with_no_mail_server_only_a_command_gives_a_reset_link(tmp_path):
    with Server(tmp_path) as site:
        site.run("create-admin", "Ada", "--email", "ada@example.com", input="a long password\n")
        Visitor(site.url).send("forgot/", email="ada@example.com")
        link = site.run("reset-link", "ada", check=True).stdout
        with httpx.Client(base_url=site.url, trust_env=False, follow_redirects=True) as browser:
            assert "Save the password" in browser.get(re.search(r"/reset/\S+", link)[0]).text
        assert "no account has" in site.run("reset-link", "bo@example.com").stderr
    assert not re.search("ada@|/reset/", site.log.read_text())
