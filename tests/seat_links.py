"""Playing by seat link."""

from games.actions.play.phases import hand_to_worker
from games.actions.update import updating
from games.desk.reads.seat_links import link_paths
from tests.playing import SCRIPTED, Person, Refused
from tests.records import NAMES
from tests.rosters import RosterGame


def with_links(size=6, **settings):
    return RosterGame("mod_run", NAMES[:size], **settings).turn_links_on()


def end_phase(party):
    """With whatever has been entered. By day, that is no lynch."""
    with updating(party.game.pk) as update:
        if update.phase.is_day:
            update.phase.chosen = -1
        hand_to_worker(update)


class LinkHolder(Person):
    def __init__(self, party, name):
        super().__init__(name, party)
        self.url = link_paths(party.loaded.seats.values())[party.number(name)]

    def get(self, page="", /, **query):
        return self.client.get(self.url + page, query)

    def do(self, action, **fields):
        answer = self.client.post(self.url + action, fields, headers=SCRIPTED).json()
        if "problem" in answer:
            raise Refused(answer["problem"])
        return answer
