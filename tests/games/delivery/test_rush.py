"""What the pages of a rush share, and what each gets for itself."""

from games.actions.update import updating
from games.models import Game, Seat
from tests.games.delivery.test_frames import DAY_1, NIGHT_1, Page, Table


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
        assert page.panels["moments"] == alone.panels["moments"]
