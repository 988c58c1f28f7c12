from games.models import Event, rows
from tests.playing import Party


def test_added_rows_are_stored_as_django_would_and_each_gets_its_own_id(clock, monkeypatch):
    monkeypatch.setattr(rows, "_ROWS_AT_A_TIME", 2)
    game = Party(people=1).game
    events = [
        Event(game=game, audience="mods", number=100 + n, kind="note", data={"text": f"'%s' {n}"})
        for n in range(5)
    ]
    rows.add_rows(events)
    stored = Event.objects.in_bulk([event.pk for event in events])
    for event in events:
        assert (stored[event.pk].number, stored[event.pk].data) == (event.number, event.data)
