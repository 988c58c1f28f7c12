"""Games whose players have no accounts."""

from engine.contract import Preset
from engine.variants import variant_named
from games.actions.lobby.create import create_game
from games.kinds import stored_as
from games.paces import DAILY
from tests.playing import Party
from tests.records import NAMES


class RosterGame(Party):
    """Started already. `host` holds the one device, or is the mod."""

    def __init__(self, mode, names=NAMES[:6], variant="superposition", has_clocks=False, **options):
        self.people = []
        self.host = self.stranger("Morgan")
        self.mod = self.host if mode == "mod_run" else None
        house_rules = options.pop("house_rules", {})
        rules = variant_named(variant)
        preset = Preset(len(names), rules.classic.options | _small(variant) | options, house_rules)
        settings = {"kind": stored_as(mode), "roster": names, "has_clocks": has_clocks}
        self.url = create_game(self.host.user, rules, preset, DAILY, **settings).get_absolute_url()


def _small(variant):
    return {"mafia": 2} if variant == "superposition" else {}
