"""Games whose players have no accounts."""

from engine.contract import Preset
from engine.variants import variant_named
from games.actions.lobby.create import create_game
from games.kinds import stored_as
from games.paces import DAILY
from tests.copies import copied
from tests.playing import Party, Person
from tests.records import NAMES


class RosterGame(Party):
    """Started already. `host` holds the one device, or is the mod."""

    def __init__(self, mode, names=NAMES[:6], variant="superposition", has_clocks=False, **options):
        self.people = []
        self.host = Person("Morgan", self)
        self.mod = self.host if mode == "mod_run" else None
        self.url = None
        house_rules = options.pop("house_rules", {})
        self._create(mode, names, variant, has_clocks, house_rules, options)

    @copied
    def _create(self, mode, names, variant, has_clocks, house_rules, options):
        self.host.client.cookies = self.stranger("Morgan").client.cookies
        rules = variant_named(variant)
        preset = Preset(len(names), rules.classic.options | _small(variant) | options, house_rules)
        settings = {"kind": stored_as(mode), "roster": names, "has_clocks": has_clocks}
        self.url = create_game(self.host.user, rules, preset, DAILY, **settings).get_absolute_url()
        return self

    @copied
    def turn_links_on(self):
        self.mod.order("links-on")
        return self


def _small(variant):
    return {"mafia": 2} if variant == "superposition" else {}
