"""Answers are compressed, and their length tells nothing of what is in them."""

import gzip
import secrets

import pytest
from django.db import connection
from django.http import HttpResponse, StreamingHttpResponse
from django.middleware import gzip as middleware
from django.test import RequestFactory

from quantum_mafia.compression import Compression
from tests.callers import Caller
from tests.rosters import RosterGame

pytestmark = pytest.mark.usefixtures("clock")
GZIP = {"Accept-Encoding": "gzip, br"}
PAGE = "<p>Ben is mafia, if you are the cop.</p>" + " ".join(str(n**3) for n in range(2000))


def answer(response, session="ada", **headers):
    request = RequestFactory().get(
        "/", headers=GZIP | headers | {"Cookie": f"qm_session={session}"}
    )
    return Compression(lambda _: response)(request)


def lengths(monkeypatch, page, **more):
    """The answer's length at each value of the random padding."""
    found = []
    for chance in range(0, 2048, 8):
        monkeypatch.setattr(secrets, "randbelow", lambda most, chance=chance: chance % most)
        found.append(len(answer(HttpResponse(page), **more).content))
    return found


def test_pages_and_data_are_compressed_for_those_who_ask():
    party = RosterGame("mod_run")
    for path in ("run/", "run/catch-up"):
        plain = party.mod.get(path)
        packed = party.mod.client.get(party.url + path, headers=GZIP)
        assert "Content-Encoding" not in plain
        assert "Accept-Encoding" in packed["Vary"]
        assert int(packed["Content-Length"]) == len(packed.content) < len(plain.content) / 3
        assert len(gzip.decompress(packed.content)) == len(plain.content)


def test_a_static_file_is_compressed_and_can_still_be_checked_or_had_in_part(client):
    path = "/static/js/live.js"
    whole = client.get(path).getvalue()
    packed = client.get(path, headers=GZIP)
    assert gzip.decompress(packed.getvalue()) == whole
    assert client.get(path, headers=GZIP | {"If-None-Match": packed["ETag"]}).status_code == 304
    assert client.get(path, headers=GZIP | {"Range": "bytes=0-999"}).getvalue() == whole[:1000]


def test_a_right_guess_at_a_secret_seldom_changes_the_length(monkeypatch):
    right = lengths(monkeypatch, "Ben is mafia, if you are the cop." + PAGE)
    wrong = lengths(monkeypatch, "Eve was town, as the doctor knew." + PAGE)
    assert len(set(right + wrong)) <= 3
    assert sum(a != b for a, b in zip(right, wrong, strict=True)) < len(right) / 30


def test_two_readers_lengths_differ_by_more_than_a_role_even_on_average(monkeypatch):
    means = [sum(lengths(monkeypatch, PAGE, session=name)) / 256 for name in "abcdefghijkl"]
    assert max(means) - min(means) > 500


def test_what_another_site_asks_for_is_padded_and_not_compressed():
    sent = answer(HttpResponse(PAGE), **{"Sec-Fetch-Site": "cross-site"})
    assert sent.text.rstrip() == PAGE
    assert len(sent.content) % 4096 == 0


def test_a_stream_is_left_alone():
    assert answer(StreamingHttpResponse([PAGE])).getvalue() == PAGE.encode()
    assert answer(HttpResponse(PAGE, content_type="text/event-stream")).text == PAGE


def test_a_repeat_is_encoded_for_its_own_client_and_never_under_the_lock(monkeypatch):
    party = RosterGame("mod_run")
    depths = []
    compress = middleware.compress_string

    def watched(*values, **options):
        depths.append(len(connection.atomic_blocks))
        return compress(*values, **options)

    monkeypatch.setattr(middleware, "compress_string", watched)
    headers = Caller(party, party.mod, "mod").headers | {"Idempotency-Key": "one"}
    path = f"/api/v1/games/{party.game.code}/run/enter"
    sent = {"phase": party.phase.index, "sender": "mod", "text": "Ada: eh?"}
    first = party.mod.client.post(path, sent, "application/json", headers=headers | GZIP)
    again = party.mod.client.post(path, sent, "application/json", headers=headers)
    assert again["Idempotent-Replayed"] == "true"
    assert gzip.decompress(first.content) == again.content
    assert depths == [len(connection.atomic_blocks)]
