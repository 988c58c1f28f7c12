"""The next game as a calendar file."""

from datetime import datetime

from django.utils import timezone
from django.utils.translation import gettext
from icalendar import Calendar, Event

from games.models import Group
from games.paces import HOUR

_LENGTH = 2 * HOUR  # an evening's play, as nobody knows when a game will end


def calendar_of(group: Group, time: datetime, page: str) -> bytes:
    """Calendars are shared, so `page` is the group's address, which admits nobody."""
    event = Event()
    event.add("uid", f"{group.code}-{group.next_game_code}@quantum-mafia")
    event.add("sequence", group.times_moved)
    event.add("dtstamp", timezone.now())
    event.add("dtstart", time)
    event.add("dtend", time + _LENGTH)
    site = gettext("Quantum Mafia")
    event.add("summary", f"{site}: {group.name}")
    event.add("description", page)
    event.add("url", page)
    calendar = Calendar()
    calendar.add("prodid", "-//Quantum Mafia//Groups//EN")
    calendar.add("version", "2.0")
    calendar.add_component(event)
    return bytes(calendar.to_ical())
