"""What a party plays with, until its host says otherwise."""

from engine.fields import Json
from engine.variants import AnyVariant
from games.kinds import PARTY_RULES
from games.paces import PARTY
from games.reads.settings import Settings

MOST_PLAYERS = 30


def party_settings(variant: AnyVariant) -> Settings:
    """Until the start, the size is the most that can come, and the options are the host's own."""
    rules = {rule.key: PARTY_RULES.get(rule.key, rule.default) for rule in variant.house_rules}
    return Settings(
        variant_key=variant.key, size=MOST_PLAYERS, options={}, house_rules=rules, pace=PARTY
    )


def options_for(variant: AnyVariant, players: int, chosen: Json) -> Json:
    """The mafia and roles follow the number of players, but for those that were `chosen`."""
    return Settings.usual(variant).set_up_for(players, **chosen).options
