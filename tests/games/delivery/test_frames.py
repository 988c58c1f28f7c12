"""What frames cost, and that a page which follows them equals one that has just loaded."""

import json
import re
from functools import partial

import pytest
from django.conf import settings
from django.test import Client

from engine.contract import Preset
from games.actions.play.resolve import Resolution
from games.actions.play.vote import cast_vote
from games.actions.update import updating
from games.delivery import bursts, texts
from games.delivery.frames import table_group, user_group
from games.models import Game, ReadMark
from games.reads import rush
from games.reads.loaded import LoadedGame
from games.reads.tallies import tally_of
from games.reads.threads import PAGE
from ops.load import seeding
from ops.texts import filled, whole
from tests.games.actions.test_costs import statements
from tests.playing import SCRIPTED

DAY_1 = 2
NIGHT_1 = 3
both_games = pytest.mark.parametrize("variant", ["superposition", "gods"])


class Page:
    """Follows by the rules of static/js/live.js, and fails where that would have to heal."""

    def __init__(self, path, session):
        self.path = path
        self.client = Client()
        self.client.cookies[settings.SESSION_COOKIE_NAME] = session
        self.user = int(self.client.session["_auth_user_id"])
        self.cursors = {}
        self.panels = {}
        self.posts = {}
        self.notices = []
        self.bytes = 0
        self.fetch()

    def send(self, route, **fields):
        response = self.client.post(self.path + route, fields, headers=SCRIPTED)
        assert response.status_code == 200, response.content

    def fetch(self, **query):
        response = self.client.get(self.path + "catch-up", self.cursors | query | {"as": "rows"})
        self.bytes += len(response.content)
        answer = response.json()
        self.take(answer)
        self.notices += answer["notices"]
        self.has = answer["has"]
        self.is_behind = answer["more"]

    def hear(self, text):
        self.bytes += len(text.encode())
        frame = json.loads(text)
        if all(n <= self.cursors[audience] for audience, n in frame["cursors"].items()):
            return
        if "after" not in frame:
            self.fetch()
            return
        assert frame["after"] == self.cursors["everyone"]
        self.take(frame)
        if frame["refresh"]:
            self.panels |= filled(frame["shared"])
            self.panels.pop("tally", None)
            self.fetch(only="own", has=self.has)

    def take(self, frame):
        frame = whole(frame, self.panels)
        self.cursors |= frame["cursors"]
        self.panels |= frame["panels"]
        self.posts |= {post["number"]: post["html"] for post in frame["posts"]}


class Table:
    def __init__(self, monkeypatch, variant, size, phase, waiting=0, pages=None):
        monkeypatch.setattr(seeding, "NAMES", [f"Player {n}" for n in range(size)])
        monkeypatch.setattr(rush, "_rushes", {})
        self.game = seeding.new_game(variant, size, phase, waiting)
        self.id = self.game["id"]
        self.sent = []
        monkeypatch.setattr(bursts, "publish", lambda frames, recheck: self.sent.extend(frames))
        self.pages = [Page(self.game["path"], each) for each in self.game["sessions"][:pages]]

    def deliver(self):
        """Returns the size of the largest frame."""
        frames = self.sent.copy()
        self.sent.clear()
        for group, text in frames:
            for page in self.pages:
                if group in (table_group(self.id, "en"), user_group(self.id, page.user)):
                    page.hear(text)
        return max(len(text.encode()) for _, text in frames)

    def vote(self, voter, candidate):
        with updating(self.id) as update:
            cast_vote(update, update.seats[voter], update.phase.index, candidate)
        return self.deliver()

    def lock_in(self):
        seat, choices = self.game["open_forms"].pop()
        page = Page(self.game["path"], self.game["sessions"][seat])
        fields = {f"choice-{key}": target for key, target in choices.items()}
        return lambda: page.send("choose", phase=NIGHT_1, lock="", once=f"seat-{seat}", **fields)

    def assert_level(self):
        for page, session in zip(self.pages, self.game["sessions"], strict=False):
            fresh = Page(page.path, session)
            fresh.fetch(everyone=0)
            while fresh.is_behind:
                fresh.fetch()
            assert page.cursors == fresh.cursors
            assert page.posts.items() <= fresh.posts.items()
            for name, html in fresh.panels.items():
                if name != "forecast":  # which a page fetches when it is unfolded
                    assert comparable(page.panels[name]) == comparable(html), name


def comparable(html):
    """Without tokens, and with only the marks of a scoreboard, whose rows a rush leaves out."""
    html = re.sub(r'(<table class="odds board">.*?)(<tbody.*?</tbody>)', marked_rows, html)
    return re.sub(r'<input type="hidden" name="(csrfmiddlewaretoken|once)"[^>]*> ?', "", html)


def marked_rows(table):
    head, body = table.groups()
    marks = re.findall(r"<tr\b[^>]*> <td\b[^>]*> ?(.*?) ?</td>", body)
    if named := re.search(r'data-own-rows="(.*?)"', body):
        [mark] = marks
        return head + str(dict.fromkeys(json.loads(named[1]), mark))
    rows = zip(re.findall(r"<tr\b[^>]*>", body), marks, strict=True)
    return head + str({place: mark for place, (row, mark) in enumerate(rows) if "matches" in row})


@pytest.mark.parametrize("scoreboard", ["shuffled", "named"])
def test_a_votes_frame_is_small_at_the_largest_table(clock, monkeypatch, scoreboard):
    monkeypatch.setattr(seeding, "Preset", partial(Preset, house_rules={"scoreboard": scoreboard}))
    table = Table(monkeypatch, "superposition", 100, DAY_1, pages=1)
    [page] = table.pages
    assert ("face-odds" in page.panels["board"]) == (scoreboard == "named")
    with updating(table.id) as update:
        for voter in range(1, 96):
            cast_vote(update, update.seats[voter], DAY_1, 99 if voter < 49 else 98)
    table.deliver()
    page.panels["tally"] = texts.as_json(tally_of(update))
    # The lead changes hands twice, and the hundredth post brings a count with it.
    votes = [(96, 98), (97, 98), (98, 99), (95, 99), (95, None), (1, 98), (93, 3)]
    sizes = [table.vote(*vote) for vote in votes]
    assert max(sizes) <= 3000
    assert any("Vote count" in html for html in list(page.posts.values())[-4:])
    loaded = LoadedGame(Game.objects.get(pk=table.id))
    assert page.panels["tally"] == texts.as_json(tally_of(loaded))
    table.assert_level()


def test_a_points_frame_is_small_at_the_largest_table(clock, monkeypatch):
    table = Table(monkeypatch, "gods", 30, NIGHT_1, waiting=4, pages=1)
    for _ in range(2):
        table.lock_in()()
        assert table.deliver() <= 3000
    table.assert_level()


def test_points_that_are_drawn_late_still_build_on_each_other(clock, monkeypatch):
    table = Table(monkeypatch, "gods", 12, NIGHT_1, waiting=4, pages=1)
    changes = []
    with monkeypatch.context() as patch:
        patch.setattr(bursts, "push", changes.append)
        for _ in range(3):
            table.lock_in()()
    for change in changes:
        change.send()
    table.deliver()
    table.assert_level()


@both_games
def test_dawn_among_thirty_pages(clock, monkeypatch, variant):
    table = Table(monkeypatch, variant, 30, NIGHT_1, waiting=1)
    game = Game.objects.get(pk=table.id)
    seen = (game.last_post + 1) * ReadMark.MOMENTS_IN_A_POST - 1
    ReadMark.objects.bulk_create(
        ReadMark(game=game, user_id=page.user, moment=seen) for page in table.pages
    )
    for page in table.pages:
        page.bytes = 0
    queries = statements(table.lock_in()) + statements(table.deliver)
    assert all("Day 2" in page.panels["status"] and page.notices for page in table.pages)
    assert len(queries) <= 250
    assert sum(page.bytes for page in table.pages) <= 500_000


@both_games
def test_pages_that_follow_a_game_equal_fresh_ones(clock, monkeypatch, variant):
    table = Table(monkeypatch, variant, 12, DAY_1, pages=2)
    for vote in [(6, 4), (5, 4), (6, 1), (5, None)]:
        table.vote(*vote)
    table.assert_level()
    for _ in ("dusk", "dawn"):
        with updating(table.id) as update:
            Resolution(update).end_phase()
        table.deliver()
        table.assert_level()
    table.vote(6, 4)
    table.assert_level()


def test_a_hammer_builds_on_the_open_day(clock, monkeypatch):
    table = Table(monkeypatch, "gods", 12, DAY_1, pages=2)
    for voter in range(3, 10):
        table.vote(voter, -1)
    assert "Night" in table.pages[0].panels["status"]
    table.assert_level()


@pytest.mark.parametrize("later_posts", [0, PAGE - 1, PAGE])
def test_a_rush_leaves_out_the_scoreboard_while_the_thread_has_it(clock, monkeypatch, later_posts):
    table = Table(monkeypatch, "superposition", 12, NIGHT_1, pages=1)
    with updating(table.id) as update:
        Resolution(update).end_phase()
        for _ in range(later_posts):
            update.announce("late_modkill", update.seats[0].holder)
    table.deliver()
    [page] = table.pages
    fresh = Page(page.path, table.game["sessions"][0])
    shown = fresh.client.get(page.path).context["posts"]
    is_shown = any(post.number == update.phase.first_post for post in shown)
    assert is_shown == (later_posts < PAGE)
    assert ("data-rows-of" in page.panels["moments"]) == is_shown
    assert "data-rows-of" not in fresh.panels["moments"]
