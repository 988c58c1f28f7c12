"""The estimated balance of a set-up. A task computes it, and the database keeps it."""

import hashlib
import json
import time
from dataclasses import asdict
from itertools import count, takewhile

from django.utils import timezone

from engine import RuleError
from engine.contract import Preset
from engine.fields import Json
from engine.house_rules import AUTO_UNVOTE, FIRM_DEADLINES
from engine.records import header
from engine.simulation import Experiment, play_games
from engine.variants import AnyVariant, variant_named
from games import limits
from games.models import Estimate
from games.refusals import Refusal, as_sentence

_METHOD = 1  # raise it when the bots change, and the estimates are made again
_MOST_GAMES, _FEWEST_GAMES, _SECONDS = 300, 5, 3
_LOPSIDED = 0.8


def look_up(variant: AnyVariant, preset: Preset, address: str) -> Json:
    etiquette = (AUTO_UNVOTE.key, FIRM_DEADLINES.key)
    rules = {key: value for key, value in preset.house_rules.items() if key not in etiquette}
    preset = Preset(preset.size, preset.options, rules)
    try:
        variant.open(header(variant, preset, [str(n) for n in range(preset.size)], bytes(32)))
    except RuleError as error:
        raise Refusal(as_sentence(error)) from None
    set_up = {"method": _METHOD, "variant": variant.key, "preset": asdict(preset)}
    key = hashlib.sha256(json.dumps(set_up, sort_keys=True).encode()).hexdigest()
    estimate = Estimate.objects.filter(key=key).first()
    if estimate is None:
        limits.ESTIMATES.spend(address)
        defaults = {"set_up": set_up, "due_at": timezone.now()}
        estimate, _ = Estimate.objects.get_or_create(key=key, defaults=defaults)
    return {"estimate": estimate.result, "pending": estimate.result is None}


def compute(key: str) -> None:
    estimate = Estimate.objects.filter(key=key, result__isnull=True).first()
    if estimate is None:
        return
    variant, stop = variant_named(estimate.set_up["variant"]), time.monotonic() + _SECONDS
    experiment = Experiment(variant.key, Preset(**estimate.set_up["preset"]), "practice", key)
    numbers = takewhile(
        lambda n: n < _MOST_GAMES and (n < _FEWEST_GAMES or time.monotonic() < stop), count()
    )
    tally = play_games(experiment, numbers)
    shares = {result: tally.share(result) for result in variant.results if tally.wins[result]}
    days = tally.mean("days")[0]
    favoured = next((result for result, s in shares.items() if s[0] >= _LOPSIDED), None)
    estimate.result = {
        "games": tally.games,
        "shares": [[result, *(round(100 * x) for x in share)] for result, share in shares.items()],
        "days": round(days, 1),
        "favoured": favoured if variant.has_sides else None,
        "short": days < 1.5,
    }
    estimate.save(update_fields=["result"])
