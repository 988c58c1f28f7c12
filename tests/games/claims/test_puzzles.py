import html
import re
from datetime import UTC, date, datetime, timedelta

import pytest
from django.utils import timezone

from engine.puzzles.levels import LADDER
from games.claims.reads import puzzles
from games.claims.reads.board import Filled, Source
from games.claims.reads.edits import entry_as_text
from games.models import User

pytestmark = pytest.mark.django_db

MONDAY = date(2027, 1, 4)
WEEK = [MONDAY + timedelta(later) for later in range(7)]
THURSDAY = WEEK[3]
SUNDAY = WEEK[6]


@pytest.fixture(autouse=True)
def _late_on_sunday(monkeypatch):
    monkeypatch.setattr(timezone, "now", lambda: datetime(2027, 1, 10, 23, 59, tzinfo=UTC))


def source(client, path, **query):
    response = client.get(path, query)
    assert response.status_code == 200
    return response.content.decode()


def words(client, path, **query):
    return " ".join(html.unescape(re.sub(r"<[^>]+>", "", source(client, path, **query))).split())


def honest_seats(puzzle):
    return [seat for seat in puzzle.history.living() if seat != puzzle.liar]


def test_todays_puzzle_needs_no_account_and_sets_no_cookie(client):
    page = source(client, "/puzzle/")
    assert "Sunday 10 January" in page
    assert 'class="puzzle-guess" action="/puzzle/2027-01-10/"' in page
    assert not client.cookies
    assert not User.objects.exists()


@pytest.mark.parametrize("day", WEEK, ids=str)
def test_the_answer_comes_only_with_a_right_guess_or_two_wrong_ones(client, day):
    puzzle = puzzles.daily(day)
    liar = puzzle.history.setup.roster.names[puzzle.liar]
    first, second, *_ = honest_seats(puzzle)
    path = f"/puzzle/{day}/"
    for query in ({}, {"guess": first}):
        page = source(client, path, **query)
        for spoiler in ("puzzle-answer", "data-suspect", "would make it fit", "claimed to have"):
            assert spoiler not in page
    assert f"Yes, {liar} lied! {liar} claimed to have" in words(client, path, guess=puzzle.liar)
    assert f"No, it was {liar} {liar} claimed" in words(client, path, guess=first, again=second)


def test_sums_are_explained_with_their_figures(client):
    told = words(client, "/puzzle/learn/2/", guess=2)
    assert "Cy claimed to have attacked Eve, but really attacked Bo." in told
    assert "would leave Eve 33.3% dead, but the scoreboard says 20%." in told
    assert "Cy 13.3% + Dee 20% = 33.3%" in told
    assert "would leave Bo 26.7% dead, but the scoreboard says 40%." in told
    assert "Both are off by 13.3%, which is Cy's chance of being mafia." in told


def test_a_shuffled_scoreboard_is_explained_with_its_figures(client):
    told = words(client, "/puzzle/learn/4/", guess=2)
    assert "If every claim were true, Eve would be 7.7% mafia and 53.8% dead on Day 1." in told
    assert "The real row is the one with 7.7% mafia and 23.1% dead." in told


def test_the_board_adds_up_once_the_lie_is_put_right(client):
    puzzle = puzzles.daily(THURSDAY)
    path = f"/puzzle/{THURSDAY}/"
    entry = entry_as_text(puzzle.lie, Filled(puzzle.truth, Source.GUESS))
    assert "It doesn't add up" in words(client, path)
    assert "Who is which row?" not in words(client, path)
    assert "It adds up" in words(client, path, entry=entry)
    assert "Who is which row?" in words(client, path, entry=entry)
    assert "It doesn't add up" in words(client, path, entry=entry, clear="")


def test_what_is_shared_names_nobody(client):
    puzzle = puzzles.daily(SUNDAY)
    page = source(client, "/puzzle/", guess=honest_seats(puzzle)[0], again=puzzle.liar)
    assert re.search('data-copy="([^"]*)"', page)[1].splitlines() == [
        "Quantum Mafia puzzle, 10 January 2027 (hard)",
        "❌✅ I caught the liar on my second try.",
        "http://testserver/puzzle/2027-01-10/",
    ]
    about = '<meta (?:property|name="description").*|<title.*|<link rel="canonical".*'
    assert re.findall(about, page) == re.findall(about, source(client, "/puzzle/"))
    assert 'content="Who is lying? The Quantum Mafia puzzle of 10 January 2027"' in page


@pytest.mark.parametrize("guess", ["", "99", "-1", "²", "<b>", "9" * 5000])
def test_a_guess_that_names_nobody_costs_no_try(client, guess):
    assert "two tries" in words(client, f"/puzzle/{MONDAY}/", guess=guess)


def test_the_same_wrong_guess_counts_once(client):
    seat = honest_seats(puzzles.daily(MONDAY))[0]
    assert "your last try" in words(client, f"/puzzle/{MONDAY}/", guess=seat, again=seat)


@pytest.mark.parametrize(
    ("day", "told"),
    [
        ("2027-01-11", "isn't out yet"),
        ("9999-12-31", "isn't out yet"),
        ("2026-01-09", "has closed"),
        ("0001-01-01", "has closed"),
        ("2027-02-30", "doesn't exist"),
    ],
)
def test_no_puzzle_is_made_for_a_day_that_is_not_open(client, day, told):
    made = puzzles.daily.cache_info().misses
    response = client.get(f"/puzzle/{day}/")
    assert response.status_code == 404
    assert told in response.content.decode()
    assert puzzles.daily.cache_info().misses == made


def test_the_oldest_puzzle_links_only_to_open_days(client):
    linked = re.findall(r'href="/puzzle/([\d-]+)/"', source(client, "/puzzle/2026-01-10/"))
    assert linked == [f"2026-01-{day}" for day in range(10, 17)]


def test_the_ladder_leads_step_by_step_to_the_daily_puzzle(client):
    assert "A claim can be tested" in words(client, "/puzzle/learn/")
    for number, key in enumerate(LADDER, 1):
        path = f"/puzzle/learn/{number}/"
        is_last = number == len(LADDER)
        assert ("data-suspect" in source(client, path)) == is_last
        onward = "/puzzle/" if is_last else f"/puzzle/learn/{number + 1}/"
        solved = source(client, path, guess=puzzles.lesson(key).liar)
        assert re.search(f'class="button primary[^"]*" href="{onward}"', solved)
    assert client.get(f"/puzzle/learn/{len(LADDER) + 1}/").status_code == 404


def test_the_home_page_and_the_first_lesson_lead_here(client):
    assert 'href="/puzzle/"' in source(client, "/")
    steps = "next-bo-next-dee-next-cy-next-next-bo-next"
    assert 'href="/puzzle/learn/"' in source(client, "/learn/", steps=steps)
