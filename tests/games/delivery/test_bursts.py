import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection

from games.delivery import bursts
from games.delivery.frames import table_group
from games.delivery.texts import as_json
from games.reads.tallies import tally_of
from ops.texts import patched
from tests.playing import Party


@pytest.fixture
def party(clock):
    party = Party(size=7)
    party.to_day()
    return party


@pytest.fixture
def frames(party, monkeypatch):
    sent = []
    table = table_group(party.game.pk, "en")

    def keep(drawn, recheck):
        sent.extend(json.loads(text) for group, text in drawn if group == table)

    monkeypatch.setattr(bursts, "publish", keep)
    return sent


@pytest.fixture
def changes(party, monkeypatch):
    """Three votes that are stored, and not yet pushed."""
    held = []
    with monkeypatch.context() as patch:
        patch.setattr(bursts, "push", held.append)
        for voter in party.living[:3]:
            voter.vote(party.living[-1].name)
    return held


def push_in_a_crowd(changes, monkeypatch):
    """The others arrive, out of order, while the first waits its turn."""

    def push(change):
        bursts.push(change)
        connection.close()

    def meanwhile(seconds):
        assert 0 < seconds <= bursts.GAP_SECONDS
        with ThreadPoolExecutor(1) as pool:
            list(pool.map(push, reversed(changes[1:])))

    monkeypatch.setattr(bursts, "GAP_SECONDS", 60)
    monkeypatch.setattr(bursts, "_next_push", {})
    bursts._note_push(changes[0].loaded.game.pk)
    monkeypatch.setattr(bursts, "sleep", meanwhile)
    with bursts.writing(), bursts.writing():
        bursts.push(changes[0])


def test_votes_at_once_share_a_frame_with_the_last_board(party, frames, changes, monkeypatch):
    push_in_a_crowd(changes, monkeypatch)
    [frame] = frames
    assert frame["after"] == changes[0].numbers[0] - 1
    assert frame["cursors"] == {"everyone": party.game.last_event}
    numbers = [change.posts[0].number for change in changes]
    assert [post["number"] for post in frame["posts"]] == numbers
    before = as_json(tally_of(changes[0].before))
    assert patched(before, frame["patches"]["tally"]) == as_json(tally_of(party.loaded))


def test_a_frame_never_spans_another_processs_update(frames, changes, monkeypatch):
    first, _, third = changes
    push_in_a_crowd([first, third], monkeypatch)
    spans = [(frame["after"] + 1, frame["cursors"]["everyone"]) for frame in frames]
    assert spans == [(change.numbers[0], change.numbers[-1]) for change in (first, third)]


def test_a_vote_by_itself_never_waits(party, frames, monkeypatch):
    waits = []
    monkeypatch.setattr(bursts, "sleep", waits.append)
    for voter in party.living[:3]:
        voter.vote(party.living[-1].name)
    assert (len(frames), waits) == (3, [])


def test_a_vote_with_no_token_counts_among_the_writers(party, monkeypatch):
    """As a program's often is. Otherwise a crowd of them would never share a frame."""
    writers = []
    monkeypatch.setattr(bursts, "push", lambda change: writers.append(bursts._writers))
    party.living[0].vote(party.living[-1].name)
    assert writers == [1]
