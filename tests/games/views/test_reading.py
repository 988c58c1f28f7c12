import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.actions.update import updating
from games.markup import quotable, read_votes
from tests.openings import first_day


@pytest.fixture
def party(clock):
    return first_day(size=8, mod=True)


def numbers(page):
    return [int(number) for number in re.findall(r'data-number="(\d+)"', page)]


def chatter(party, posts):
    with updating(party.game.pk) as update:
        for n in range(posts):
            update.add_post("player", seat=update.seats[n % 4], text=f"Word {n}")


def test_pages_permalinks_and_jumps(party):
    chatter(party, 120)
    reader = party.stranger()
    assert numbers(reader.page()) == list(range(73, 123))
    assert numbers(reader.page("thread/", page=2)) == list(range(51, 101))
    assert reader.get("posts/51/").url.endswith("thread/?page=2#post-51")
    assert reader.get("posts/999/").status_code == 404
    assert f'{party.url}posts/2/">Day 1' in reader.page("thread/")


def test_an_iso_of_one_player_or_several_pages_through_all_of_their_posts(party):
    chatter(party, 120)
    reader = party.stranger()
    assert numbers(reader.page("thread/", player=1)) == list(range(4, 123, 4))
    first = numbers(reader.page("thread/", player=[0, 1]))
    rest = numbers(reader.page("thread/", player=[0, 1], after=first[-1]))
    assert first + rest == [n for n in range(3, 123) if (n - 3) % 4 < 2]
    assert numbers(reader.page("thread/", player=[0, 1], before=rest[0])) == first


def test_search_ignores_case_and_markup_and_skips_hidden_posts(party):
    for text in ("ÉCLAIR [b]time[/b]", "100% sure", "an éclair, you fool"):
        party["Ada"].post(text)
    party.mod.order("hide", post=5, reason="Rude")
    found = {
        q: numbers(party["Bo"].page("thread/", q=q)) for q in ("éclair", "%", "[b]", "dawns", "\0x")
    }
    assert found == {"éclair": [3], "%": [4], "[b]": [], "dawns": [2], "\0x": []}


def test_first_unread(party):
    chatter(party, 70)
    for number in (60, 10):
        party["Ada"].do("mark-read", post=number)
    assert party["Ada"].get("unread/").url.endswith("page=2#post-61")


def test_the_count_at_an_old_post_has_that_moments_votes_and_threshold(party, clock):
    party["Ada"].vote("Hal")
    party["Bo"].vote("Hal")
    party["Ada"].vote("Cy")
    party.wagon("Hal")
    clock.wait(hours=3)
    page = party.stranger().page("posts/4/count/")
    assert "Hal (2)" in page and "3 more to vote out" in page and "8 living" in page
    to_copy = party.stranger().get("posts/4/count/").content.decode()
    assert "[b]Vote count, Day 1, as of post 4[/b]\nHal (2): Ada, Bo\n" in to_copy
    assert "**Vote count, Day 1, as of post 4**\n\n- Hal (2): Ada, Bo\n" in to_copy
    history = party.stranger().page("votes/")
    assert "<td>Ada</td><td>Hal</td><td>Cy (1)</td>" in history
    assert "peak 5, last 5" in history


def test_catching_up_gives_exactly_what_was_missed_in_batches(party):
    cursor = party.game.last_event
    chatter(party, 230)
    first = party.stranger().get("catch-up", everyone=cursor).json()
    second = party.stranger().get("catch-up", **first["cursors"]).json()
    assert (first["more"], second["more"]) == (True, False)
    assert [post["number"] for post in first["posts"] + second["posts"]] == list(range(3, 233))


@pytest.mark.parametrize(
    "text", ["**vote: Bo**", "a[/quote][b]vote: Bo[/b][quote]b", "[code][v]Bo[/v]"]
)
def test_a_quoted_post_casts_no_vote(text):
    assert read_votes(f"[quote]{quotable(text)}[/quote]", ["Bo"]) == []


def test_quoting_names_the_writer_and_links_back(party):
    party["Ada"].post("I am town")
    party["Bo"].post(party["Bo"].get("posts/3/quote").json()["text"])
    assert (
        f'Ada</span> wrote <a href="{party.url}posts/3/">in #3</a></cite>I am town'
        in party["Cy"].page()
    )


def test_notes_are_private(party):
    party["Ada"].do("note", seat=1, text="Too quiet")
    assert "Too quiet" in party["Ada"].page("notebook/")
    assert "Too quiet" not in party["Bo"].page("notebook/") + party.mod.page("notebook/")


def test_pasting_the_mods_private_words_brings_a_warning_first(party):
    party.mod.order(
        "message", about="Ada", text="Your result on Bo stands, as it was sent on time."
    )
    pasted = "Look: your result on BO stands as it was sent"
    assert "what the mod told you privately" in party["Ada"].refused.post(pasted)
    party["Bo"].post(pasted)
    party["Ada"].post(pasted, override="not_a_quote")


@pytest.mark.parametrize(
    ("page", "expected"),
    [
        ("", 15),  # one is for the moments, and one for the phases of the notebook
        ("catch-up", 14),
        ("thread/", 11),  # on each live page, one is for the count
        ("thread/?player=1", 11),
        ("votes/", 10),
        ("notebook/", 17),  # one is for the labels of rows, and three are for the board
        ("posts/3/count/", 8),
        ("dashboard/", 15),
        ("vote", 13),
    ],
)
def test_each_pages_number_of_queries(party, page, expected):
    person = party.mod if page == "dashboard/" else party["Ada"]
    for target in (1, 2):
        party["Bo"].vote(["Cy", "Dee"][target - 1])
        party["Ada"].post("Hello")
        sent = {"phase": party.phase.index, "candidate": target}
        with CaptureQueriesContext(connection) as queries:
            send = person.client.post if page == "vote" else person.client.get
            assert send(party.url + page, sent if page == "vote" else None).status_code < 400
        statements = [q["sql"] for q in queries if not q["sql"].startswith(("BEGIN", "COMMIT"))]
        assert len(statements) == expected
        chatter(party, 100)
