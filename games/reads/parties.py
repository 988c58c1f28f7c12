"""What a party plays with, until its host says otherwise."""

import json
from pathlib import Path

from engine.fields import Json
from engine.variants import AnyVariant
from games.kinds import PARTY_RULES
from games.paces import PARTY
from games.reads.settings import Settings

MOST_PLAYERS = 30
# From scripts/find_even_set_ups.py.
_EVEN: dict[int, Json] = {
    row["players"]: row["options"]
    for row in json.loads(Path(__file__).with_name("party_set_ups.json").read_bytes())
}


def party_settings(variant: AnyVariant) -> Settings:
    """Until the start, the size is the most that can come, and the options are the host's own."""
    rules = {rule.key: PARTY_RULES.get(rule.key, rule.default) for rule in variant.house_rules}
    return Settings(
        variant_key=variant.key, size=MOST_PLAYERS, options={}, house_rules=rules, pace=PARTY
    )


def with_variant(now: Settings, variant: AnyVariant) -> Settings:
    """Options and house rules belong to a variant, so they start afresh with another."""
    if variant.key == now.variant_key:
        return now
    rules = party_settings(variant).house_rules
    return now.but(variant_key=variant.key, options={}, house_rules=rules)


def options_for(variant: AnyVariant, players: int, chosen: Json) -> Json:
    """The mafia and roles follow the number of players, but for those that were `chosen`."""
    even = _EVEN.get(players, {}) if variant.has_sides else {}
    return Settings.usual(variant).set_up_for(players, **even | chosen).options


def for_the_next_party(played: Settings) -> Settings:
    """Only the options that didn't follow the number of players are kept."""
    usual = options_for(played.variant, played.size, {})
    values = {key: int(played.options.get(key, 0)) for key in usual | played.options}
    chosen = {key: value for key, value in values.items() if value != usual.get(key, 0)}
    return played.but(size=MOST_PLAYERS, options=chosen)
