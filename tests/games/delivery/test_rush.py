"""What the pages of a rush share, and what each gets for itself."""

from datetime import timedelta

from django.db.models import F
from django.template import engines

from games.actions.update import updating
from games.models import Game, Seat, User
from tests.games.delivery.test_frames import DAY_1, NIGHT_1, Page, Table, both_games, comparable


def test_a_host_shares_the_list_of_players_until_it_has_buttons(clock, monkeypatch):
    table = Table(monkeypatch, "gods", 12, DAY_1)
    host_id = Game.objects.get(pk=table.id).host_id
    [host] = [page for page in table.pages if page.user == host_id]
    assert len({page.panels["players"] for page in table.pages}) == 1
    with updating(table.id) as update:
        seat = next(seat for seat in update.living if seat.user_id != host_id)
        Seat.objects.filter(pk=seat.pk).update(prodded=True)
        update.refresh()
    table.deliver()
    assert [page for page in table.pages if "To a bot" in page.panels["players"]] == [host]


def test_each_page_of_a_rush_gets_its_own_odds(clock, monkeypatch):
    table = Table(monkeypatch, "superposition", 12, NIGHT_1, waiting=1)
    table.lock_in()()
    table.deliver()
    assert len({page.panels["card"] for page in table.pages}) > 1
    for page, session in zip(table.pages, table.game["sessions"], strict=True):
        alone = Page(page.path, session)
        assert page.panels["card"] == alone.panels["card"]
        assert comparable(page.panels["moments"]) == comparable(alone.panels["moments"])


@both_games
def test_unlike_pages_of_a_rush_each_equal_a_fresh_one(clock, monkeypatch, variant):
    table = Table(monkeypatch, variant, 12, DAY_1)
    table.vote(1, 2)
    with updating(table.id) as update:
        seats = Seat.objects.filter(game=table.id)
        for number in (3, 4):
            last_day = update.now.date() + timedelta(days=number)
            seats.filter(number=number).update(away_from=update.now.date(), away_until=last_day)
        seats.filter(number=5).update(opened=Seat.Opened.UNCONFIRMED)
        User.objects.filter(pk=update.seats[6].user_id).update(is_guest=~F("is_guest"))
        update.refresh()
    table.deliver()
    assert len({page.panels["more"] for page in table.pages}) >= 5
    table.assert_level()


def test_a_shared_part_sees_only_its_values_and_the_game():
    part = engines["django"].from_string(
        "{% same_for given=secret|length %}{{ game }} {{ given }} {{ secret }}{% endsame_for %}"
    )
    assert part.render({"game": "Ours", "secret": "cop"}) == "Ours 3"
